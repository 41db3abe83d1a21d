"""Reads the kernel's expressions, folding constants and fields into plain arithmetic."""

import ast
import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from types import FunctionType
from typing import Any, NoReturn

from tenohira.games.shogi.engine.kernel import memory
from tenohira_tools.errors import ToolError
from tenohira_tools.kernel import tree

_ARITHMETIC: dict[type, tuple[str, Callable[[int, int], int]]] = {
    ast.Add: ("+", operator.add),
    ast.Sub: ("-", operator.sub),
    ast.Mult: ("*", operator.mul),
    ast.BitAnd: ("&", operator.and_),
    ast.BitOr: ("|", operator.or_),
    ast.BitXor: ("^", operator.xor),
    ast.LShift: ("<<", operator.lshift),
    ast.RShift: (">>", operator.rshift),
}
_COMPARISONS: dict[type, str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
ZERO = tree.Constant(0)


class SubsetError(ToolError):
    """Kernel source that lies outside the subset. The message starts with file and line."""


@dataclass(frozen=True)
class Value:
    expression: tree.Expression
    type: type  # int, bool, or a record's class


def has_call(expression: tree.Expression) -> bool:
    return any(isinstance(node, tree.Call) for node in tree.walk(expression))


class ExpressionReader:
    """Reads in the scope of one function. `call` turns a function and arguments into a value."""

    def __init__(
        self, function: FunctionType, call: Callable[[FunctionType, list[Value]], Value]
    ) -> None:
        self.function = function
        self.names: dict[str, Value] = {}
        self._call = call

    def refuse(self, node: ast.AST, reason: str) -> NoReturn:
        line = getattr(node, "lineno", self.function.__code__.co_firstlineno)
        raise SubsetError(f"{self.function.__code__.co_filename}:{line}: {reason}")

    def value(self, node: ast.expr) -> Value:
        reader = getattr(self, "_read_" + type(node).__name__.lower(), None)
        if reader is None:
            self.refuse(node, f"`{ast.unparse(node)}` is outside the kernel's subset")
        return reader(node)

    def integer(self, node: ast.expr) -> tree.Expression:
        value = self.value(node)
        if value.type not in (int, bool):
            self.refuse(node, f"`{ast.unparse(node)}` is a record, not an integer")
        return value.expression

    def test(self, node: ast.expr) -> tree.Expression:
        """An expression of which only the truth matters."""
        if isinstance(node, ast.BoolOp):
            return self._logic(node, [self.test(operand) for operand in node.values])
        return self.integer(node)

    def repeatable(self, node: ast.expr) -> tree.Expression:
        """An integer that the translation evaluates twice."""
        expression = self.integer(node)
        if has_call(expression):
            self.refuse(node, "put this call's result in a local first")
        return expression

    def arithmetic(self, node: ast.BinOp | ast.AugAssign, left: Value, right: Value) -> Value:
        if left.type not in (int, bool) or right.type not in (int, bool):
            self.refuse(node, "records take no part in arithmetic")
        if type(node.op) not in _ARITHMETIC:
            self.refuse(node, "only + - * & | ^ << >> are allowed: a Cortex-M0+ cannot divide")
        symbol, apply = _ARITHMETIC[type(node.op)]
        first, second = left.expression, right.expression
        if isinstance(first, tree.Constant) and isinstance(second, tree.Constant):
            return self._constant(node, apply(first.value, second.value))
        return Value(tree.Binary(symbol, first, second), int)

    def _constant(self, node: ast.AST, value: object) -> Value:
        if isinstance(value, tree.Setting):
            return Value(value, int)
        if not isinstance(value, int):
            self.refuse(node, "the kernel knows only integers, and reads no global but constants")
        if not -memory.WORD_LIMIT <= value < memory.WORD_LIMIT:
            self.refuse(node, f"{value:#x} does not fit a small integer")
        return Value(tree.Constant(int(value)), type(value))

    def _global(self, node: ast.Name) -> Any:  # noqa: ANN401
        if node.id in self.function.__code__.co_varnames:
            self.refuse(node, f"`{node.id}` may have no value here")
        if node.id not in self.function.__globals__:
            self.refuse(node, f"`{node.id}` is not available in the kernel")
        return self.function.__globals__[node.id]

    def _read_constant(self, node: ast.Constant) -> Value:
        return self._constant(node, node.value)

    def _read_name(self, node: ast.Name) -> Value:
        return self.names.get(node.id) or self._constant(node, self._global(node))

    def _read_binop(self, node: ast.BinOp) -> Value:
        return self.arithmetic(node, self.value(node.left), self.value(node.right))

    def _read_unaryop(self, node: ast.UnaryOp) -> Value:
        if isinstance(node.op, ast.Not):
            return Value(tree.Not(self.test(node.operand)), bool)
        left = self._constant(node, -1 if isinstance(node.op, ast.Invert) else 0)
        sign = ast.Add() if isinstance(node.op, ast.UAdd) else ast.Sub()
        binary = ast.copy_location(ast.BinOp(node.operand, sign, node.operand), node)
        return self.arithmetic(binary, left, self.value(node.operand))

    def _logic(self, node: ast.BoolOp, operands: list[tree.Expression]) -> tree.Expression:
        result = operands[0]
        for operand in operands[1:]:
            result = tree.Logic("and" if isinstance(node.op, ast.And) else "or", result, operand)
        return result

    def _read_boolop(self, node: ast.BoolOp) -> Value:
        operands = [self.value(operand) for operand in node.values]
        if any(operand.type is not bool for operand in operands):
            self.refuse(node, "as a value, `and` and `or` take only comparisons")
        return Value(self._logic(node, [operand.expression for operand in operands]), bool)

    def _read_compare(self, node: ast.Compare) -> Value:
        if any(type(comparison) not in _COMPARISONS for comparison in node.ops):
            self.refuse(node, "only == != < <= > >= compare")
        middle = [self.repeatable(operand) for operand in node.comparators[:-1]]
        operands = [self.integer(node.left), *middle, self.integer(node.comparators[-1])]
        result: tree.Expression | None = None
        for comparison, left, right in zip(node.ops, operands, operands[1:]):
            link = tree.Compare(_COMPARISONS[type(comparison)], left, right)
            result = link if result is None else tree.Logic("and", result, link)
        assert result is not None
        return Value(result, bool)

    def _read_ifexp(self, node: ast.IfExp) -> Value:
        choice = tree.Choice(
            self.test(node.test), self.integer(node.body), self.integer(node.orelse)
        )
        return Value(choice, int)

    def _read_call(self, node: ast.Call) -> Value:
        if not isinstance(node.func, ast.Name) or node.keywords:
            self.refuse(node, "calls name a kernel function, with positional arguments")
        if node.func.id in ("min", "max") and len(node.args) == 2:
            left, right = (self.repeatable(argument) for argument in node.args)
            test = tree.Compare("<" if node.func.id == "min" else ">", left, right)
            return Value(tree.Choice(test, left, right), int)
        function = self._global(node.func)
        if not isinstance(function, FunctionType):
            self.refuse(node, f"`{node.func.id}` is no kernel function")
        arguments = [self.value(argument) for argument in node.args]
        wanted = [kind for name, kind in function.__annotations__.items() if name != "return"]
        given = [int if value.type is bool else value.type for value in arguments]
        if given != [int if kind is bool else kind for kind in wanted]:
            self.refuse(node, f"the arguments do not match the annotations of `{node.func.id}`")
        return self._call(function, arguments)

    def _field(self, node: ast.expr) -> tuple[tree.Address, memory.Field, str]:
        if not isinstance(node, ast.Attribute):
            self.refuse(node, "only a record's field can be indexed")
        record = self.value(node.value)
        field = vars(record.type).get(node.attr)
        if not isinstance(field, memory.Field) or not isinstance(record.expression, tree.Address):
            self.refuse(node, f"`{ast.unparse(node)}` is no field of a record")
        address = replace(record.expression, offset=record.expression.offset + field.offset)
        return address, field, f"{record.type.__name__}.{field.name}"

    def _read_attribute(self, node: ast.Attribute) -> Value:
        address, field, name = self._field(node)
        if isinstance(field, memory.Inner):
            return Value(address, field.layout)
        if not isinstance(field, memory.Integer):
            self.refuse(node, f"`{ast.unparse(node)}` needs an index")
        return Value(tree.Load(address, field.code, name, isinstance(field, memory.Flag)), int)

    def _read_subscript(self, node: ast.Subscript) -> Value:
        address, field, name = self._field(node.value)
        if not isinstance(field, memory.Array | memory.Records):
            self.refuse(node, f"`{ast.unparse(node.value)}` takes no index")
        index = self.repeatable(node.slice)
        if not isinstance(index, tree.Constant):
            address = replace(address, indexes=(*address.indexes, (index, field.item_size)))
        elif 0 <= index.value < field.length:
            address = replace(address, offset=address.offset + index.value * field.item_size)
        else:
            self.refuse(node, f"index {index.value} is outside `{name}`")
        if isinstance(field, memory.Records):
            return Value(address, field.layout)
        return Value(tree.Load(address, field.code, name), int)
