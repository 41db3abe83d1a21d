"""The core's supply on the RP2040 and RP2350, and the fastest clock that it is rated for."""

from .faults import HardwareFault

VREG = 0x40064000  # on the RP2040, the first register of VREG_AND_CHIP_RESET

_AT_RESET = 0xB1  # enabled, at 1.10 V
_RAISED_MV = 1150
_SETTLING_US = 1000  # as long as the Pico SDK waits
_RATED_HZ = {"RP2040": 133_000_000, "RP2350": 150_000_000}
_RAISED_HZ = 200_000_000


class Regulator:
    def __init__(self, chip: str) -> None:
        self._chip = chip
        self._hz = self._settled_us = 0
        self.register = _AT_RESET

    @property
    def millivolts(self) -> int:
        return 550 + 50 * max((self.register >> 4) & 15, 5)

    def write(self, value: int, now_us: int) -> None:
        if self._chip != "RP2040":
            raise HardwareFault("%s: 0x%08X is not its regulator" % (self._chip, VREG))
        was_raised = self.millivolts >= _RAISED_MV
        self.register = value & 0xF3
        if value & 3 != 1:
            raise HardwareFault("RP2040: the core's regulator was switched off")
        if self.millivolts not in (1100, _RAISED_MV):
            raise HardwareFault("RP2040: the core is not rated for %d mV" % self.millivolts)
        if not was_raised:
            self._settled_us = now_us + _SETTLING_US
        self.run_at(self._hz, now_us)

    def run_at(self, hz: int, now_us: int) -> None:
        self._hz = hz
        raised = self.millivolts >= _RAISED_MV
        if hz > (_RAISED_HZ if raised else _RATED_HZ[self._chip]):
            problem = "is beyond its rating at %d mV" % self.millivolts
        elif hz > _RATED_HZ[self._chip] and now_us < self._settled_us:
            problem = "came before the regulator had settled"
        else:
            return
        raise HardwareFault("%s: a clock of %d MHz %s" % (self._chip, hz // 1_000_000, problem))
