"""The sets of mate problems. While it shows, new games are searched for missed mates."""

from tenohira.games.shogi.engine.mate import MateSolver
from tenohira.games.shogi.studying import problem_progress
from tenohira.games.shogi.studying.problem_progress import MINE, ProblemProgress
from tenohira.games.shogi.studying.problems import LENGTHS
from tenohira.ui import theme
from tenohira.ui.canvas import RIGHT
from tenohira.ui.font import SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, Label, title_bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.host import Host
    from tenohira.ui.screen import Ticks
    from tenohira.ui.widgets import Box

_FILE = "shogi-problems"


class SetButton(Button):
    """A set's name, how many of it are solved, and a bar of that share."""

    def __init__(self, box: "Box", sets: "ProblemSets", length: int) -> None:
        self._flags = sets.progress.flags(length)
        action = (lambda: sets.open_set(length)) if self._flags else None
        super().__init__(box, "mates-%s" % (length or "mine"), "", action)
        self._name = tr("Mate in %d", "%d手詰") % length
        if length == MINE:
            self._name = tr("Missed in my games", "実戦で逃した詰み")

    def draw(self, canvas: "Canvas") -> None:
        super().draw(canvas)
        solved, count = self._flags.count("1"), len(self._flags)
        x, y, width = self.x + 10, self.y + self.h // 2 - 12, self.w - 20
        canvas.text(self._name, x, y, theme.TEXT if count else theme.DISABLED)
        canvas.text("%d / %d" % (solved, count), x + width, y + 2, theme.MUTED, SMALL, RIGHT)
        canvas.fill(x, y + 20, width, 3, theme.BACKGROUND)
        canvas.fill(x, y + 20, width * solved // max(count, 1), 3, theme.ACCENT)


class ProblemSets(Screen):
    name = "problem-sets"

    def __init__(self, shell: "Host", table: "Table") -> None:
        super().__init__(shell)
        self.table = table
        self.position = table.lend_position()
        stored = shell.storage.read(_FILE, problem_progress.VERSION, ProblemProgress)
        self.progress = stored or ProblemProgress()
        self.solver = MateSolver(shell.buffers)
        self._search: Iterator[None] | None = None
        self.resume()

    def build(self) -> None:
        title_bar(self, tr("Mate problems", "詰将棋"))
        pitch = min((self.height - theme.BAR - 24) // 5, 52)
        for row, length in enumerate(LENGTHS + (MINE,)):
            box = 8, theme.BAR + 4 + row * pitch, self.width - 16, pitch - 3
            self.add(SetButton(box, self, length))
        box = 12, theme.BAR + 3 + 5 * pitch, self.width - 24, 18
        self.note = self.add(Label(box, "", SMALL, theme.MUTED))

    def open_set(self, length: int) -> None:
        self._search = None  # the problem needs the solver, and the memory
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.solving.problem import ProblemScreen

            show(ProblemScreen(self.shell, self, length))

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
        self.shell.storage.save(_FILE, problem_progress.VERSION, self.progress.text())


create = ProblemSets
