"""The click of a piece, on an amplifier fed by I2S."""

import struct

from machine import I2S
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import Pin

_SAMPLE_RATE = const(16_000)
_HALF_WAVE = const(4)  # In samples: 2 kHz.


class I2SSpeaker:
    def __init__(self, sck: "Pin", ws: "Pin", sd: "Pin") -> None:
        self._pins = (sck, ws, sd)
        self._i2s: I2S | None = None
        self._sound = b""
        level = 12_000
        while abs(level) > 200:  # A square wave that dies away like a knock on wood.
            self._sound += struct.pack("<h", level) * _HALF_WAVE
            level = -level * 13 // 16

    def click(self) -> None:
        # The bus stays open between clicks: a converter needs running clocks before it unmutes.
        if self._i2s is None:
            sck, ws, sd = self._pins
            self._i2s = I2S(
                0,
                sck=sck,
                ws=ws,
                sd=sd,
                mode=I2S.TX,
                bits=16,
                format=I2S.MONO,
                rate=_SAMPLE_RATE,
                ibuf=2048,
            )
            self._i2s.write(bytes(1024))
        self._i2s.write(self._sound)

    def rest(self) -> None:
        """Close the bus, whose interrupts would end every sleep."""
        if self._i2s is not None:
            self._i2s.deinit()
            self._i2s = None
