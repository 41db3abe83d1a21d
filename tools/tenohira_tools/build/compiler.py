"""Compiles one firmware module with mpy-cross."""

import ast
import subprocess
import tempfile
from pathlib import Path

import mpy_cross

from tenohira_tools.errors import ToolError

_NATIVE_DECORATORS = {"micropython.viper", "micropython.native"}


def compile_module(source: str, name: str, march: str, *, as_bytecode: bool = False) -> bytes:
    """Return the .mpy. `name` is what tracebacks on the board call the file.

    `as_bytecode` ignores the viper decorators, for a board that has no room for machine code.
    """
    try:
        tree = ast.parse(source, name)
    except SyntaxError as error:
        raise ToolError(f"cannot compile {name}, line {error.lineno}: {error.msg}")
    unwanted = _type_checking_statements(tree) + (_native_decorators(tree) if as_bytecode else [])
    # Blanked rather than removed, so that line numbers stay true.
    lines = source.split("\n")
    for node in unwanted:
        for number in range(node.lineno - 1, node.end_lineno or node.lineno):
            lines[number] = ""

    with tempfile.TemporaryDirectory() as folder:
        module = Path(folder) / "module.py"
        module.write_text("\n".join(lines), encoding="utf-8", newline="\n")
        output = module.with_suffix(".mpy")
        command = [mpy_cross.mpy_cross, f"-march={march}", "-s", name, "-o", output, module]
        result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        if result.returncode:
            reason = " ".join(line.strip() for line in result.stderr.splitlines()[1:])
            raise ToolError(f"cannot compile {name}: {reason.replace(str(module), name)}")
        return output.read_bytes()


def _type_checking_statements(tree: ast.Module) -> list[ast.stmt | ast.expr]:
    """`TYPE_CHECKING = False` and its blocks. They never run, yet their names would take heap."""
    found: list[ast.stmt | ast.expr] = [
        node
        for node in tree.body
        if (isinstance(node, ast.Assign) and ast.unparse(node) == "TYPE_CHECKING = False")
        or (
            isinstance(node, ast.If)
            and ast.unparse(node.test) == "TYPE_CHECKING"
            and not node.orelse
        )
    ]
    uses = sum(
        isinstance(node, ast.Name) and node.id == "TYPE_CHECKING" for node in ast.walk(tree)
    )
    return found if uses == len(found) else [node for node in found if isinstance(node, ast.If)]


def _native_decorators(tree: ast.Module) -> list[ast.stmt | ast.expr]:
    return [
        decorator
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef)
        for decorator in node.decorator_list
        if ast.unparse(decorator) in _NATIVE_DECORATORS
    ]
