"""Counts the Cortex-M0+ cycles of Thumb code that runs in Unicorn.

Timings are those of the Cortex-M0+ manual for memory without wait states and the one-cycle
multiplier, as in an RP2040 running from RAM. Unicorn calls a hook for every basic block. A hook
in Python would take nearly all the time, so this one is compiled by LLVM.
"""

import ctypes
import functools

import llvmlite.binding as llvm
import numpy as np
from unicorn import UC_HOOK_BLOCK, Uc, UcError
from unicorn.unicorn_py3.unicorn import uclib

# The ledger is a header row and then a row for each halfword of code, three numbers to a row.
# Header: address of the code, halfword where the last block ended, total cycles.
# Row: cycles of all code before it, 1 if a conditional branch ends here, cycles spent from here.
_HOOK = """
%Row = type { i64, i64, i64 }
define void @on_block(ptr %unicorn, i64 %address, i32 %size, ptr %ledger) {
  %last_end_at = getelementptr %Row, ptr %ledger, i64 0, i32 1
  %total_at = getelementptr %Row, ptr %ledger, i64 0, i32 2
  %rows = getelementptr %Row, ptr %ledger, i64 1
  %base = load i64, ptr %ledger
  %offset = sub i64 %address, %base
  %start = lshr i64 %offset, 1
  %bytes = zext i32 %size to i64
  %halfwords = lshr i64 %bytes, 1
  %end = add i64 %start, %halfwords

  %start_row = getelementptr %Row, ptr %rows, i64 %start
  %end_row = getelementptr %Row, ptr %rows, i64 %end
  %before = load i64, ptr %start_row
  %after = load i64, ptr %end_row
  %block = sub i64 %after, %before

  %last_end = load i64, ptr %last_end_at
  %conditional_at = getelementptr %Row, ptr %rows, i64 %last_end, i32 1
  %conditional = load i64, ptr %conditional_at
  %jumped = icmp ne i64 %start, %last_end
  %refill = select i1 %jumped, i64 %conditional, i64 0
  %cycles = add i64 %block, %refill
  store i64 %end, ptr %last_end_at

  %spent_at = getelementptr %Row, ptr %rows, i64 %start, i32 2
  %spent = load i64, ptr %spent_at
  %new_spent = add i64 %spent, %cycles
  store i64 %new_spent, ptr %spent_at
  %total = load i64, ptr %total_at
  %new_total = add i64 %total, %cycles
  store i64 %new_total, ptr %total_at
  ret void
}
"""


def instruction_cycles(halfword: int) -> int:
    """The cost of one halfword of ARMv6-M code. A conditional branch counts as not taken."""
    registers = (halfword & 0xFF).bit_count()
    if halfword >= 0xF800:  # second half of a BL within 4 MB
        return 0
    if halfword >= 0xF000:  # BL
        return 3
    if halfword >= 0xE000:  # B
        return 2
    if 0xC000 <= halfword < 0xD000:  # LDM, STM
        return 1 + registers
    if halfword & 0xFE00 == 0xB400:  # PUSH
        return 1 + registers + (halfword >> 8 & 1)
    if halfword & 0xFE00 == 0xBC00:  # POP, which may return
        return 1 + registers + 2 * (halfword >> 8 & 1)
    if 0x4700 <= halfword < 0xA000:  # BX, BLX, and every single load and store
        return 2
    if halfword & 0xFD87 == 0x4487:  # ADD or MOV to the program counter
        return 2
    return 1


@functools.cache
def _compiled_hook() -> llvm.ExecutionEngine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_default_triple().create_target_machine()
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(_HOOK), machine)
    engine.finalize_object()
    return engine


class CycleCounter:
    """Counts the cycles spent in `code`, which lies at `address` in the emulator's memory."""

    def __init__(self, emulator: Uc, address: int, code: bytes) -> None:
        halfwords = np.frombuffer(code, "<u2", len(code) // 2)
        self._ledger = np.zeros((len(halfwords) + 2, 3), np.int64)
        self._ledger[0, 0] = address
        self._ledger[2:, 0] = np.cumsum([instruction_cycles(int(h)) for h in halfwords])
        self._ledger[2:, 1] = (halfwords >= 0xD000) & (halfwords < 0xDE00)
        # The Python binding wraps every hook in a Python function, so go to the C library.
        status = uclib.uc_hook_add(
            emulator._uch,
            ctypes.byref(ctypes.c_size_t()),
            UC_HOOK_BLOCK,
            _compiled_hook().get_function_address("on_block"),
            self._ledger.ctypes.data,
            address,
            address + 2 * len(halfwords) - 1,
        )
        if status:
            raise UcError(status)

    @property
    def total(self) -> int:
        return int(self._ledger[0, 2])

    def spent_in(self, start: int, end: int) -> int:
        """Cycles so far between two byte offsets in the code."""
        return int(self._ledger[1 + start // 2 : 1 + end // 2, 2].sum())
