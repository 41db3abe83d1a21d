"""The click of a piece, on an amplifier fed by I2S."""

import struct

from machine import I2S
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import Pin

# At 16 bits, the lowest rate to which a PCM5101A locks without a master clock.
_SAMPLE_RATE = const(32_000)
_HALF_WAVE = const(8)  # In samples: 2 kHz.
_BUFFER_BYTES = const(256)
_LEAD_IN_BYTES = const(2048)  # 32 ms: a converter needs running clocks before it unmutes.
_TAIL_BYTES = const(512)  # Pushes the sound out through the buffer and the DMA.


class I2SSpeaker:
    """The bus runs only within `click`, which takes 40 ms.

    An interrupt feeds it. A flash write masks that, and the DMA would play whatever lies next.
    """

    def __init__(self, sck: "Pin", ws: "Pin", sd: "Pin") -> None:
        self._pins = (sck, ws, sd)
        knock = b""
        level = 12_000
        while abs(level) > 200:  # A square wave that dies away like a knock on wood.
            knock += struct.pack("<h", level) * _HALF_WAVE
            level = -level * 13 // 16
        self._sound = bytes(_LEAD_IN_BYTES) + knock + bytes(_TAIL_BYTES)

    def click(self) -> None:
        sck, ws, sd = self._pins
        i2s = I2S(
            0,
            sck=sck,
            ws=ws,
            sd=sd,
            mode=I2S.TX,
            bits=16,
            format=I2S.MONO,
            rate=_SAMPLE_RATE,
            ibuf=_BUFFER_BYTES,
        )
        try:
            i2s.write(self._sound)
        finally:
            i2s.deinit()

    def rest(self) -> None:
        """Nothing runs between clicks."""
