"""One lithium cell, measured through a divider on an ADC pin."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import ADC

_REFERENCE_MV = const(3300)
_SAMPLES = const(8)
_NO_CELL_MV = const(2500)  # Below this the pin is not on a cell, as on a Pico W.
_USB_MV = const(4350)  # No cell reaches this.
_LOW_MV = const(3600)  # About a sixth of the charge is left.
_SCHOTTKY_MV = const(300)  # What a diode takes at a board's current.
_CURVE_MV = (3400, 3680, 3790, 3950, 4150)  # A typical cell at 0, 25, 50, 75 and 100 percent.


class Battery:
    """`drop_mv` is lost between the cell and the divider. None means a part that is not known."""

    def __init__(self, adc: "ADC", divider: int, drop_mv: "int | None" = 0) -> None:
        self._adc = adc
        self._divider = divider
        self._drop_mv = drop_mv

    def millivolts(self) -> int:
        total = 0
        for _ in range(_SAMPLES):
            total += self._adc.read_u16() >> 4
        return total * _REFERENCE_MV * self._divider // (4095 * _SAMPLES)

    def in_use(self) -> bool:
        return _NO_CELL_MV <= self.millivolts() <= _USB_MV

    def percent(self) -> "int | None":
        """A rough charge. None without a cell, or with an unknown drop, which can hide half."""
        if self._drop_mv is None or not self.in_use():
            return None
        millivolts = self.millivolts() + self._drop_mv
        for quarter in range(4):
            low, high = _CURVE_MV[quarter], _CURVE_MV[quarter + 1]
            if millivolts < high:
                return max(0, 25 * quarter + 25 * (millivolts - low) // (high - low))
        return 100

    def is_empty(self) -> bool:
        """Whether it is time to save and switch off, while flash can still be written."""
        return self.is_low(_CURVE_MV[0])

    def is_low(self, cell_mv: int = _LOW_MV) -> bool:
        drop_mv = _SCHOTTKY_MV if self._drop_mv is None else self._drop_mv
        return _NO_CELL_MV <= self.millivolts() < cell_mv - drop_mv
