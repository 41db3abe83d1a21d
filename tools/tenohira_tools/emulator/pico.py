"""One emulated Pico or Pico 2, from power on: its clock, its USB console and its board."""

import os
import struct
from base64 import b64decode
from collections.abc import Callable
from pathlib import Path

from tenohira_tools.boards import DEFAULT_BOARD, load_board
from tenohira_tools.emulator.link import Link
from tenohira_tools.emulator.wires import Wires, encode
from tenohira_tools.errors import ToolError
from tenohira_tools.flash import uf2

IMAGE_VARIABLE = "TENOHIRA_PICO_IMAGE"
IMAGE_VARIABLES = {"RP2040": IMAGE_VARIABLE, "RP2350": "TENOHIRA_PICO2_IMAGE"}

_FLASH = 0x10000000
_FLASH_END = {"RP2040": 0x10200000, "RP2350": 0x10400000}  # The file system ends here.
_STACK = {"RP2040": range(0x20040000, 0x20042000), "RP2350": range(0x2007F000, 0x20082000)}
_LONGEST_STEP_US = 50_000


def stock_image(board: str = DEFAULT_BOARD) -> Path:
    spec = load_board(board)
    variable = IMAGE_VARIABLES.get(spec.chip)
    if not variable:
        raise ToolError(
            f"the emulator runs the RP2040 and the RP2350, which {board} does not have"
        )
    named = os.environ.get(variable)
    if not (named and Path(named).is_file()):
        raise ToolError(f"set {variable} to MicroPython's {spec.image} .uf2 file")
    uf2.check_image(named, Path(named).read_bytes(), spec.chip)
    return Path(named)


def _program_in(image: bytes, size: int) -> bytes:
    """The start of the flash as a UF2 file fills it. Blocks past `size` are only markers."""
    program = bytearray()
    for block in range(0, len(image), uf2.BLOCK_BYTES):
        address, count = struct.unpack_from("<2I", image, block + 12)
        if (start := address - _FLASH) < size:
            program = program.ljust(start, b"\xff")
            program[start : start + count] = image[block + 32 : block + 32 + count]
    return bytes(program)


class Pico:
    """Time passes only inside `step`, `run` and `run_until`."""

    def __init__(
        self,
        file_system: bytes | None = None,
        board: str = DEFAULT_BOARD,
        program: bytes | None = None,
    ) -> None:
        """`program` is machine code for the start of the flash, in place of MicroPython."""
        spec = load_board(board)
        program = program or _program_in(stock_image(board).read_bytes(), spec.flash_bytes)
        self._wires = Wires(spec.wiring)
        self.circuit = self._wires.circuit
        self.console = self._wires.console
        """All that the board has printed and nobody has taken."""
        self.busy_us = 0
        """The part of `now_us` in which either core was awake."""
        self.polled_us = 0
        """When the firmware last looked for the stylus."""
        self.asleep = False
        """Whether the first core is waiting for an interrupt."""
        self.between_steps: Callable[[], None] = lambda: None
        self.pause_at_busy_us = 0
        """A step ends as `busy_us` reaches this."""
        self._to_send = bytearray()
        self._stack = _STACK[spec.chip]
        self._files = range(_FLASH_END[spec.chip] - spec.flash_bytes, _FLASH_END[spec.chip])
        self._link = Link(spec.chip, self._wires)
        self._link.call("write", _FLASH, encode(program))
        self._link.call("write", self._files.start, encode(file_system or b""))

    @property
    def now_us(self) -> int:
        return self._wires.now_us

    @property
    def painted_us(self) -> int:
        """When the last pixel reached the panel."""
        return self._wires.painted_us

    @property
    def cpu_hz(self) -> int:
        return self._wires.cpu_hz

    @property
    def core_millivolts(self) -> int:
        return self._wires.regulator.millivolts

    @property
    def core1_starts(self) -> int:
        return int(self._link.call("core1_resets"))

    def core1_running(self) -> bool:
        return bool(self._link.call("core1_running"))

    def unused_stack(self) -> int:
        """The bytes at its far end that were never written. The emulator's RAM starts as zeros."""
        stack = self._read(self._stack)
        return len(stack) - len(stack.lstrip(b"\0"))

    def wipe_stack(self, most: int = 1 << 16) -> None:
        """Make this many bytes count as unused again, but none that is in use now."""
        free = self._link.call("stack_pointer") - self._stack.start
        self._link.call("write", self._stack.start, encode(bytes(max(min(most, free), 0))))

    def file_system(self) -> bytes:
        return self._read(self._files)

    def set_pin(self, number: int, level: int) -> None:
        self._link.call("set_pin", number, bool(level))

    def send(self, data: bytes) -> None:
        """Type on the USB console."""
        self._to_send += data

    def step(self) -> None:
        """Run until the firmware polls the stylus, prints or sets its light, or for 50 ms."""
        self._advance(self.now_us + _LONGEST_STEP_US, until_news=True)

    def run(self, ms: float) -> None:
        end = self.now_us + round(ms * 1000)  # `now_us` never reaches a fraction
        while self.now_us < end:
            self._advance(end, until_news=False)

    def run_until(
        self, condition: Callable[[], object], what: str, limit_ms: int = 20_000
    ) -> None:
        end = self.now_us + limit_ms * 1000
        while not condition():
            if self.now_us > end:
                printed = self.console[-600:].decode(errors="replace")
                raise ToolError(f"the emulated Pico did not {what} in {limit_ms} ms: {printed!r}")
            self.step()

    def _advance(self, end_us: float, *, until_news: bool) -> None:
        self.between_steps()
        end_us = min(end_us, self._wires.levels_hold_until_us())
        work_left_us = self.pause_at_busy_us - self.busy_us
        busy_end_us = self.busy_us + (work_left_us if work_left_us > 0 else _LONGEST_STEP_US)
        typed, self._to_send = encode(self._to_send), bytearray()
        *nanos, self.asleep = self._link.call(
            "run", end_us * 1000, busy_end_us * 1000, until_news, typed, self._wires.adc_readings()
        )
        self._wires.now_us, self.busy_us, self.polled_us = (int(each // 1000) for each in nanos)

    def _read(self, addresses: range) -> bytes:
        return b64decode(self._link.call("read", addresses.start, len(addresses)))
