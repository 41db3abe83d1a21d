"""The XPT2046 resistive touch controller, with its noise and its false last samples removed."""

import struct
import time

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import SPI, Pin

BAUDRATE = const(1_000_000)  # The chip's limit is 2.5 MHz; slower lets the sheet settle.

# A conversion is a control byte and two bytes in which the answer comes. The power-down bits are
# always 00, which keeps PENIRQ working.
_X = b"\xd0\0\0"
_Y = b"\x90\0\0"
_Z1 = b"\xb0\0\0"
_Z2 = b"\xc0\0\0"
_PRESSURE = _Z1 * 2 + _Z2 * 2
_BURST = _PRESSURE + _X * 6 + _Y * 6 + _PRESSURE
# The first conversion of each channel has not settled, and is skipped.
_REPLY = const(">4xH4xH4xHxHxHxHxH4xHxHxHxHxH4xH4xH")

_PRESS = const(400)
_RELEASE = const(250)
_AGREEMENT = const(40)  # In counts; a pixel is 11 to 15.
_LANDING_MS = const(2)
_LANDING_TRIES = const(4)


class XPT2046:
    def __init__(
        self,
        spi: "SPI",
        cs: "Pin",
        irq: "Pin",
        default_calibration: "tuple[bool, int, int, int, int]",
        shared_baudrate: int = 0,
    ) -> None:
        """On a bus shared with the display, shared_baudrate is the speed to hand it back at."""
        self.default_calibration = default_calibration
        self._spi = spi
        self._cs = cs
        self._irq = irq
        self._shared_baudrate = shared_baudrate
        self._reply = bytearray(len(_BURST))
        self._position: tuple[int, int] | None = None
        self._pressure = 0
        self._crest = 0  # where the pressure began to fall: quick polls see only small steps
        self._sample()  # Earlier firmware may have left PENIRQ switched off.

    def read(self) -> "tuple[int, int] | None":
        """The stylus's raw position, or None while it is up."""
        if self._irq():
            self._position = None
        elif self._position is None:
            self._land()
        else:
            pressure, position = self._sample()
            if pressure >= self._pressure:
                self._crest = pressure
            if pressure < _RELEASE:
                self._position = None
            elif position and pressure >= _PRESS and pressure * 8 >= self._crest * 7:
                # Positions go astray while the pressure falls, so the last firm one stands.
                self._position = position
            self._pressure = pressure
        return self._position

    def _land(self) -> None:
        """Believe a new contact once two samples a moment apart agree."""
        before = None
        for _ in range(_LANDING_TRIES):
            self._pressure, now = self._sample()
            if self._pressure < _PRESS:
                return
            if before and now and abs(now[0] - before[0]) + abs(now[1] - before[1]) <= _AGREEMENT:
                self._position, self._crest = now, self._pressure
                return
            before = now
            time.sleep_us(_LANDING_MS * 1000)

    def _sample(self) -> "tuple[int, tuple[int, int] | None]":
        """The lower of the pressures before and after the position, and the position if steady."""
        if self._shared_baudrate:
            self._spi.init(baudrate=BAUDRATE)
        self._cs(0)
        self._spi.write_readinto(_BURST, self._reply)
        self._cs(1)
        if self._shared_baudrate:
            self._spi.init(baudrate=self._shared_baudrate)

        # The mask drops the filler bit, which a Pico 2 reads as 1.
        values = [word >> 3 & 0xFFF for word in struct.unpack(_REPLY, self._reply)]
        if not (values[0] and values[12]):
            return 0, None  # With Z1 at 0 nothing touches, whatever the formula says.
        pressure = 4095 + min(values[0] - values[1], values[12] - values[13])
        x, y = _steady(values[2:7]), _steady(values[7:12])
        return pressure, None if x < 0 or y < 0 else (x, y)


def _steady(samples: "list[int]") -> int:
    """The median of five if any three of them agree, else -1."""
    a, b, c, d, e = sorted(samples)
    return c if d - b <= _AGREEMENT or c - a <= _AGREEMENT or e - c <= _AGREEMENT else -1
