"""A 240x320 RGB565 panel on SPI, through the commands that the ST7789 and ILI9341 share."""

import struct
import time

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import SPI, Pin

_SWRESET = const(b"\x01")
_SLPIN = const(b"\x10")
_SLPOUT = const(b"\x11")
_NORON = const(b"\x13")
_INVOFF = const(b"\x20")
_INVON = const(b"\x21")
_DISPOFF = const(b"\x28")
_DISPON = const(b"\x29")
_CASET = const(b"\x2a")
_RASET = const(b"\x2b")
_RAMWR = const(b"\x2c")
_MADCTL = const(b"\x36")
_COLMOD = const(b"\x3a")

_BGR = const(0x08)
_TURNS = const(b"\x00\x60\xc0\xa0")  # MADCTL's MY, MX and MV for each quarter turn clockwise.

# The chips need 10, 5 and 120 ms, and sleep_ms() can end up to 1 ms early.
_RESET_PULSE_MS = const(11)
_BRIEF_MS = const(6)
_SETTLE_MS = const(125)

_FILL_BYTES = const(960)


class Panel:
    """A chip's subclass names its own registers and how it is mounted."""

    UPRIGHT = 0x00  # MADCTL in portrait, colour order included.
    REGISTERS: "tuple[bytes, ...]" = ()  # Each is a command byte and its data.

    def __init__(
        self, spi: "SPI", cs: "Pin", dc: "Pin", reset: "Pin | None", *, inverted: bool
    ) -> None:
        self._spi = spi
        self._cs = cs
        self._dc = dc
        self._inverted = inverted
        self._madctl = self.UPRIGHT
        self._range = bytearray(4)
        self._asleep = True
        self.width = 240
        self.height = 320

        if reset:
            reset(0)
            time.sleep_ms(_RESET_PULSE_MS)
            reset(1)
        else:
            self._command(_SWRESET)
        time.sleep_ms(_SETTLE_MS)
        self.wake()
        for register in self.REGISTERS:
            self._command(register[:1], register[1:])
        self._command(_COLMOD, b"\x55")
        self._command(_NORON)
        self.set_colours(False, False)

    def blit(
        self, x: int, y: int, w: int, h: int, pixels: "bytes | bytearray | memoryview"
    ) -> None:
        """Copy w * h pixels, high byte first, to a rectangle that lies inside the panel."""
        if w > 0 and h > 0:
            self._open_window(x, y, w, h)
            self._spi.write(pixels)
            self._cs(1)

    def fill(self, x: int, y: int, w: int, h: int, colour: int) -> None:
        if w <= 0 or h <= 0:
            return
        remaining = w * h * 2
        run = memoryview(bytearray(min(remaining, _FILL_BYTES)))
        size = len(run)
        struct.pack_into(">H", run, 0, colour)
        done = 2
        while done < size:  # Doubling takes nine turns of bytecode where a pixel loop takes 480.
            more = min(done, size - done)
            run[done : done + more] = run[:more]
            done += more

        self._open_window(x, y, w, h)
        write = self._spi.write
        for _ in range(remaining // size):
            write(run)
        if remaining % size:
            write(run[: remaining % size])
        self._cs(1)

    def set_rotation(self, quarter_turns: int) -> None:
        """Turn what is drawn from now on clockwise."""
        self.width, self.height = (320, 240) if quarter_turns & 1 else (240, 320)
        self._set_madctl((self.UPRIGHT & ~_BGR ^ _TURNS[quarter_turns]) | (self._madctl & _BGR))

    def set_colours(self, inverted: bool, swapped: bool) -> None:
        """Correct a panel whose inversion, or order of red and blue, is not the usual one."""
        self._command(_INVON if bool(inverted) != self._inverted else _INVOFF)
        order = (self.UPRIGHT ^ (_BGR if swapped else 0)) & _BGR
        self._set_madctl((self._madctl & ~_BGR) | order)

    def sleep(self) -> None:
        """Switch the panel off. It keeps its picture and its registers."""
        if not self._asleep:
            self._command(_DISPOFF)
            time.sleep_ms(_BRIEF_MS)
            self._command(_SLPIN)
            time.sleep_ms(_SETTLE_MS)  # The chip must stay asleep this long.
            self._asleep = True

    def wake(self) -> None:
        if self._asleep:
            self._command(_SLPOUT)
            time.sleep_ms(_SETTLE_MS)  # With less, cold chips have lost the next commands.
            self._command(_DISPON)
            self._asleep = False

    def _set_madctl(self, value: int) -> None:
        self._madctl = value
        self._command(_MADCTL, bytes((value,)))

    def _command(self, command: bytes, data: bytes = b"") -> None:
        self._dc(0)
        self._cs(0)
        self._spi.write(command)
        if data:
            self._dc(1)
            self._spi.write(data)
        self._cs(1)

    def _open_window(self, x: int, y: int, w: int, h: int) -> None:
        """Leave the chip selected and waiting for pixels. Unrolled: every drawing comes by."""
        write, dc, span = self._spi.write, self._dc, self._range
        dc(0)
        self._cs(0)
        write(_CASET)
        dc(1)
        struct.pack_into(">HH", span, 0, x, x + w - 1)
        write(span)
        dc(0)
        write(_RASET)
        dc(1)
        struct.pack_into(">HH", span, 0, y, y + h - 1)
        write(span)
        dc(0)
        write(_RAMWR)
        dc(1)
