"""From a Program to one block of Xtensa code, pass by pass."""

from tenohira_tools.kernel import tree, viper_call
from tenohira_tools.kernel.xtensa import flow
from tenohira_tools.kernel.xtensa.entry import entry_functions
from tenohira_tools.kernel.xtensa.generation import generate
from tenohira_tools.kernel.xtensa.instructions import ARGUMENTS, Code
from tenohira_tools.kernel.xtensa.layout import lay_out
from tenohira_tools.kernel.xtensa.registers import with_registers
from tenohira_tools.kernel.xtensa.reuse import with_results_reused


def compile_functions(program: tree.Program) -> dict[str, Code]:
    """Callees first. They are compiled last, when it is known whose results are wanted."""
    compiled = {}
    wanted = {viper_call.ENTRY}
    for function in reversed([*program.functions.values(), *entry_functions(program)]):
        code = flow.with_direct_jumps(generate(function, function.name in wanted))
        code = flow.without_unused_results(with_results_reused(code))
        for item, live in zip(code, flow.live_after(code)):
            if item.is_call and ARGUMENTS[0] in live:
                wanted.add(item.label)
        code = flow.with_direct_jumps(with_registers(code))
        compiled[function.name] = flow.with_direct_jumps(flow.with_shared_endings(code))
    return dict(reversed(compiled.items()))


def compile_program(program: tree.Program) -> tuple[bytes, dict[str, tuple[int, int]]]:
    """The block, and each function's offset and size."""
    return lay_out(compile_functions(program))
