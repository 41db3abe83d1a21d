"""When the fast clock and the second core run: only while the event loop has no time to rest."""

import time

from micropython import const

from tenohira import files
from tenohira.levers import FAST_CLOCK, ON_TRIAL, PASSED, SECOND_CORE, SWITCHED_OFF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.drivers.board import Board
    from tenohira.drivers.rp2_clocks import RP2Clocks
    from tenohira.drivers.second_core import SecondCore
    from tenohira.ui.screen import Ticks

_WARM_UP_MS = const(60)  # less work than this is not worth two changes of clock
_BATTERY_CHECK_MS = const(5_000)
_TABLE_FOR_TWO = const(40_000)  # a second thread takes 17 KB of it, and a Pico is no stronger


class Speed:
    """`fitted` are the board's levers. A game puts those that have passed its check `in_use`."""

    def __init__(self, board: "Board", core: "SecondCore") -> None:
        self.clocks: RP2Clocks = board.clocks  # type: ignore[assignment]  # only rp2 has levers
        self.core = core
        self.fitted = SECOND_CORE | (FAST_CLOCK if self.clocks.fast_hz else 0)
        cramped = board.buffer_sizes[-1] < _TABLE_FOR_TWO
        self.first_setting = (SECOND_CORE << SWITCHED_OFF) if cramped else 0
        self.in_use = 0
        self._battery = board.battery
        self._due: Ticks | None = None
        self.clocks.may_change = core.allows_new_clock
        files.before_writing = self.rest

    def choose(self, setting: int) -> int:
        """Use the levers that are wanted. Returns them if it is time for their check, else 0."""
        wanted = self.fitted & ~(setting >> SWITCHED_OFF)
        self.in_use = 0 if wanted & ~(setting >> PASSED) or setting >> ON_TRIAL else wanted
        return 0 if wanted == self.in_use or self._cell_is_low() else wanted

    def _cell_is_low(self) -> bool:
        return self._battery is not None and self._battery.is_low()

    def work(self) -> None:
        """The loop is about to turn again at once."""
        now = time.ticks_ms()
        if self._due is None:
            self._due = time.ticks_add(now, _WARM_UP_MS)
            self.pull(self.in_use & SECOND_CORE)
        elif time.ticks_diff(now, self._due) >= 0:
            self._due = time.ticks_add(now, _BATTERY_CHECK_MS)
            self.pull(self.in_use & SECOND_CORE if self._cell_is_low() else self.in_use)

    def rest(self) -> None:
        """Before the loop idles, a screen opens, the flash is written, a sleep or the REPL."""
        if self._due is not None:
            self.pull(0)
            self._due = None

    def pull(self, levers: int) -> None:
        """Have just these."""
        if bool(levers & FAST_CLOCK) != self.clocks.is_fast:
            self.clocks.set_fast(not self.clocks.is_fast)
        self.core.may_run = bool(levers & SECOND_CORE)
        if not self.core.may_run:
            self.core.stop()
