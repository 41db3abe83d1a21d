"""The sets of mate problems. While it shows, new games are searched for missed mates."""

from tenohira.games.shogi.engine.mate import MateSolver
from tenohira.games.shogi.studying import problem_progress
from tenohira.games.shogi.studying.problem_file import LENGTHS
from tenohira.games.shogi.studying.problem_progress import MINE, ProblemProgress
from tenohira.ui import theme
from tenohira.ui.font import SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Label, button_row, title_bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.host import Host
    from tenohira.ui.screen import Ticks
    from tenohira.ui.widgets import Box


class ProblemSets(Screen):
    name = "problem-sets"

    def __init__(self, shell: "Host", table: "Table") -> None:
        super().__init__(shell)
        self.table = table
        self.position = table.lend_position()
        stored = shell.storage.read(
            problem_progress.FILE, problem_progress.VERSION, ProblemProgress
        )
        self.progress = stored or ProblemProgress()
        self.solver = MateSolver(shell.buffers)
        self._search: Iterator[None] | None = None
        self._mistakes = self._score_of_mistakes()
        self.resume()

    def _score_of_mistakes(self) -> "tuple[int, int]":
        with self.shell.transient():
            from tenohira.games.shogi.coaching import exercises

            saved = self.shell.storage.read(exercises.FILE, exercises.VERSION, exercises.Exercises)
            flags = saved.flags() if saved else ""
        return flags.count("1"), len(flags)

    def _row(self, row: int) -> "Box":
        """On its side, the screen has the six lengths in two columns."""
        if self.width < self.height:
            return 2, theme.BAR + 2 + 30 * row, self.width - 4, 30
        if row < len(LENGTHS):
            return 2 + row // 3 * 158, theme.BAR + 2 + row % 3 * 32, 158, 32
        return 2, theme.BAR + 2 + 32 * (row - 3), self.width - 4, 32

    def build(self) -> None:
        title_bar(self, tr("Mate problems", "詰将棋"))
        relay, name = self.table.relay, tr("My mistakes", "自分の悪手")
        action = relay.link(relay.open_exercises, relay.link(relay.open_problems))
        with self.shell.transient():
            from tenohira.games.shogi.screens.solving.set_buttons import ScoreButton, add_set

            for row, length in enumerate(LENGTHS + (MINE,)):
                add_set(self, self._row(row), self, length, str(length or "mine"))
            self.add(ScoreButton(self._row(7), "mistakes", name, self._mistakes, action))
        _, top, _, height = self._row(8)
        due = len(self.progress.due())
        choices = (
            ("again", tr("Again", "復習") + (" %d" % due if due else ""), self._open_revision),
            ("timed-run", tr("Timed run", "時間勝負"), self._offer_run),
            ("collections", tr("My own", "問題集"), self._open_collections),
        )
        button_row(self, choices, top, height)[0].primary = due > 0
        self.note = self.add(Label((8, top + height, self.width - 16, 18), "", SMALL, theme.MUTED))

    def _make_way(self) -> Screen:
        """A problem needs the solver, and the memory of the buttons that it is about to cover."""
        self._search = None
        covered = self.shell.top or self
        covered.widgets = []
        return covered

    def open_set(self, length: int, index: int = -1) -> None:
        covered = self._make_way()
        try:
            with self.shell.opening() as show:
                from tenohira.games.shogi.screens.solving.problem import ProblemScreen

                show(ProblemScreen(self.shell, self, length, index))
        except (ValueError, OSError):
            covered.rebuild()
            self.report_damage()

    def open_list(self, length: int, title: str) -> None:
        self._search = None
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.solving.problem_list import ProblemList

            show(ProblemList(self.shell, self, length, title))

    def _open_collections(self) -> None:
        self._search = None
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.solving.own_sets import OwnSets

            show(OwnSets(self.shell, self))

    def _open_revision(self) -> None:
        self._search = None
        wait = self.progress.tries_to_wait()
        if wait is None or wait > 0:
            text = tr("Problems that you fail come back here.", "間違えた問題を復習します。")
            if wait:
                text += "\n" + tr("Tries until the next: %d", "次の復習まで あと%d問") % wait
            self.shell.notify(text)
            return
        self._make_way()
        try:
            with self.shell.opening() as show:
                from tenohira.games.shogi.screens.solving.revision import Revision

                show(Revision(self.shell, self))
        except ValueError:
            self.rebuild()
            self.report_damage()

    def _offer_run(self) -> None:
        self._search = None
        text = tr(
            "Three minutes, or three misses: solve all you can.\nYour best: %d",
            "3分間で何問解けるか。\nミス3回で終了です。\n自己ベスト %d問",
        )
        self.shell.confirm(text % self.progress.best, tr("Start", "開始"), self._open_run)

    def _open_run(self) -> None:
        self._make_way()
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.solving.timed_run import TimedRun

            show(TimedRun(self.shell, self))

    def report_damage(self) -> None:
        self.shell.notify(
            tr(
                "This problem cannot be read. Push its collection again.",
                "この問題は読み込めません。問題集を送り直してください。",
            )
        )

    def resume(self) -> None:
        self._wants_search = True  # begun at the next tick, when a problem's memory is free

    def tick(self, now: "Ticks") -> "int | None":
        if self._wants_search:
            self._wants_search = False
            with self.shell.transient():
                from tenohira.games.shogi.screens.solving.problem_search import search_library

                self._search = search_library(self)
        for _ in self._search or ():
            return 0
        self._search = None
        return None

    def busy(self) -> bool:
        return self._wants_search or self._search is not None

    def close(self) -> None:
        self.table.take_position_back()

    def save(self) -> None:
        self.shell.storage.save(
            problem_progress.FILE, problem_progress.VERSION, self.progress.text()
        )


create = ProblemSets
