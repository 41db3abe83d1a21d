"""The ST7789 and ILI9341 display controllers, and the glass that they drive."""

from array import array

from .faults import HardwareFault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .clock import Clock

WIDTH = 240
HEIGHT = 320

_MY, _MX, _MV, _BGR = 0x80, 0x40, 0x20, 0x08
_PIXELS = 0x2C

# The number of data bytes that each command takes.
_COMMON = {0x01: 0, 0x10: 0, 0x11: 0, 0x13: 0, 0x20: 0, 0x21: 0, 0x28: 0, 0x29: 0}
_COMMON.update({0x2A: 4, 0x2B: 4, _PIXELS: 0, 0x36: 1, 0x3A: 1})
_OWN = {
    "ST7789": {0xC0: 1},
    "ILI9341": {0xC0: 1, 0xC1: 1, 0xC5: 2, 0xC7: 1, 0xB1: 2, 0xB6: 3, 0x26: 1},
}
_FASTEST_HZ = {"ST7789": 62_500_000, "ILI9341": 40_000_000}
_MODES = {"ST7789": (0, 3), "ILI9341": (0,)}


class PanelModel:
    """Memory is kept in the order in which it is addressed, so that a row is one slice copy."""

    def __init__(self, wiring: "dict[str, Any]", clock: "Clock") -> None:
        self.chip: str = wiring["chip"]
        self.pixels_written = 0
        self.changes = 0
        self._upright: int = wiring["upright"]
        self._needs_inversion: bool = wiring["needs_inversion"]
        self._clock = clock
        self._lengths = dict(_COMMON)
        self._lengths.update(_OWN[self.chip])
        # Memory powers up as noise, which shows wherever the firmware forgets to draw.
        self._memory = bytearray(b"\xf8\x1f\x07\xe0\x00\x1f" * (WIDTH * HEIGHT // 3))
        self._turn = 0
        self._reset_since: int | None = None
        self._was_reset = False
        self._busy_until = self._asleep_until = 0
        self._busy_with = ""
        self._restore_defaults()

    def set_reset(self, level: int) -> None:
        now = self._clock.now_us
        if not level:
            self._reset_since = now
        elif self._reset_since is not None:
            if now - self._reset_since < 10_000:
                raise self._fault("the reset pulse was shorter than 10 ms")
            self._reset_since = None
            self._reset()

    def receive(self, is_data: int, data: bytes, hz: int, mode: int) -> None:
        if hz > _FASTEST_HZ[self.chip]:
            raise self._fault("a clock of %d Hz is too fast" % hz)
        if mode not in _MODES[self.chip]:
            raise self._fault("SPI mode %d is not understood" % mode)
        if not is_data:
            for command in data:
                self._begin(command)
        elif self._command == _PIXELS:
            self._write_pixels(data)
        else:
            self._arguments += data
            if self._command is None or len(self._arguments) > self._lengths[self._command]:
                raise self._fault("data came that no command asked for")
            if len(self._arguments) == self._lengths[self._command]:
                self._set_register(self._command, self._arguments)

    def to_glass(self, x: int, y: int) -> "tuple[int, int]":
        """Where the pixel that is now addressed as (x, y) lies on the upright panel."""
        if self._turn & _MV:
            x, y = y, x
        return WIDTH - 1 - x if self._turn & _MX else x, HEIGHT - 1 - y if self._turn & _MY else y

    def picture(self) -> bytes:
        """What the eye sees on the upright panel: RGB565, high byte first."""
        if self.asleep or not self._display_on:
            return bytes(WIDTH * HEIGHT * 2)
        picture = self._upright_memory()
        if (self._madctl ^ self._upright) & _BGR != self._toggles >> 2 & _BGR:
            for at in range(0, len(picture), 2):
                high, low = picture[at], picture[at + 1]
                picture[at] = (low & 0x1F) << 3 | high & 0x07
                picture[at + 1] = low & 0xE0 | high >> 3
        if (self._inversion != bool(self._toggles & 0x10)) != self._needs_inversion:
            return bytes(byte ^ 0xFF for byte in picture)
        return bytes(picture)

    def _fault(self, problem: str) -> HardwareFault:
        return HardwareFault("%s: %s" % (self.chip, problem))

    def _restore_defaults(self) -> None:
        self.asleep = True
        self._display_on = self._inversion = self._is_rgb565 = False
        self._madctl = 0
        self._toggles = 0  # The ST7789's register 0xC0, as it differs from its reset value.
        self._command: int | None = None
        self._arguments = b""
        self._columns = (0, WIDTH - 1)
        self._rows = (0, HEIGHT - 1)
        self._readdress()

    def _reset(self) -> None:
        self._was_reset = True
        self._asleep_until = 0
        self._restore_defaults()
        self._pause(120, "a reset")

    def _pause(self, ms: int, reason: str) -> None:
        self._busy_until = self._clock.now_us + ms * 1000
        self._busy_with = "%d ms that must follow %s" % (ms, reason)

    def _begin(self, command: int) -> None:
        if self._clock.now_us < self._busy_until:
            raise self._fault("command 0x%02X came within the %s" % (command, self._busy_with))
        if self._reset_since is not None:
            raise self._fault("command 0x%02X came while the reset pin was low" % command)
        if not self._was_reset and command != 0x01:
            raise self._fault("command 0x%02X came before any reset" % command)
        if command not in self._lengths:
            raise self._fault("0x%02X is not a command of this chip" % command)
        if self._command is not None and len(self._arguments) < self._lengths[self._command]:
            raise self._fault("command 0x%02X did not get all its data" % self._command)
        self._command = command
        self._arguments = b""
        if command == _PIXELS:
            self._open_window()
        elif not self._lengths[command]:
            self._switch(command)

    def _switch(self, command: int) -> None:
        self.changes += 1
        if command == 0x01:
            self._reset()
        elif command == 0x10:
            self.asleep = True
            self._asleep_until = self._clock.now_us + 120_000
            self._pause(5, "sleep in")
        elif command == 0x11:
            if self._clock.now_us < self._asleep_until:
                raise self._fault("it was woken within 120 ms of going to sleep")
            self.asleep = False
            self._pause(120, "sleep out")
        elif command in (0x20, 0x21):
            self._inversion = command == 0x21
        elif command == 0x28:
            self._display_on = False
            self._pause(5, "display off")
        elif command == 0x29:
            self._display_on = True

    def _set_register(self, command: int, data: bytes) -> None:
        if command == 0x2A:
            self._columns = (data[0] << 8 | data[1], data[2] << 8 | data[3])
        elif command == 0x2B:
            self._rows = (data[0] << 8 | data[1], data[2] << 8 | data[3])
        elif command == 0x3A:
            self._is_rgb565 = data[0] == 0x55
        elif command == 0x36:
            self._madctl = data[0]
            self._readdress()
        elif command == 0xC0 and self.chip == "ST7789":
            self._toggles = data[0] ^ 0x2C
            self._readdress()

    def _open_window(self) -> None:
        if not self._is_rgb565:
            raise self._fault("pixels came before 16-bit colour was chosen")
        width, height = (HEIGHT, WIDTH) if self._turn & _MV else (WIDTH, HEIGHT)
        (left, right), (top, bottom) = self._columns, self._rows
        if not (left <= right < width and top <= bottom < height):
            window = (left, top, right, bottom)
            raise self._fault("the window (%d, %d) to (%d, %d) is not on the panel" % window)
        self._stride = width * 2
        self._start = top * self._stride + left * 2
        self._row_bytes = (right - left + 1) * 2
        self._window_bytes = self._row_bytes * (bottom - top + 1)
        self._cursor = 0

    def _write_pixels(self, data: bytes) -> None:
        size, cursor, row_bytes = len(data), self._cursor, self._row_bytes
        if cursor + size > self._window_bytes:
            raise self._fault("more pixels came than the window holds")
        self._cursor += size
        self.pixels_written += self._cursor // 2 - cursor // 2
        self.changes += 1
        at = self._start + cursor // row_bytes * self._stride + cursor % row_bytes
        gap = self._stride - row_bytes
        piece = row_bytes - cursor % row_bytes if gap else size
        memory, done = self._memory, 0
        while done + piece < size:
            memory[at : at + piece] = data[done : done + piece]
            at += piece + gap
            done += piece
            piece = row_bytes
        memory[at : at + size - done] = data[done:]

    def _readdress(self) -> None:
        """Follow a change of orientation. The picture on the glass stays where it is."""
        self.changes += 1
        turn = (self._madctl ^ self._upright ^ (self._toggles << 3 & _MX)) & (_MY | _MX | _MV)
        if turn == self._turn or not self.pixels_written:
            self._turn = turn
            return
        glass = array("H", self._upright_memory())
        self._turn = turn
        self._memory = bytearray(array("H", [glass[at] for at in self._glass_order()]))

    def _upright_memory(self) -> bytearray:
        if not self._turn:
            return bytearray(self._memory)
        glass = array("H", self._memory)
        for at, pixel in zip(self._glass_order(), array("H", self._memory)):
            glass[at] = pixel
        return bytearray(glass)

    def _glass_order(self) -> "Iterator[int]":
        """The place on the glass of each pixel in memory."""
        width, height = (HEIGHT, WIDTH) if self._turn & _MV else (WIDTH, HEIGHT)
        for row in range(height):
            (x, y), (next_x, next_y) = self.to_glass(0, row), self.to_glass(1, row)
            first, step = y * WIDTH + x, (next_y - y) * WIDTH + next_x - x
            yield from range(first, first + step * width, step)
