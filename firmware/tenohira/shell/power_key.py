"""The power key: a short press sleeps, and a long one switches off."""

import time

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tenohira.shell.power import Power

_LONG_PRESS_MS = const(1_200)


class KeyWatcher:
    """`spent` marks a press that has done its work, such as the one that woke the board."""

    def __init__(self, pressed: "Callable[[], bool]", power: "Power") -> None:
        self._pressed = pressed
        self._power = power
        self._since: int | None = None
        self.spent = False

    def step(self, now: int) -> None:
        since = self._since
        if not self._pressed():
            self._since = None
            if since is not None and not self.spent:
                self._power.sleep()
            self.spent = False
        elif since is None:
            self._since = now
        elif time.ticks_diff(now, since) >= _LONG_PRESS_MS and not self.spent:
            self.spent = True
            self._power.switch_off()
