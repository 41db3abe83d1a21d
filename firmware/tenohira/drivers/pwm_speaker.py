"""The click of a piece, on an amplifier fed by PWM."""

import time

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import PWM

_CLICK_MS = const(5)


class PWMSpeaker:
    def __init__(self, pwm: "PWM") -> None:
        self._pwm = pwm

    def click(self) -> None:
        self._pwm.duty_u16(32768)
        try:
            time.sleep_ms(_CLICK_MS)
        finally:
            self.rest()  # Also on Ctrl-C, or the tone would go on.

    def rest(self) -> None:
        self._pwm.duty_u16(0)
