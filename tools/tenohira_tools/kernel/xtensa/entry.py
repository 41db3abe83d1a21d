"""The function that MicroPython calls, written as a tree like any other of the kernel."""

from tenohira_tools.kernel import tree, viper_call
from tenohira_tools.kernel.tree import Assign, Binary, Call, Compare, Constant, If, Local, Return
from tenohira_tools.kernel.xtensa.generation import THROUGH_POINTER

_ARGUMENT = "kernel_argument"
_ONE = Constant(1)


def entry_functions(program: tree.Program) -> list[tree.Function]:
    return [_argument_reader(), _entry(program)]


def _word(pointer: str, index: tree.Expression) -> tree.Load:
    return tree.Load(tree.Address(pointer, 0, ((index, 4),)), "I", "runtime")


def _fixed_word(pointer: str, index: int) -> tree.Load:
    return tree.Load(tree.Address(pointer, 4 * index), "I", "runtime")


def _argument_reader() -> tree.Function:
    """args[index] as a number or a buffer's address; 0 beyond the last."""
    found, table = Local("found"), Local("self")
    path = (*viper_call.PATH_TO_TABLE, viper_call.NATIVE_FROM_OBJ)
    body: tree.Block = (
        If(Compare(">=", Local("index"), Local("n_args")), (Return(Constant(0)),), ()),
        Assign(found, _word("args", Local("index"))),
        If(Binary("&", found, _ONE), (Return(Binary(">>", found, _ONE)),), ()),
        *(Assign(table, _fixed_word(table.name, index)) for index in path),
        Return(Call(THROUGH_POINTER, (found, Constant(viper_call.NATIVE_TYPE_PTR), table))),
    )
    return tree.Function(_ARGUMENT, ("self", "n_args", "index", "args"), frozenset(), body)


def _entry(program: tree.Program) -> tree.Function:
    """`entry(self, n_args, n_kw, args)`: args[0] numbers the entry point, and the rest follow."""
    most = max(len(function.parameters) for function in program.entries.values())
    values = [Local(f"v{index}") for index in range(1, most + 1)]
    number, result = Local("number"), Local("result")
    body: list[tree.Statement] = [
        Assign(
            value,
            Call(_ARGUMENT, (Local("self"), Local("n_args"), Constant(index), Local("args"))),
        )
        for index, value in enumerate(values, 1)
    ]
    body.append(Assign(number, Binary(">>", _fixed_word("args", 0), _ONE)))
    choice: tree.Block = ()
    for index, function in reversed(list(enumerate(program.entries.values()))):
        call = Assign(result, Call(function.name, tuple(values[: len(function.parameters)])))
        is_asked = Compare("==", number, Constant(index))
        choice = (If(is_asked, (call,), choice),) if choice else (call,)
    body += [*choice, Return(Binary("+", Binary("<<", result, _ONE), _ONE))]
    parameters = ("self", "n_args", "n_kw", "args")
    return tree.Function(viper_call.ENTRY, parameters, frozenset(), tuple(body))
