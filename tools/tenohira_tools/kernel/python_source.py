"""Writes a Program as one flat MicroPython module: viper, or plain bytecode.

Viper wants a cast on every call's result and has only unsigned loads, so the source that
people read leaves those to this module.
"""

import struct

from tenohira_tools.kernel import tree

_VIPER_SLOWDOWN = 8
_BYTECODE_SLOWDOWN = 128
# Bytecode has no pointers. There a record is an offset into arrays laid over the whole heap.
_BYTECODE_PRELUDE = """\
from uctypes import ARRAY, UINT8, UINT16, UINT32, addressof, struct
_ORIGIN = addressof(bytearray(4)) - (1 << 25)
mem8, mem16, mem32 = (
    struct(_ORIGIN, {"items": (ARRAY, kind | 1 << 26)}).items for kind in (UINT8, UINT16, UINT32)
)
"""


def module_source(program: tree.Program, viper: bool) -> str:
    """Inner functions and locals get short names: MicroPython never frees a name."""
    names = {name: f"_{number}" for number, name in enumerate(program.functions)}
    constants = program.constants | {"SLOWDOWN": _VIPER_SLOWDOWN if viper else _BYTECODE_SLOWDOWN}
    lines = [f"{name} = {value!r}" for name, value in constants.items()]
    lines.append("" if viper else _BYTECODE_PRELUDE)
    for function in program.functions.values():
        lines += _FunctionWriter(function, names, viper).lines()
    for name, function in program.entries.items():
        if viper:
            lines.append(f"{name} = {names[function.name]}")
            continue
        parameters = [f"v{number}" for number in range(len(function.parameters))]
        arguments = [
            f"addressof({short}) - _ORIGIN" if parameter in function.records else short
            for short, parameter in zip(parameters, function.parameters)
        ]
        lines.append(f"def {name}({', '.join(parameters)}):")
        lines.append(f"    return {names[function.name]}({', '.join(arguments)})")
    return "\n".join(lines) + "\n"


class _FunctionWriter:
    def __init__(self, function: tree.Function, names: dict[str, str], viper: bool) -> None:
        self._function = function
        self._names = names
        self._viper = viper
        self._locals: dict[str, str] = {}

    def _local(self, name: str) -> str:
        return self._locals.setdefault(name, f"v{len(self._locals)}")

    def lines(self) -> list[str]:
        function = self._function
        parameters = [self._local(name) for name in function.parameters]
        head = [f"def {self._names[function.name]}({', '.join(parameters)}):"]
        if self._viper:
            typed = [
                f"{self._local(name)}: {'ptr8' if name in function.records else 'int'}"
                for name in function.parameters
            ]
            signature = f"def {self._names[function.name]}({', '.join(typed)}) -> int:"
            head = ["@micropython.viper", signature]
        return [f"# {function.name}", *head, *self._block(function.body)]

    def _block(self, block: tree.Block) -> list[str]:
        return ["    " + line for statement in block for line in self._statement(statement)]

    def _statement(self, statement: tree.Statement) -> list[str]:
        match statement:
            case tree.Assign(tree.Local(name), value):
                return [f"{self._local(name)} = {self._value(value)}"]
            case tree.Assign(tree.Load() as place, value):
                return [f"{self._place(place)} = {self._value(value)}"]
            case tree.If(test, then, otherwise):
                rest = ["else:", *self._block(otherwise)] if otherwise else []
                return [f"if {self._test(test)}:", *self._block(then), *rest]
            case tree.While(test, body):
                return [f"while {self._test(test)}:", *self._block(body)]
            case tree.For(variable, start, stop, step, body, _):
                bounds = f"{self._value(start)}, {self._value(stop)}, {step}"
                return [f"for {self._local(variable)} in range({bounds}):", *self._block(body)]
            case tree.Jump(keyword):
                return [keyword]
            case tree.Return(value):
                return [f"return {self._value(value)}"]
        assert isinstance(statement, tree.Call)
        return [self._call(statement)]

    def _call(self, call: tree.Call) -> str:
        return f"{self._names[call.function]}({', '.join(map(self._value, call.arguments))})"

    def _test(self, test: tree.Expression) -> str:
        match test:
            case tree.Not(operand):
                return f"(not {self._test(operand)})"
            case tree.Logic(operator, left, right):
                return f"({self._test(left)} {operator} {self._test(right)})"
            case tree.Compare(operator, left, right):
                return f"({self._value(left)} {operator} {self._value(right)})"
        return self._value(test)

    def _value(self, expression: tree.Expression) -> str:
        match expression:
            case tree.Constant(value):
                return f"({value})"
            case tree.Local(name):
                return self._local(name)
            case tree.Address():
                return self._record(expression)
            case tree.Load(_, code) if code.islower():
                sign = 1 << 8 * struct.calcsize(code) - 1
                return f"(({self._place(expression)} ^ {sign}) - {sign})"
            case tree.Load():
                return self._place(expression)
            case tree.Binary(operator, left, right):
                return f"({self._value(left)} {operator} {self._value(right)})"
            case tree.Choice(test, then, otherwise):
                return f"({self._value(then)} if {self._test(test)} else {self._value(otherwise)})"
            case tree.Call():
                return f"int({self._call(expression)})" if self._viper else self._call(expression)
            case tree.Compare():
                return f"int{self._test(expression)}"
        return f"(1 if {self._test(expression)} else 0)"

    def _displacement(self, address: tree.Address, unit: int) -> str:
        terms = [
            self._value(index) + ("" if scale == unit else f" * {scale // unit}")
            for index, scale in address.indexes
        ]
        return " + ".join(terms + [str(address.offset // unit)] * bool(address.offset)) or "0"

    def _record(self, address: tree.Address) -> str:
        base = self._local(address.base)
        if address == tree.Address(address.base):
            return base
        displacement = self._displacement(address, 1)
        return f"ptr8(int({base}) + {displacement})" if self._viper else f"{base} + {displacement}"

    def _place(self, place: tree.Load) -> str:
        size = struct.calcsize(place.code)
        if not self._viper:
            shift = f" >> {size // 2}" if size > 1 else ""
            return f"mem{8 * size}[{self._record(place.address)}{shift}]"
        base = self._local(place.address.base)
        pointer = base if size == 1 else f"ptr{8 * size}({base})"
        return f"{pointer}[{self._displacement(place.address, size)}]"
