"""The kernel as the back ends see it: integers, locals, loads, stores and calls."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass


@dataclass(frozen=True)
class Constant:
    value: int


@dataclass(frozen=True)
class Setting:
    """In place of a constant that the tuner varies. Only the PC's machine code can have these."""

    index: int


@dataclass(frozen=True)
class Local:
    name: str


@dataclass(frozen=True)
class Address:
    """`base + offset + sum(index * scale)`, in bytes. As a value, it is a record."""

    base: str
    offset: int = 0
    indexes: tuple[tuple[Expression, int], ...] = ()


@dataclass(frozen=True)
class Load:
    address: Address
    code: str  # as in the struct module
    field: str  # no two fields overlap, which lets LLVM keep values in registers
    fenced: bool = False  # another core watches it


@dataclass(frozen=True)
class Binary:
    operator: str  # + - * & | ^ << >>
    left: Expression
    right: Expression


@dataclass(frozen=True)
class Compare:
    operator: str
    left: Expression
    right: Expression


@dataclass(frozen=True)
class Logic:
    operator: str  # and, or
    left: Expression
    right: Expression


@dataclass(frozen=True)
class Not:
    operand: Expression


@dataclass(frozen=True)
class Choice:
    test: Expression
    then: Expression
    otherwise: Expression


@dataclass(frozen=True)
class Call:
    function: str
    arguments: tuple[Expression, ...]


Operand = Constant | Setting | Local | Address | Load
Expression = Operand | Binary | Compare | Logic | Not | Choice | Call


@dataclass(frozen=True)
class Assign:
    target: Local | Load
    value: Expression


@dataclass(frozen=True)
class If:
    test: Expression
    then: Block
    otherwise: Block


@dataclass(frozen=True)
class While:
    test: Expression
    body: Block


@dataclass(frozen=True)
class For:
    variable: str
    start: Expression
    stop: Expression
    step: int
    body: Block
    unrolled: bool


@dataclass(frozen=True)
class Jump:
    keyword: str  # break, continue


@dataclass(frozen=True)
class Return:
    value: Expression


Statement = Assign | If | While | For | Jump | Return | Call
Block = tuple[Statement, ...]


@dataclass(frozen=True)
class Function:
    """Every function returns an integer: 0 where the source returns nothing."""

    name: str
    parameters: tuple[str, ...]
    records: frozenset[str]  # the parameters and locals that are no integers
    body: Block


@dataclass(frozen=True)
class Program:
    functions: dict[str, Function]  # callees before their callers
    entries: dict[str, Function]
    constants: dict[str, int | bytes]


def walk(node: object) -> Iterator[object]:
    """A node and everything below it."""
    if isinstance(node, tuple):
        for item in node:
            yield from walk(item)
    elif is_dataclass(node):
        yield node
        for field in fields(node):
            yield from walk(getattr(node, field.name))
