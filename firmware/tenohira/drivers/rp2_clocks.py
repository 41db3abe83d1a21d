"""The clocks of the RP2040 and RP2350, awake and asleep."""

import time

import machine


class RP2Clocks:
    """Make this before any SPI bus: a bus takes its divider from the clock of that moment."""

    def __init__(self, hz: int) -> None:
        self._hz = hz
        self._buses: list[tuple[machine.SPI, int]] = []
        self.restore()

    def keep_speed(self, spi: machine.SPI, baudrate: int) -> None:
        """Have a bus set to this speed again after every sleep."""
        self._buses.append((spi, baudrate))

    def restore(self) -> None:
        # The second argument lifts the 48 MHz peripheral clock, which caps SPI at 24 MHz.
        machine.freq(self._hz, self._hz)  # type: ignore[call-overload]  # The stubs lack it.
        for spi, baudrate in self._buses:
            spi.init(baudrate=baudrate)

    def nap(self, ms: int, stop_clocks: bool) -> None:
        if stop_clocks:
            start = time.ticks_ms()
            machine.lightsleep(ms)  # Without a time, nothing would wake the chip.
            self.restore()  # Waking puts both clocks at the default processor speed.
            ms -= time.ticks_diff(time.ticks_ms(), start)  # A USB host ends the sleep at once.
        if ms > 0:
            time.sleep_ms(ms)
