"""When to dim, sleep and switch off."""

import time

from micropython import const

from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.drivers.battery import Battery
    from tenohira.shell.shell import Shell
    from tenohira.ui.screen import Ticks

_DIM_DIVISOR = const(4)
_BATTERY_CHECK_MS = const(5_000)
_LOW_PERCENT = const(10)
_LAST_WORDS_MS = const(2_000)


class Power:
    """The backlight, the battery and the power key. `percent` is None without a gauge."""

    def __init__(self, shell: "Shell") -> None:
        self._shell = shell
        self._board = shell.board
        self.asleep = False
        self.percent: int | None = None
        self._light = 0
        self._warned = False
        self._active_at = self._checked_at = time.ticks_ms()
        self._key = None
        if shell.board.power_key:
            from tenohira.shell.power_key import KeyWatcher

            self._key = KeyWatcher(shell.board.power_key.pressed, self)
        if shell.board.battery:
            self.percent = shell.board.battery.percent()

    def keep_awake(self) -> None:
        self._active_at = time.ticks_ms()

    def step(self, now: "Ticks") -> None:
        """Follow the settings and the time since the stylus last moved. Call it after painting."""
        limit = self._shell.settings["sleep"] * 60_000
        quiet = time.ticks_diff(now, self._active_at) if limit else -1
        light = self._shell.settings["brightness"]
        # The screen is dim for the last third of the wait.
        self._set_light(light // _DIM_DIVISOR + 1 if quiet >= limit - limit // 3 else light)
        if quiet >= limit:
            self.sleep()
        elif self._key:
            self._key.step(now)
        self._watch_battery(now)

    def slow_down(self) -> None:
        if speed := self._shell.speed:
            speed.rest()

    def sleep(self) -> None:
        if not self.asleep:
            self.slow_down()
            self._shell.stylus.ignore()
            self._shell.suspend()
            self._set_light(0)
            self._board.display.sleep()
            self.asleep = True

    def doze(self) -> bool:
        """Spend a while asleep. Return True if the stylus or the key has woken the board."""
        if not self._board.sleep_until_touch():
            self._watch_battery(time.ticks_ms())
            return False
        self._board.display.wake()
        self.asleep = False
        if self._key:
            self._key.spent = True
        self.keep_awake()
        return True

    def switch_off(self) -> None:
        self.sleep()
        if self._board.power_key:
            self._board.power_key.power_off()  # returns if the power comes from USB

    def darken(self) -> None:
        """Call this before a soft reset, which would freeze the PWM, perhaps at full light."""
        self.slow_down()
        self._set_light(0)
        self._board.idle(2)  # a new duty takes effect when the period ends

    def _set_light(self, percent: int) -> None:
        if percent != self._light:
            self._light = percent
            self._board.set_brightness(percent)

    def _watch_battery(self, now: "Ticks") -> None:
        battery = self._board.battery
        if battery and not 0 <= time.ticks_diff(now, self._checked_at) < _BATTERY_CHECK_MS:
            self._checked_at = now
            self._read_battery(battery)

    def _read_battery(self, battery: "Battery") -> None:
        self.percent = battery.percent()
        if battery.is_empty():
            if not self.asleep:
                self._shell.suspend()
                self._shell.toast(tr("The battery is empty", "電池がなくなりました"))
                self._shell.flush()
                self._board.idle(_LAST_WORDS_MS)
            self.switch_off()
        elif self.percent is None or self.percent > 2 * _LOW_PERCENT:
            self._warned = False
        elif self.percent <= _LOW_PERCENT and not self._warned and not self.asleep:
            self._warned = True
            self._shell.toast(tr("The battery is low", "電池が残りわずかです"))
