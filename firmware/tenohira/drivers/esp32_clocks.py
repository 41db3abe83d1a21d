"""The clock of the ESP32, awake and asleep."""

import time

import machine
from micropython import const

_AWAKE_HZ = const(240_000_000)
_ASLEEP_HZ = const(80_000_000)  # Any lower would slow the serial port and SPI too.


class ESP32Clocks:
    def __init__(self) -> None:
        self.restore()

    def restore(self) -> None:
        machine.freq(_AWAKE_HZ)

    def nap(self, ms: int, stop_clocks: bool) -> None:
        """Never stops the clocks: light sleep drops serial input, and mpremote's one Ctrl-C."""
        if machine.freq() != _ASLEEP_HZ:
            machine.freq(_ASLEEP_HZ)
        time.sleep_ms(ms)
