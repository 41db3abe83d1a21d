"""Chooses instructions for arithmetic, addresses, loads and stores."""

import itertools
import struct
from abc import ABC, abstractmethod

from tenohira_tools.kernel import tree
from tenohira_tools.kernel.tree import Binary, Constant
from tenohira_tools.kernel.xtensa.encoding import takes
from tenohira_tools.kernel.xtensa.instructions import Code, Instruction, Register

_OPERATIONS = {
    "+": "add",
    "-": "sub",
    "*": "mull",
    "&": "and",
    "|": "or",
    "^": "xor",
    "<<": "sll",
    ">>": "sra",
}
_SCALED_ADDS = {1: "add", 2: "addx2", 4: "addx4", 8: "addx8"}
_LOADS = {"B": "l8ui", "b": "l8ui", "H": "l16ui", "h": "l16si", "I": "l32i"}
_PAGE = 256  # `addmi` adds a multiple of this


def is_one_bit(number: int) -> bool:
    return number > 0 and number.bit_count() == 1


def _is_field_mask(mask: int, shift: int) -> bool:
    width = mask.bit_length()
    return is_one_bit(mask + 1) and takes("extui", 3, width) and 0 <= shift <= 32 - width


def _split_addend(expression: tree.Expression) -> tuple[tree.Expression, int]:
    """As `rest + addend`, with the constants of a sum gathered in the addend."""
    match expression:
        case Binary("+", Constant(number), rest) | Binary("+", rest, Constant(number)):
            rest, addend = _split_addend(rest)
            return rest, addend + number
        case Binary("-", rest, Constant(number)):
            rest, addend = _split_addend(rest)
            return rest, addend - number
        case Binary("+", left, right):
            (left, first), (right, second) = _split_addend(left), _split_addend(right)
            return Binary("+", left, right), first + second
    return expression, 0


def _split_factor(expression: tree.Expression) -> tuple[tree.Expression, int]:
    """As `rest * factor`."""
    match expression:
        case Binary("*", Constant(factor), rest) | Binary("*", rest, Constant(factor)):
            return rest, factor
        case Binary("<<", rest, Constant(count)) if 0 <= count < 31:
            return rest, 1 << count
    return expression, 1


class ArithmeticWriter(ABC):
    """Gives each result a new name. Operands are worked out left to right, as calls may store."""

    def __init__(self) -> None:
        self.code: Code = []
        self._numbers = itertools.count()

    @abstractmethod
    def value(self, expression: tree.Expression) -> Register:
        """Write the code for any expression. Returns where its value is."""

    def new_name(self) -> str:
        return f"%{next(self._numbers)}"

    def compute(
        self, mnemonic: str, *sources: Register, numbers: tuple[int, ...] = (), field: str = ""
    ) -> Register:
        target = self.new_name()
        self.code.append(Instruction(mnemonic, target, sources, numbers, field=field))
        return target

    def constant(self, number: int) -> Register:
        return self.compute("movi", numbers=(number,))

    def binary(self, expression: Binary) -> Register:
        rest, addend = _split_addend(expression)
        if rest != expression:
            return self._plus(self.value(rest), addend)
        rest, factor = _split_factor(expression)
        if rest != expression:
            return self._times(self.value(rest), factor)
        match expression:
            case Binary("+", left, right):
                return self._sum(left, right)
            case Binary("-", Constant(0), operand):
                return self.compute("neg", self.value(operand))
            case Binary(">>", operand, Constant(count)) if takes("srai", 2, count):
                return self.compute("srai", self.value(operand), numbers=(count,))
            case Binary("&", Binary(">>", operand, Constant(shift)), Constant(mask)) if (
                _is_field_mask(mask, shift)
            ):
                return self._bit_field(operand, shift, mask)
            case Binary("&", operand, Constant(mask)) if _is_field_mask(mask, 0):
                return self._bit_field(operand, 0, mask)
            case Binary("&", operand, Binary("-", Constant(-1), cleared)):
                kept, unwanted = self.value(operand), self.value(cleared)
                return self.compute("xor", kept, self.compute("and", kept, unwanted))
        operands = self.value(expression.left), self.value(expression.right)
        return self.compute(_OPERATIONS[expression.operator], *operands)

    def _bit_field(self, operand: tree.Expression, shift: int, mask: int) -> Register:
        return self.compute("extui", self.value(operand), numbers=(shift, mask.bit_length()))

    def _sum(self, left: tree.Expression, right: tree.Expression) -> Register:
        rest, factor = _split_factor(left)
        if factor > 1 and factor in _SCALED_ADDS:
            return self.compute(_SCALED_ADDS[factor], self.value(rest), self.value(right))
        return self._plus_scaled(self.value(left), right, 1)

    def _plus_scaled(self, base: Register, index: tree.Expression, scale: int) -> Register:
        rest, factor = _split_factor(index)
        scale *= factor
        if scale in _SCALED_ADDS:
            return self.compute(_SCALED_ADDS[scale], self.value(rest), base)
        return self.compute("add", self._times(self.value(rest), scale), base)

    def _plus(self, operand: Register, addend: int) -> Register:
        if addend == 0:
            return operand
        for mnemonic in ("addi", "addmi"):
            if takes(mnemonic, 2, addend):
                return self.compute(mnemonic, operand, numbers=(addend,))
        pages = (addend + _PAGE // 2) // _PAGE * _PAGE
        if takes("addmi", 2, pages):
            return self._plus(self._plus(operand, pages), addend - pages)
        return self.compute("add", operand, self.constant(addend))

    def _times(self, operand: Register, factor: int) -> Register:
        if factor == 1:
            return operand
        if factor - 1 in _SCALED_ADDS:
            return self.compute(_SCALED_ADDS[factor - 1], operand, operand)
        if is_one_bit(factor) and takes("slli", 2, count := factor.bit_length() - 1):
            return self.compute("slli", operand, numbers=(count,))
        return self.compute("mull", operand, self.constant(factor))

    def _indexed(self, address: tree.Address, reach: int) -> tuple[Register, int]:
        """A pointer, and an offset from it that is at least 0 and under `reach`."""
        terms = [(*_split_addend(index), scale) for index, scale in address.indexes]
        offset = address.offset + sum(addend * scale for _, addend, scale in terms)
        # The constant goes in first, so that neighbouring tables share that sum.
        pointer = self._plus(address.base, offset - offset % reach)
        for index, _, scale in terms:
            pointer = self._plus_scaled(pointer, index, scale)
        return pointer, offset % reach

    def record(self, address: tree.Address) -> Register:
        return self._indexed(address, reach=1)[0]

    def load(self, place: tree.Load) -> Register:
        pointer, offset = self._indexed(place.address, _PAGE * struct.calcsize(place.code))
        loaded = self.compute(_LOADS[place.code], pointer, numbers=(offset,), field=place.field)
        return self.compute("sext", loaded, numbers=(7,)) if place.code == "b" else loaded

    def store(self, place: tree.Load, stored: Register) -> None:
        size = struct.calcsize(place.code)
        pointer, offset = self._indexed(place.address, _PAGE * size)
        mnemonic = f"s{8 * size}i"
        self.code.append(
            Instruction(mnemonic, None, (stored, pointer), (offset,), field=place.field)
        )
