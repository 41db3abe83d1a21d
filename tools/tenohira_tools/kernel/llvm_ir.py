"""Writes a Program as LLVM IR: 32-bit integers, no globals and no library calls."""

import struct
from collections.abc import Callable

from llvmlite import ir

from tenohira_tools.kernel import tree

INT = ir.IntType(32)
POINTER = ir.PointerType()
SETTINGS = "tenohira_settings"  # the one global, in a kernel for the tuner
_BYTE = ir.IntType(8)
# Each of these would need data or code outside the one block that a .mpy holds.
_SELF_CONTAINED = ("nounwind", '"no-builtins"', '"no-jump-tables"="true"')
_OPERATIONS = {
    "+": "add",
    "-": "sub",
    "*": "mul",
    "&": "and_",
    "|": "or_",
    "^": "xor",
    "<<": "shl",
    ">>": "ashr",
}


def declare(module: ir.Module, name: str, result: ir.Type, types: list[ir.Type]) -> ir.Function:
    function = ir.Function(module, ir.FunctionType(result, types), name)
    set.update(function.attributes, _SELF_CONTAINED)  # llvmlite's add() knows only the first
    return function


def parameter_types(function: tree.Function) -> list[ir.Type]:
    return [POINTER if name in function.records else INT for name in function.parameters]


def write_functions(module: ir.Module, program: tree.Program) -> None:
    """Add every kernel function to the module, each with internal linkage."""
    nodes = tree.walk(tuple(program.functions.values()))
    if indexes := [node.index for node in nodes if isinstance(node, tree.Setting)]:
        kind = ir.ArrayType(INT, max(indexes) + 1)
        ir.GlobalVariable(module, kind, SETTINGS).initializer = kind(None)
    for function in program.functions.values():
        declared = declare(module, function.name, INT, parameter_types(function))
        declared.linkage = "internal"
        _FunctionWriter(declared, function).write()


class _FunctionWriter:
    def __init__(self, declared: ir.Function, function: tree.Function) -> None:
        self._declared = declared
        self._function = function
        self._builder = ir.IRBuilder(declared.append_basic_block())
        self._loops: list[dict[str, ir.Block]] = []
        names = list(function.parameters)
        for node in tree.walk(function.body):
            if isinstance(node, tree.For):
                names.append(node.variable)
            elif isinstance(node, tree.Assign) and isinstance(node.target, tree.Local):
                names.append(node.target.name)
        self._slots = {
            name: self._builder.alloca(self._type_of(name), name=name)
            for name in dict.fromkeys(names)
        }
        for slot in self._slots.values():
            slot.type = POINTER  # llvmlite 0.45, the last for Intel Macs, would write `ptr*`

    def _type_of(self, name: str) -> ir.Type:
        return POINTER if name in self._function.records else INT

    def _read(self, name: str) -> ir.Value:
        return self._builder.load(self._slots[name], typ=self._type_of(name))

    def write(self) -> None:
        for name, argument in zip(self._function.parameters, self._declared.args):
            self._builder.store(argument, self._slots[name])
        self._block(self._function.body)
        self._builder.unreachable()

    def _new_blocks(self, count: int) -> list[ir.Block]:
        return [self._declared.append_basic_block() for _ in range(count)]

    def _block(self, block: tree.Block) -> None:
        for statement in block:
            self._statement(statement)
            if self._builder.block.is_terminated:
                self._builder.position_at_end(*self._new_blocks(1))

    def _statement(self, statement: tree.Statement) -> None:
        builder = self._builder
        match statement:
            case tree.Assign(tree.Local(name), value):
                builder.store(self._value(value), self._slots[name])
            case tree.Assign(tree.Load() as place, value):
                stored = builder.trunc(self._value(value), _stored_type(place))
                self._fence(place)
                self._tag(builder.store(stored, self._value(place.address)), place)
            case tree.If(test, then, otherwise):
                self._either(test, lambda: self._block(then), lambda: self._block(otherwise))
            case tree.While(test, body):
                self._loop(lambda inside, after: self._branch(test, inside, after), body, None)
            case tree.For(variable, _, tree.Constant(count), _, body, unrolled=True):
                self._unrolled(variable, count, body)
            case tree.For():
                self._for(statement)
            case tree.Jump(keyword):
                builder.branch(self._loops[-1][keyword])
            case tree.Return(value):
                builder.ret(self._value(value))
            case tree.Call():
                self._value(statement)

    def _either(
        self,
        test: tree.Expression,
        then: Callable[[], ir.Value | None],
        otherwise: Callable[[], ir.Value | None],
    ) -> list[tuple[ir.Value | None, ir.Block]]:
        """Write one of two arms. Returns each arm's result and the block where it ends."""
        first, second, after = self._new_blocks(3)
        self._branch(test, first, second)
        ends = []
        for block, write_arm in ((first, then), (second, otherwise)):
            self._builder.position_at_end(block)
            ends.append((write_arm(), self._builder.block))
            self._builder.branch(after)
        self._builder.position_at_end(after)
        return ends

    def _loop(
        self,
        write_test: Callable[[ir.Block, ir.Block], object],
        body: tree.Block,
        step: tree.Assign | None,
    ) -> None:
        top, inside, again, after = self._new_blocks(4)
        self._builder.branch(top)
        self._builder.position_at_end(top)
        write_test(inside, after)
        self._builder.position_at_end(inside)
        self._loops.append({"continue": again, "break": after})
        self._block(body)
        self._loops.pop()
        self._builder.branch(again)
        self._builder.position_at_end(again)
        if step:
            self._statement(step)
        self._builder.branch(top)
        self._builder.position_at_end(after)

    def _for(self, loop: tree.For) -> None:
        start, stop = self._value(loop.start), self._value(loop.stop)
        self._builder.store(start, self._slots[loop.variable])
        counter = tree.Local(loop.variable)

        def write_test(inside: ir.Block, after: ir.Block) -> None:
            short = "<" if loop.step > 0 else ">"
            going = self._builder.icmp_signed(short, self._value(counter), stop)
            self._builder.cbranch(going, inside, after)

        step = tree.Assign(counter, tree.Binary("+", counter, tree.Constant(loop.step)))
        self._loop(write_test, loop.body, step)

    def _unrolled(self, variable: str, count: int, body: tree.Block) -> None:
        *turn_ends, after = self._new_blocks(count + 1)
        for turn, turn_end in enumerate(turn_ends):
            self._builder.store(INT(turn), self._slots[variable])
            self._loops.append({"continue": turn_end, "break": after})
            self._block(body)
            self._loops.pop()
            self._builder.branch(turn_end)
            self._builder.position_at_end(turn_end)
        self._builder.branch(after)
        self._builder.position_at_end(after)

    def _branch(self, test: tree.Expression, true: ir.Block, false: ir.Block) -> None:
        builder = self._builder
        match test:
            case tree.Not(operand):
                self._branch(operand, false, true)
            case tree.Logic(operator, left, right):
                (second,) = self._new_blocks(1)
                self._branch(left, *((second, false) if operator == "and" else (true, second)))
                builder.position_at_end(second)
                self._branch(right, true, false)
            case tree.Compare(operator, left, right):
                holds = builder.icmp_signed(operator, self._value(left), self._value(right))
                builder.cbranch(holds, true, false)
            case _:
                builder.cbranch(builder.icmp_signed("!=", self._value(test), INT(0)), true, false)

    def _value(self, expression: tree.Expression) -> ir.Value:
        builder = self._builder
        match expression:
            case tree.Constant(value):
                return INT(value)
            case tree.Setting(index):
                settings = self._declared.module.get_global(SETTINGS)
                return builder.load(builder.gep(settings, [INT(0), INT(index)]))
            case tree.Local(name):
                return self._read(name)
            case tree.Address():
                return self._address(expression)
            case tree.Load(address, code):
                loaded = builder.load(self._value(address), typ=_stored_type(expression))
                self._tag(loaded, expression)
                return (builder.sext if code.islower() else builder.zext)(loaded, INT)
            case tree.Binary(operator, left, right):
                operation = getattr(builder, _OPERATIONS[operator])
                return operation(self._value(left), self._value(right))
            case tree.Call(function, arguments):
                callee = self._declared.module.get_global(function)
                return builder.call(callee, [self._value(argument) for argument in arguments])
            case tree.Choice(test, then, otherwise):
                ends = self._either(
                    test, lambda: self._value(then), lambda: self._value(otherwise)
                )
                result = builder.phi(INT)
                for arm_value, block in ends:
                    result.add_incoming(arm_value, block)
                return result
        return self._value(tree.Choice(expression, tree.Constant(1), tree.Constant(0)))

    def _address(self, address: tree.Address) -> ir.Value:
        pointer = self._read(address.base)
        steps = [(INT(address.offset), 1)]
        steps += [(self._value(index), scale) for index, scale in address.indexes]
        for index, scale in steps:
            item = ir.ArrayType(_BYTE, scale)
            pointer = self._builder.gep(pointer, [index], inbounds=True, source_etype=item)
        return pointer

    def _tag(self, access: ir.Instruction, place: tree.Load) -> None:
        """Give each field a type of its own, so that a store to one leaves the rest alone."""
        module = self._declared.module
        start = ir.IntType(64)(0)
        field = module.add_metadata([place.field, module.add_metadata(["records"]), start])
        access.set_metadata("tbaa", module.add_metadata([field, field, start]))
        self._fence(place)

    def _fence(self, place: tree.Load) -> None:
        """One follows each access to a flag, and another comes before a store."""
        if place.fenced:
            self._builder.fence("acq_rel")


def _stored_type(place: tree.Load) -> ir.IntType:
    return ir.IntType(8 * struct.calcsize(place.code))
