"""Writes a function's statements, conditions and calls as instructions on named values."""

from dataclasses import replace

from tenohira_tools.kernel import tree
from tenohira_tools.kernel.expressions import has_call
from tenohira_tools.kernel.tree import Binary, Compare, Constant
from tenohira_tools.kernel.xtensa.arithmetic import ArithmeticWriter, is_one_bit
from tenohira_tools.kernel.xtensa.encoding import takes
from tenohira_tools.kernel.xtensa.instructions import (
    ARGUMENTS,
    OPPOSITE_BRANCH,
    PARAMETERS,
    Code,
    Instruction,
    Register,
    jump,
    mark,
    move,
)
from tenohira_tools.kernel.xtensa.scope import require_supported

THROUGH_POINTER = "*"  # as a tree.Call's function: the last argument is the address to call

_BRANCHES = {"==": "beq", "!=": "bne", "<": "blt", ">=": "bge"}
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


def generate(function: tree.Function, returns_value: bool) -> Code:
    """`returns_value` is false where no caller looks at the result."""
    require_supported(function)
    writer = _FunctionWriter(returns_value)
    writer.code += map(move, function.parameters, PARAMETERS)
    writer.block(function.body)
    return writer.code


class _FunctionWriter(ArithmeticWriter):
    def __init__(self, returns_value: bool) -> None:
        super().__init__()
        self._returns_value = returns_value
        self._loops: list[dict[str, str]] = []

    def block(self, block: tree.Block) -> None:
        for statement in block:
            self._statement(statement)

    def _statement(self, statement: tree.Statement) -> None:
        match statement:
            case tree.Assign(tree.Local(name), value):
                self._assign(name, value)
            case tree.Assign(tree.Load() as place, value):
                self.store(place, self.value(value))
            case tree.If(test, then, otherwise):
                second, after = self.new_name(), self.new_name()
                self._branch(test, False, second)
                self.block(then)
                self.code += [jump(after), mark(second)]
                self.block(otherwise)
                self.code.append(mark(after))
            case tree.While(test, body):
                self._loop(test, body, step=(), runs_once=test == Constant(1))
            case tree.For():
                self._for(statement)
            case tree.Jump(keyword):
                self.code.append(jump(self._loops[-1][keyword]))
            case tree.Return(value):
                result = self.value(value)
                returned = (PARAMETERS[0],) if self._returns_value else ()
                self.code += [move(register, result) for register in returned]
                self.code.append(Instruction("retw", sources=returned))
            case tree.Call():
                self._call(statement)

    def _assign(self, target: Register, expression: tree.Expression) -> None:
        source = self.value(expression)
        self.code.append(move(target, source))

    def _loop(
        self, test: tree.Expression, body: tree.Block, step: tree.Block, runs_once: bool
    ) -> None:
        """The test stands last, so that a turn takes one branch."""
        top, again, check, after = (self.new_name() for _ in range(4))
        self.code += [mark(top)] if runs_once else [jump(check), mark(top)]
        self._loops.append({"continue": again, "break": after})
        self.block(body)
        self._loops.pop()
        self.code.append(mark(again))
        self.block(step)
        self.code.append(mark(check))
        self._branch(test, True, top)
        self.code.append(mark(after))

    def _for(self, loop: tree.For) -> None:
        start, stop = self.value(loop.start), loop.stop
        if not isinstance(stop, Constant):
            stop = tree.Local(self.new_name())  # the body may change what the bound was made of
            self._assign(stop.name, loop.stop)
        self.code.append(move(loop.variable, start))
        counter = tree.Local(loop.variable)
        test = Compare("<" if loop.step > 0 else ">", counter, stop)
        step = tree.Assign(counter, Binary("+", counter, Constant(loop.step)))
        match loop.start, stop:
            case Constant(first), Constant(end) if range(first, end, loop.step):
                self._loop(test, loop.body, (step,), runs_once=True)
            case _:
                self._loop(test, loop.body, (step,), runs_once=False)

    def _branch(self, test: tree.Expression, when: bool, label: str) -> None:
        """Go to the label if the test's truth is `when`, else on."""
        match test:
            case Constant(value):
                self.code += [jump(label)] if bool(value) == when else []
            case tree.Not(operand) | Compare("==", operand, Constant(0)):
                self._branch(operand, not when, label)
            case Compare("!=", operand, Constant(0)):
                self._branch(operand, when, label)
            case tree.Logic(operator, left, right):
                decisive, after = operator == "or", self.new_name()
                self._branch(left, decisive, label if when == decisive else after)
                self._branch(right, when, label)
                self.code.append(mark(after))
            case _:
                branch = self._condition(test)
                mnemonic = branch.mnemonic if when else OPPOSITE_BRANCH[branch.mnemonic]
                self.code.append(replace(branch, mnemonic=mnemonic, label=label))

    def _condition(self, test: tree.Expression) -> Instruction:
        """The branch that is taken when the test holds."""

        def on(
            mnemonic: str, *operands: tree.Expression, number: int | None = None
        ) -> Instruction:
            sources = tuple(self.value(operand) for operand in operands)
            return Instruction(mnemonic, None, sources, () if number is None else (number,))

        match test:
            case Compare(operator, Constant() as left, right) if not isinstance(right, Constant):
                return self._condition(Compare(_MIRRORED[operator], right, left))
            case Compare(">" | "<=" as operator, left, Constant(number)):
                operator = ">=" if operator == ">" else "<"
                return self._condition(Compare(operator, left, Constant(number + 1)))
            case Compare(">" | "<=" as operator, left, right):
                branch = on(_BRANCHES[_MIRRORED[operator]], left, right)
                return replace(branch, sources=branch.sources[::-1])
            case Compare(operator, left, Constant(0)):
                return on(_BRANCHES[operator] + "z", left)
            case Compare(operator, left, Constant(number)) if takes("beqi", 1, number):
                return on(_BRANCHES[operator] + "i", left, number=number)
            case Compare(operator, left, right):
                return on(_BRANCHES[operator], left, right)
            case Binary("&", Binary(">>", word, Constant(bit)), Constant(1)) if 0 <= bit < 32:
                return on("bbsi", word, number=bit)
            case Binary("&", Binary(">>", word, index), Constant(1)):
                return on("bbs", word, index)
            case Binary("&", word, Binary("<<", Constant(1), index)):
                return on("bbs", word, index)
            case Binary("&", word, Constant(mask)) if is_one_bit(mask):
                return on("bbsi", word, number=mask.bit_length() - 1)
            case Binary("&", word, bits):
                return on("bany", word, bits)
        return on("bnez", test)

    def value(self, expression: tree.Expression) -> Register:
        match expression:
            case Constant(number):
                return self.constant(number)
            case tree.Local(name):
                return name
            case tree.Address():
                return self.record(expression)
            case tree.Load():
                return self.load(expression)
            case Binary():
                return self.binary(expression)
            case tree.Call():
                return self._call(expression)
            case tree.Choice():
                return self._choice(expression)
        return self._choice(tree.Choice(expression, Constant(1), Constant(0)))

    def _choice(self, choice: tree.Choice) -> Register:
        test, then, otherwise = choice.test, choice.then, choice.otherwise
        for operator, mnemonic in (("<", "min"), (">", "max")):
            if test == Compare(operator, then, otherwise) and not has_call(test):
                return self.compute(mnemonic, self.value(then), self.value(otherwise))
        result = tree.Local(self.new_name())
        first, second = tree.Assign(result, then), tree.Assign(result, otherwise)
        # An arm that costs one move goes before the test, which saves the jump over it.
        if isinstance(otherwise, Constant | tree.Local) and not has_call(test):
            self.block((second, tree.If(test, (first,), ())))
        elif isinstance(then, Constant | tree.Local) and not has_call(test):
            self.block((first, tree.If(tree.Not(test), (second,), ())))
        else:
            self._statement(tree.If(test, (first,), (second,)))
        return result.name

    def _call(self, call: tree.Call) -> Register:
        values = [self.value(argument) for argument in call.arguments]
        pointer = [values.pop()] if call.function == THROUGH_POINTER else []
        self.code += map(move, ARGUMENTS, values)
        sources = (*pointer, *ARGUMENTS[: len(values)])
        mnemonic = "callx8" if pointer else "call8"
        self.code.append(Instruction(mnemonic, sources=sources, label=call.function))
        return self.compute("mov", ARGUMENTS[0])
