"""Runs Xtensa code in QEMU's user mode, calling it as MicroPython calls a viper function.

A small Linux program shares its RAM with this process, and makes one call for each byte that
arrives on its standard input.
"""

import contextlib
import functools
import mmap
import select
import shutil
import struct
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

from tenohira_tools.errors import ToolError
from tenohira_tools.kernel import tree
from tenohira_tools.kernel.xtensa.encoding import encode

QEMU = "qemu-xtensa"
CORE = "de212"  # an LX6 with the options in use. Unlike the ESP32 it faults on unaligned access

_PROGRAM = 1 << 22
_FROM_OBJ, _TO_OBJ, _START = (_PROGRAM + offset for offset in (0x100, 0x120, 0x140))
CODE_ADDRESS = _PROGRAM + 0x204  # the ESP32's allocator promises a multiple of four, no more

_RAM_SHIFT, _RAM_SIZE = 24, 1 << 20
_RAM = 1 << _RAM_SHIFT
# Offsets in RAM. The call's own words come first: self, n_args, args, stack pointer, result.
_RESULT, _SIGNAL, _ARGUMENTS, _RUNTIME = 16, 20, 64, 128
_STACK_BOTTOM, _STACK_TOP, _HEAP = 0x1000, 0x5000, 0x5100
_UNTOUCHED = b"\xa5"
_PATIENCE_SECONDS = 60  # for one call

_SYSCALL = (0x005000).to_bytes(3, "little")
_READ, _WRITE, _MMAP, _EXIT = 12, 13, 80, 118
_SHARED_AT_FIXED_ADDRESS = 0x11


def _assemble(*lines: tuple) -> bytes:
    return b"".join(encode(*line) for line in lines)


def _syscall(number: int, *arguments: int) -> bytes:
    """An argument is a small number, a power of two, or a small offset into RAM."""
    code = encode("movi", 2, number)
    for register, value in zip((6, 3, 4, 5, 8, 9), arguments):
        shift = value.bit_length() - 1
        if value < 2048:
            code += encode("movi", register, value)
        else:
            code += _assemble(("movi", register, 1), ("slli", register, register, shift))
            code += encode("addi", register, register, value - (1 << shift))
    return code + _SYSCALL


def _server(ram_file: int) -> bytes:
    ram = _assemble(("movi", 7, 1), ("slli", 7, 7, _RAM_SHIFT))
    access = mmap.PROT_READ | mmap.PROT_WRITE
    code = _syscall(_MMAP, _RAM, _RAM_SIZE, access, _SHARED_AT_FIXED_ADDRESS, ram_file, 0)
    code += ram + encode("l32i", 1, 7, 12)
    again = len(code)
    leave = _syscall(_EXIT, 0)
    code += _syscall(_READ, 0, _RAM + _SIGNAL, 1) + encode("bnez", 2, 3 + len(leave)) + leave
    code += _assemble(("l32i", 10, 7, 0), ("l32i", 11, 7, 4), ("movi", 12, 0), ("l32i", 13, 7, 8))
    code += encode("call8", CODE_ADDRESS - _START - len(code) // 4 * 4)
    code += encode("s32i", 10, 7, _RESULT) + _syscall(_WRITE, 1, _RAM + _SIGNAL, 1)
    return code + encode("j", again - len(code))


def _executable(code: bytes, ram_file: int) -> bytes:
    """An ELF file of one segment. Here a buffer's object is a word that holds its address."""
    enter, leave = ("entry", 1, 32), ("retw.n",)
    small_int = (("bbci", 2, 0, 8), ("srai", 2, 2, 1), leave)
    parts = {
        _FROM_OBJ: _assemble(enter, *small_int, ("l32i", 2, 2, 0), leave),
        _TO_OBJ: _assemble(enter, ("add", 2, 2, 2), ("addi", 2, 2, 1), leave),
        _START: _server(ram_file),
        CODE_ADDRESS: code,
    }
    size = CODE_ADDRESS - _PROGRAM + len(code)
    image = b"\x7fELF\1\1\1".ljust(16, b"\0")
    image += struct.pack("<2H5I6H", 2, 94, 1, _START, 52, 0, 0x300, 52, 32, 1, 0, 0, 0)
    image += struct.pack("<8I", 1, 0, _PROGRAM, _PROGRAM, size, size, 5, 0x1000)
    for address, part in parts.items():
        image = image.ljust(address - _PROGRAM, b"\0") + part
    return image


def _runtime() -> bytes:
    """A function object, its context, the function table and the constants, as in py/bc.h."""
    context, table, constants = (_RAM + _RUNTIME + offset for offset in (8, 24, 44))
    words = [0, context, 0, 0, 0, constants, 0, 0, 0, _FROM_OBJ, _TO_OBJ, 0, table]
    return struct.pack(f"<{len(words)}I", *words)


class ViperFunction:
    """Machine code to call with integers and buffers. Close it when done."""

    def __init__(self, code: bytes, options: Sequence[str] = ()) -> None:
        if not shutil.which(QEMU):
            raise ToolError(f"{QEMU} is not installed: on Debian it is in qemu-user")
        self._folder = tempfile.TemporaryDirectory()
        program = Path(self._folder.name, "program")
        with tempfile.TemporaryFile() as ram_file:
            ram_file.truncate(_RAM_SIZE)
            self._ram = mmap.mmap(ram_file.fileno(), _RAM_SIZE)
            self._put(_RUNTIME, _runtime())
            self._put(_STACK_BOTTOM, _UNTOUCHED * (_STACK_TOP - _STACK_BOTTOM))
            self._put(12, struct.pack("<I", _RAM + _STACK_TOP))
            # Saving the first window needs the stack pointer of a frame before it.
            self._put(_STACK_TOP - 12, struct.pack("<I", _RAM + _HEAP))
            program.write_bytes(_executable(code, ram_file.fileno()))
            program.chmod(0o700)
            self._process = subprocess.Popen(
                [QEMU, "-cpu", CORE, *options, program],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                pass_fds=[ram_file.fileno()],
                cwd=self._folder.name,  # where a crash leaves its core
            )

    def _put(self, offset: int, data: bytes | memoryview) -> None:
        self._ram[offset : offset + len(data)] = data

    def close(self) -> None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.communicate(timeout=10)  # it ends with its input, and completes its log
        self._process.kill()
        self._process.wait()
        self._folder.cleanup()

    @property
    def stack_bytes(self) -> int:
        """The most stack that any call has used."""
        return len(self._ram[_STACK_BOTTOM:_STACK_TOP].lstrip(_UNTOUCHED))

    def __call__(self, *arguments: int | bytearray | memoryview) -> int:
        objects, buffers, free = [], {}, _HEAP
        for argument in arguments:
            if isinstance(argument, int):
                objects.append(2 * argument + 1)
                continue
            buffer = buffers[free + 4] = memoryview(argument).cast("B")
            objects.append(_RAM + free)
            self._put(free, struct.pack("<I", _RAM + free + 4) + buffer)
            free += 4 + len(buffer) + -len(buffer) % 4
        self._put(_ARGUMENTS, struct.pack(f"<{len(objects)}i", *objects))
        self._put(0, struct.pack("<3I", _RAM + _RUNTIME, len(objects), _RAM + _ARGUMENTS))
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(b".")
        if not select.select([self._process.stdout], [], [], _PATIENCE_SECONDS)[0]:
            raise ToolError("the Xtensa code does not return")
        if not self._process.stdout.read(1):
            raise ToolError(f"the Xtensa code crashed: {QEMU} ended with {self._process.wait()}")
        for offset, buffer in buffers.items():
            if not buffer.readonly:
                buffer[:] = self._ram[offset : offset + len(buffer)]
        (result,) = struct.unpack_from("<i", self._ram, _RESULT)
        if not result & 1:
            raise ToolError(f"the Xtensa code returned {result:#x}, which is no small integer")
        return result >> 1


def kernel_module(program: tree.Program, function: ViperFunction) -> ModuleType:
    """A module to pass as `kernel=`, where `function` runs the program's code."""
    module = ModuleType("xtensa")
    vars(module).update(program.constants)
    for number, name in enumerate(program.entries):
        setattr(module, name, functools.partial(function, number))
    return module
