"""A timed run: as many shipped problems as can be solved in three minutes, with three misses."""

import time

from micropython import const

from tenohira.games.shogi.screens.board_view.board_screen import WARNING
from tenohira.games.shogi.screens.solving.problem import ProblemScreen
from tenohira.games.shogi.studying.problem_file import LENGTHS
from tenohira.games.shogi.studying.problem_progress import FAILED, SOLVED
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tenohira.games.shogi.screens.solving.problem_sets import ProblemSets
    from tenohira.ui.host import Host
    from tenohira.ui.screen import Ticks
    from tenohira.ui.widgets import Choice

_RUN_MS = const(180_000)
_HURRY_MS = const(10_000)
_MISSES = const(3)
_SOLVED_OF_A_LENGTH = const(5)
_VERDICT_MS = const(700)


class TimedRun(ProblemScreen):
    """The clock runs only on the player's turn, so a slow board costs no time."""

    def __init__(self, shell: "Host", sets: "ProblemSets") -> None:
        self.sets = sets
        self._reset()
        super().__init__(shell, sets, *self._draw())

    def _reset(self) -> None:
        self._solved = self._misses = 0
        self._left = _RUN_MS
        self._verdict_left = _VERDICT_MS
        self._over = False
        self._last_tick: Ticks | None = None
        self._drawn: list[tuple[int, int]] = []

    def _draw(self) -> "tuple[int, int]":
        length = LENGTHS[min(self._solved // _SOLVED_OF_A_LENGTH, len(LENGTHS) - 1)]
        count = self.sets.progress.count(length)
        del self._drawn[: -_SOLVED_OF_A_LENGTH - _MISSES]
        shell = self.sets.shell
        with shell.transient():
            from tenohira.rng import Random

            random = Random(shell.new_seed())
        while (drawn := (length, random.below(count))) in self._drawn:
            pass
        self._drawn.append(drawn)
        return drawn

    def choices(self) -> "Sequence[Choice]":
        return (
            ("back", tr("Stop", "やめる"), self.shell.pop_soon),
            ("next", tr("Skip", "パス"), self._skip),
        )

    def caption(self) -> str:
        return tr("solved %d, missed %d", "正解 %d　ミス %d") % (self._solved, self._misses)

    def show_standing(self, side: int, to_move: bool) -> None:
        clock = "%d:%02d" % divmod((self._left + 999) // 1000, 60)
        self.plates[side].set(tr("You", "攻方"), clock, True, WARNING * (self._left < _HURRY_MS))

    def _skip(self) -> None:
        if not (self.result or self.busy()):
            self.conclude(FAILED)
            self._verdict_left = 0
            self.show()

    def conclude(self, mark: str) -> None:
        self._solved += mark == SOLVED
        self._misses += mark != SOLVED
        self._verdict_left = _VERDICT_MS
        super().conclude(mark)

    def resume(self) -> None:
        self._last_tick = None  # a sleep or a message stops the clock

    def tick(self, now: "Ticks") -> "int | None":
        spent = 0 if self._last_tick is None else time.ticks_diff(now, self._last_tick)
        self._last_tick = now
        if super().busy():
            self._last_tick = None
            return super().tick(now) or 0
        if self._over:
            return None
        if self.result:
            self._verdict_left -= spent
            if self._verdict_left > 0:
                return self._verdict_left
        else:
            self._left = max(self._left - spent, 0)
            self.show_standing(0, True)
        if not self._left or self._misses == _MISSES:
            self._over = True
            self.shell.defer(self._announce)
        elif self.result:
            self._last_tick = None
            self.go_to(*self._draw())
            return 0
        self.shell.keep_awake()
        return self._left % 1000 or 1000

    def busy(self) -> bool:
        return super().busy() or bool(self.result and not self._over)

    def close(self) -> None:
        """A run that is stopped counts too."""
        super().close()
        if self._solved > self.sets.progress.best:
            self.sets.progress.best = self._solved
            self.sets.save()

    def _announce(self) -> None:
        best = self.sets.progress.best
        self.close()
        text = tr("Solved: %d", "正解 %d問") % self._solved + "\n"
        if self._solved > best:
            text += tr("Your best so far!", "自己ベストです！")
        else:
            text += tr("Your best: %d", "自己ベスト %d問") % best
        choices = (
            ("close", tr("Close", "閉じる"), self.shell.pop_soon),
            ("yes", tr("Run again", "もう一度"), self._run_again),
        )
        title = tr("Three misses", "ミス3回") if self._left else tr("Time is up", "時間切れ")
        self.shell.ask(text, choices, title)

    def _run_again(self) -> None:
        self._reset()
        self.go_to(*self._draw())

    def state(self) -> "dict[str, object]":
        state = super().state()
        state["run"] = {"solved": self._solved, "misses": self._misses, "left_ms": self._left}
        return state
