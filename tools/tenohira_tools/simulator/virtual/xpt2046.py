"""The XPT2046 touch controller on a resistive sheet, with the vices of the real pair."""

from .faults import HardwareFault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .stylus import Stylus

_X, _Y, _Z1, _Z2 = 0xD0, 0x90, 0xB0, 0xC0
_FASTEST_HZ = 2_500_000
_FULL_PRESSURE = 1400
_UNSETTLED = 150  # The error of the first conversion on a channel.
_SLIP = 900  # The error of a position at the very edge of contact.
_SPIKE_ODDS = 32


class XPT2046Model:
    def __init__(self, wiring: "dict[str, Any]", stylus: "Stylus") -> None:
        self._wiring = wiring
        self._stylus = stylus
        self._filler: int = wiring.get("filler_bit", 0) << 15
        self._irq_enabled = False  # The worst state that earlier firmware can leave behind.
        self._channel = 0
        self._outgoing = 0  # The two bytes of an answer, as far as they are still to be sent.
        self._noise = 1

    def pen_irq(self) -> int:
        return 0 if self._irq_enabled and self._stylus.firmness() else 1

    def deselect(self) -> None:
        self._outgoing = 0

    def exchange(self, data: bytes, hz: int, mode: int) -> bytearray:
        if hz > _FASTEST_HZ:
            raise HardwareFault("XPT2046: a clock of %d Hz is too fast" % hz)
        if mode != 0:
            raise HardwareFault("XPT2046: SPI mode %d is not understood" % mode)
        firmness, position = self._stylus.firmness(), self._stylus.on_sheet(self._wiring)
        reply = bytearray(len(data))
        outgoing = self._outgoing
        for index, byte in enumerate(data):
            reply[index] = outgoing >> 8
            outgoing = outgoing << 8 & 0xFFFF
            if byte:
                outgoing = self._filler | self._convert(byte, firmness, position) << 3
        self._outgoing = outgoing
        return reply

    def _convert(self, control: int, firmness: int, position: "tuple[int, int]") -> int:
        channel = control & 0xFC
        if channel not in (_X, _Y, _Z1, _Z2):
            raise HardwareFault("XPT2046: 0x%02X is not a 12-bit differential command" % control)
        self._irq_enabled = control & 3 == 0
        error = 0 if channel == self._channel else _UNSETTLED
        self._channel = channel
        noise = self._noise = self._noise * 1021 % 1_048_573
        pressure = _FULL_PRESSURE * firmness // 100

        if not firmness:
            # Z2 floats, and when it falls to 0 the usual formula gives the highest pressure.
            return {_Z1: 0, _Z2: 0 if noise % 16 == 0 else 4095}.get(channel, noise % 4096)
        if channel == _Z1:
            value = pressure // 3
        elif channel == _Z2:
            value = 4095 - pressure * 2 // 3
        else:
            value = position[channel == _Y] + _SLIP * (100 - firmness) ** 2 // 10_000
            if noise // 81 % _SPIKE_ODDS == 0:
                error += noise % 1201 - 600
        return max(0, min(4095, value + error + noise % 9 + noise // 9 % 9 - 8))
