"""A power key, and the latch that keeps the battery connected after it is let go."""

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import Pin


class PowerKey:
    def __init__(self, key: "Pin", hold: "Pin") -> None:
        self._key = key
        self._hold = hold
        self.stay_on()

    def pressed(self) -> bool:
        """Whether the key is down. The press that switched on, woke or switched off is not."""
        if self._key():
            self._was_released = True
            return False
        return self._was_released

    def stay_on(self) -> None:
        self._hold(1)
        self._was_released = bool(self._key())

    def power_off(self) -> None:
        """Open the latch. This returns if USB, or a finger on the key, still feeds the board."""
        self._hold(0)
        self._was_released = False
        time.sleep_ms(100)
