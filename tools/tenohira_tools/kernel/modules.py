"""The kernel as a .mpy module that stands in for engine/backend.py on a board."""

import dataclasses
import functools
import subprocess
import tempfile
from pathlib import Path

import mpy_cross

from tenohira.games.shogi.engine.kernel import pairing
from tenohira_tools.errors import ToolError
from tenohira_tools.kernel import machine_code, python_source, tree
from tenohira_tools.kernel.backends import python_backend
from tenohira_tools.kernel.reader import read_program
from tenohira_tools.mpy_number import encode_number

_VIPER_CODE = 2  # a raw code's kind, in MicroPython's py/persistentcode.c
_FUNCTION_TABLE = 0  # a constant object's type, in the same file
_SPEED = "SLOWDOWN"


@functools.cache
def kernel_program(march: str = "") -> tree.Program:
    """The ESP32 runs all of MicroPython's threads on one core, so it gets no second thread."""
    return read_program(python_backend(), pairing.__name__ if march == machine_code.XTENSA else "")


def shared_constants() -> dict[str, int | bytes]:
    """Those that are the same on every back end."""
    return {name: value for name, value in kernel_program().constants.items() if name != _SPEED}


@functools.cache
def kernel_code(march: str) -> machine_code.MachineCode:
    """The machine code inside the native module, and where each function lies in it."""
    return machine_code.board_code(kernel_program(march), march)


@functools.cache
def kernel_mpy(backend: str, march: str, *, folded: bool = False) -> bytes:
    """`backend` is native, viper or bytecode; `march` is as mpy-cross names it.

    A `folded` kernel lacks `shared_constants()`, which a build writes into the kernel's callers.
    """
    program = kernel_program(march)
    if folded:
        program = dataclasses.replace(program, constants={_SPEED: program.constants[_SPEED]})
    if backend == "native":
        return native_mpy(program, kernel_code(march).code, march)
    if backend not in ("viper", "bytecode"):
        raise ToolError(f"unknown kernel back end {backend!r}: choose native, viper or bytecode")
    return compile_source(python_source.module_source(program, backend == "viper"), march)


def compile_source(source: str, march: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "backend.py")
        path.write_text(source)
        # -O3 leaves out line numbers, which would point into a file that nobody has.
        arguments = [f"-march={march}", "-O3", "-s", path.name, str(path)]
        compiler = mpy_cross.run(*arguments, stderr=subprocess.PIPE, text=True)
        complaint = compiler.communicate()[1]
        if compiler.returncode:
            raise ToolError("mpy-cross refused the kernel: " + " ".join(complaint.split()))
        return path.with_suffix(".mpy").read_bytes()


def native_mpy(program: tree.Program, code: bytes, march: str) -> bytes:
    """mpy-cross writes the module round an empty viper function, whose code is then replaced."""
    # The code expects one byte string before the runtime's table, so there is always TABLES.
    constants = {"TABLES": b""} | program.constants
    lines = ["@micropython.viper", "def _kernel(): pass"]
    lines += [f"{name} = {value!r}" for name, value in constants.items()]
    for number, (name, function) in enumerate(program.entries.items()):
        parameters = ", ".join(f"v{index}" for index in range(len(function.parameters)))
        lines.append(f"def {name}({parameters}): return _kernel({number}, {parameters})")
    module = compile_source("\n".join(lines) + "\n", march)
    start, end = _first_child(module)
    return module[:start] + encode_number(len(code) << 3 | _VIPER_CODE) + code + module[end:]


def _first_child(module: bytes) -> tuple[int, int]:
    """Where the first function's header and code lie in a version 6 .mpy."""
    place = 4

    def number() -> int:
        nonlocal place
        value = 0
        while True:
            value = value << 7 | module[place] & 127
            place += 1
            if module[place - 1] < 128:
                return value

    name_count, object_count = number(), number()
    for _ in range(name_count):
        length = number()
        place += 0 if length & 1 else (length >> 1) + 1
    number()
    length = number()
    place += length + 1
    if number() != _FUNCTION_TABLE or object_count != 2:
        raise ToolError("mpy-cross wrote a module of an unknown shape: install version 1.29")
    length = number() >> 3
    place += length
    number()
    start = place
    length = number() >> 3
    return start, place + length
