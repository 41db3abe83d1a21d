"""Runs the kernel that is shipped to a Pico in Unicorn, and counts its cycles."""

import ctypes
import functools
import struct
from types import ModuleType

from unicorn import (
    UC_ARCH_ARM,
    UC_MODE_THUMB,
    UC_PROT_EXEC,
    UC_PROT_READ,
    UC_PROT_WRITE,
    Uc,
    arm_const,
)

from tenohira_tools.bench import CLOCK_HZ as CLOCK_HZ
from tenohira_tools.bench.cycles import CycleCounter
from tenohira_tools.kernel import modules

_MARCH = "armv6m"
_PAGE = 0x1000
_CODE = 0x1000_0000
_RUNTIME = 0x0001_0000  # stands in for the firmware
_RETURN = _RUNTIME + 2
_FUNCTION_OBJECT = _RUNTIME + 4
_RAM = 0x2000_0000
_STACK_SIZE = 8192  # all that MicroPython has on a Pico
_RAM_SIZE = 1 << 20
_UNTOUCHED = 0xA5
_BX_LR = 0x4770


class ShippedKernel(ModuleType):
    """The machine code in the Pico's backend.mpy, as a module to pass as `kernel=`.

    Each call goes in as MicroPython makes it, with its buffers copied in and out. Cycles are
    those of the kernel alone: what MicroPython spends on a call is not among them.
    """

    def __init__(self) -> None:
        super().__init__("shipped")
        program = modules.kernel_program()
        built = modules.kernel_code(_MARCH)
        shipped = modules.kernel_mpy("native", _MARCH, folded=True)
        start = shipped.index(built.code)
        code = shipped[start : start + len(built.code)]
        self.code_bytes = len(code)
        self._symbols = built.symbols

        # Without UC_MODE_MCLASS, this model faults on unaligned access as the chip does.
        self._cpu = Uc(UC_ARCH_ARM, UC_MODE_THUMB)
        self._cpu.ctl_set_cpu_model(arm_const.UC_CPU_ARM_CORTEX_M0)
        self._map_code(_CODE, code)
        self._map_code(_RUNTIME, _runtime())
        memory = (ctypes.c_ubyte * _RAM_SIZE)()
        self._cpu.mem_map_ptr(_RAM, _RAM_SIZE, UC_PROT_READ | UC_PROT_WRITE, memory)
        self._ram = memoryview(memory).cast("B")
        self._ram[:_STACK_SIZE] = bytes([_UNTOUCHED]) * _STACK_SIZE
        self._counter = CycleCounter(self._cpu, _CODE, code)

        vars(self).update(program.constants)
        for number, name in enumerate(program.entries):
            setattr(self, name, functools.partial(self._call, number))

    @property
    def cycles(self) -> int:
        """Spent in all calls so far."""
        return self._counter.total

    @property
    def stack_bytes(self) -> int:
        """The most stack that any call has used."""
        return len(bytes(self._ram[:_STACK_SIZE]).lstrip(bytes([_UNTOUCHED])))

    def profile(self) -> dict[str, int]:
        """Cycles by function, most first. An inlined function counts towards its caller."""
        spent = {
            name: self._counter.spent_in(start, start + size)
            for name, (start, size) in self._symbols.items()
        }
        return {name: spent[name] for name in sorted(spent, key=lambda name: -spent[name])}

    def _map_code(self, address: int, code: bytes) -> None:
        self._cpu.mem_map(address, len(code) + -len(code) % _PAGE, UC_PROT_READ | UC_PROT_EXEC)
        self._cpu.mem_write(address, code)

    def _call(self, *arguments: int | bytearray | memoryview) -> int:
        objects = []
        copies = []
        free = _STACK_SIZE + 4 * len(arguments)
        for argument in arguments:
            if isinstance(argument, int):
                objects.append(2 * argument + 1)
            else:
                outside = memoryview(argument).cast("B")
                inside = self._ram[free : free + len(outside)]
                inside[:] = outside
                copies.append((outside, inside))
                objects.append(_RAM + free)
                free += len(outside) + -len(outside) % 4
        struct.pack_into(f"<{len(objects)}i", self._ram, _STACK_SIZE, *objects)
        for register, value in (
            (arm_const.UC_ARM_REG_R0, _FUNCTION_OBJECT),
            (arm_const.UC_ARM_REG_R1, len(objects)),
            (arm_const.UC_ARM_REG_R2, 0),
            (arm_const.UC_ARM_REG_R3, _RAM + _STACK_SIZE),
            (arm_const.UC_ARM_REG_SP, _RAM + _STACK_SIZE),
            (arm_const.UC_ARM_REG_LR, _RETURN | 1),
        ):
            self._cpu.reg_write(register, value)
        self._cpu.emu_start(_CODE | 1, _RETURN)
        for outside, inside in copies:
            if not outside.readonly:
                outside[:] = inside
        return ctypes.c_int32(self._cpu.reg_read(arm_const.UC_ARM_REG_R0)).value >> 1


def _runtime() -> bytes:
    """What the kernel's entry reads of MicroPython, in the layout of py/objfun.h and py/bc.h.

    Here a buffer's object is its address, so the call that finds a buffer only has to return.
    """
    context, table, constants = (_RUNTIME + offset for offset in (12, 28, 44))
    image = struct.pack("<HH", _BX_LR, _BX_LR)
    image += struct.pack("<II", 0, context)
    image += struct.pack("<4I", 0, 0, 0, constants)
    image += struct.pack("<4I", 0, 0, 0, _RUNTIME | 1)
    return image + struct.pack("<II", 0, table)
