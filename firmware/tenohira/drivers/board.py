"""A board as the shell sees it: its devices, its backlight and its ways to save power."""

import time

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import PWM

    from tenohira.drivers.battery import Battery
    from tenohira.drivers.cst328 import CST328
    from tenohira.drivers.esp32_clocks import ESP32Clocks
    from tenohira.drivers.i2s_speaker import I2SSpeaker
    from tenohira.drivers.panel import Panel
    from tenohira.drivers.power_key import PowerKey
    from tenohira.drivers.pwm_speaker import PWMSpeaker
    from tenohira.drivers.rp2_clocks import RP2Clocks
    from tenohira.drivers.second_core import SecondCore
    from tenohira.drivers.xpt2046 import XPT2046

# Shorter than the quickest tap. Polling is used because pen interrupts are unreliable: the
# XPT2046's fires during its own conversions, and the CST328's is a pulse of disputed polarity.
_NAP_MS = const(30)


class Board:
    def __init__(
        self,
        name: str,
        buffer_sizes: "tuple[int, int, int]",
        *,
        clocks: "RP2Clocks | ESP32Clocks",
        display: "Panel",
        backlight: "PWM",
        touch: "XPT2046 | CST328",
        battery: "Battery | None" = None,
        power_key: "PowerKey | None" = None,
        speaker: "PWMSpeaker | I2SSpeaker | None" = None,
        strip_pixels: int = 3_120,  # half a row of shogi squares
        second_core: "SecondCore | None" = None,
    ) -> None:
        self.name = name
        self.buffer_sizes = buffer_sizes
        self.display = display
        self.touch = touch
        self.battery = battery
        self.power_key = power_key
        self.speaker = speaker
        self.strip_pixels = strip_pixels
        self.second_core = second_core
        self.clocks = clocks
        self._backlight = backlight

    def set_brightness(self, percent: int) -> None:
        # The eye is keener in the dark, so equal steps take a growing share of the duty.
        self._backlight.duty_u16(percent * (percent + 20) * 65535 // 12000)

    def idle(self, ms: int) -> None:
        """Halt the processor between interrupts. Everything stays on, and Ctrl-C works."""
        time.sleep_ms(ms)

    def sleep_until_touch(self, timeout_ms: int = 1000) -> bool:
        """Sleep in the dark. True if the stylus or the key ended it, False if the timeout did."""
        self.set_brightness(0)  # A stopped PWM would freeze at whichever level it had.
        if self.speaker:
            self.speaker.rest()
        # Stopped clocks save a cell, but hide the board from a PC and make power banks cut out.
        on_battery = self.battery is not None and self.battery.in_use()
        start = time.ticks_ms()
        try:
            while not (self.touch.read() or (self.power_key and self.power_key.pressed())):
                if time.ticks_diff(time.ticks_ms(), start) >= timeout_ms:
                    return False
                self.clocks.nap(_NAP_MS, on_battery)
        finally:
            self.clocks.restore()
        if self.power_key:
            self.power_key.stay_on()
        return True
