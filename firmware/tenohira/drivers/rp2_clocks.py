"""The clocks of the RP2040 and RP2350, awake and asleep."""

import sys
import time

import machine
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_USB_HZ = const(48_000_000)
_RATED_HZ = const(133_000_000)  # for the RP2040 at 1.10 V
_VREG = 0x40064000  # on the RP2040 only
_AT_1_10_V = const(0xB1)
_AT_1_15_V = const(0xC1)
_SETTLING_US = const(1000)


def _raise_voltage() -> None:
    machine.mem32[_VREG] = _AT_1_15_V
    time.sleep_us(_SETTLING_US)


class RP2Clocks:
    """Make this before any SPI bus: a bus takes its divider from the clock of that moment."""

    def __init__(self, hz: int, fast_hz: int = 0) -> None:
        """`fast_hz` is for an RP2040 with no I2C or I2S, whose rates follow the processor's."""
        self._hz = hz
        self.fast_hz = fast_hz
        self.is_fast = False
        self.may_change: Callable[[], bool] = lambda: True  # see SecondCore.allows_new_clock
        self._buses: list[tuple[machine.SPI, int]] = []
        if hz > _RATED_HZ and "RP2040" in sys.implementation._machine:
            _raise_voltage()
        # The second argument lifts the 48 MHz peripheral clock, which caps SPI at 24 MHz.
        machine.freq(hz, hz)  # type: ignore[call-overload]  # The stubs lack it.
        self.restore()

    def keep_speed(self, spi: machine.SPI, baudrate: int) -> None:
        """Have a bus set to this speed again after every change of clock."""
        self._buses.append((spi, baudrate))

    def restore(self) -> None:
        self.set_fast(False)

    def set_fast(self, fast: bool) -> None:
        """The regulator goes up before the clock, and down after it."""
        self.is_fast = True  # until the end, so that after a Ctrl-C it is all done again
        if fast:
            _raise_voltage()
        hz = self.fast_hz if fast else self._hz
        if machine.freq() != hz:
            if not self.may_change():
                return
            # The buses are not sped up with it. They run from 48 MHz, and SPI at 24 at most.
            machine.freq(hz, _USB_HZ if fast else hz)  # type: ignore[call-overload]
        if self.fast_hz and not fast:
            machine.mem32[_VREG] = _AT_1_10_V
        for spi, baudrate in self._buses:
            spi.init(baudrate=baudrate)
        self.is_fast = fast

    def nap(self, ms: int, stop_clocks: bool) -> None:
        if stop_clocks:
            start = time.ticks_ms()
            machine.lightsleep(ms)  # Without a time, nothing would wake the chip.
            self.restore()  # Waking puts both clocks at the default processor speed.
            ms -= time.ticks_diff(time.ticks_ms(), start)  # A USB host ends the sleep at once.
        if ms > 0:
            time.sleep_ms(ms)
