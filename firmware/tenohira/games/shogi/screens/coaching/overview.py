"""An analysis at a glance: its graph, its summary, and its marks with their reasons."""

import time

from micropython import const

from tenohira.games.shogi.screens.coaching.grades import GRADE_COLOURS
from tenohira.games.shogi.screens.coaching.plot import Graph
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE, RIGHT
from tenohira.ui.font import BODY, SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, Label, button_row, title_bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.coaching.coach import Coach
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.screen import Ticks

_ROW = const(27)
_LINE = const(15)
_STUDY = const(40)  # the width of a row's button
# Drawing takes its time from the analysis: 0.1 s for the graph's news, and 1 s for the list.
_GRAPH_MS = const(1_500)
_LIST_MS = const(15_000)


class MarkRow(Button):
    """A marked move with its grade, over the reason."""

    words = ("", "", "")
    ink = 0

    def draw(self, canvas: "Canvas") -> None:
        moves, grade, why = self.words
        ground = theme.PRESSED if self.pressed else theme.PANEL
        canvas.fill(self.x, self.y + 1, self.w, self.h - 1, ground)
        canvas.fill(self.x, self.y + 1, 3, self.h - 1, self.ink)
        canvas.text(moves, self.x + 6, self.y - 1, self.colour, SMALL)
        canvas.text(grade, self.x + self.w - 2, self.y - 1, self.ink, SMALL, RIGHT)
        canvas.text(why, self.x + 6, self.y + 12, self.colour, SMALL)


class Overview(Screen):
    name = "analysis"

    def __init__(self, coach: "Coach") -> None:
        super().__init__(coach.shell)
        self._coach = coach
        self._has_news = False
        self._grown_at = time.ticks_ms()
        self._listed_at = time.ticks_add(self._grown_at, -_LIST_MS)

    def build(self) -> None:
        coach, findings = self._coach, self._coach.findings
        title_bar(self, tr("Analysis", "棋譜解析"), lambda: coach.review(coach.ply))
        count = 3 if self.width > self.height else 5
        top = self.height - theme.BAR - count * _ROW - 1
        y, width = top - 2 * _LINE, self.width - 8
        box = 0, theme.BAR, self.width, y - theme.BAR
        self._graph = self.add(Graph(box, findings, coach.trail.game.first_side, self._pick))
        self._graph.grow()
        self._note = self.add(Label((4, y, width, _LINE), "", SMALL))
        hint = tr("Tap the graph to see the board", "グラフをタップすると局面を表示")
        second = self.add(Label((4, y + _LINE, width, _LINE), hint, SMALL, theme.MUTED))
        plies = coach.own_first()
        self._marks, pages = len(plies), max(len(plies) - 1, 0) // count + 1
        coach.page %= pages
        with self.shell.transient():
            from tenohira.games.shogi.screens.coaching import telling

            for index, ply in enumerate(plies[coach.page * count :][:count]):
                words = telling.row_words(coach, ply, self.width - _STUDY - 10)
                self._add_row(ply, top + index * _ROW, words)
            if findings.finished():
                accuracy, turn = telling.summary_lines(coach)
                self._note.set(accuracy)
                second.set(turn, theme.ACCENT)
            again = coach.try_again if telling.own_mistakes(coach) else None
        self._show_progress()
        if not plies and findings.finished():
            text = tr("No clear mistake was found.", "はっきりした悪手は見つかりません。")
            self.add(Label((0, top, self.width, 2 * _ROW), text, BODY, theme.MUTED, CENTRE))
        first = "browse", tr("Board", "盤面"), lambda: coach.browse(coach.ply)
        if coach.is_running:
            first = "stop", tr("Stop", "中止"), self._stop
        elif not findings.finished():
            first = "continue", tr("Go on", "再開"), self._go_on
        more = "more", "%d / %d ▶" % (coach.page + 1, pages), self._turn if pages > 1 else None
        button_row(self, (first, ("try-again", tr("Try again", "やり直す"), again), more))

    def _add_row(self, ply: int, y: int, words: "tuple[str, str, str]") -> None:
        coach, width = self._coach, self.width - _STUDY
        index = coach.own_first().index(ply)
        row = self.add(
            MarkRow((0, y, width, _ROW), "mark-%d" % index, "", lambda: coach.browse(ply))
        )
        row.words, row.ink = words, GRADE_COLOURS[coach.findings.grade(ply)]
        if True in coach.people and not coach.people[coach.trail.mover(ply)]:
            row.colour = theme.MUTED
        box, text = (width, y, _STUDY, _ROW), tr("Study", "検討")
        self.add(Button(box, "mistake-%d" % index, text, lambda: coach.review(ply), False, SMALL))

    def _show_progress(self) -> None:
        findings = self._coach.findings
        if len(findings.scores) <= findings.plies:
            text = tr("First look: %d of %d", "下読み %d / %d手")
            self._note.set(text % (len(findings.scores), findings.plies))
        elif findings.waiting:
            text = tr("Checking from the end: %d of %d", "終局から確認中 %d / %d手")
            self._note.set(text % (findings.plies - findings.waiting, findings.plies))

    def _pick(self, ply: int) -> None:
        """The review has the engine to itself, so it is not opened while the work goes on."""
        coach = self._coach
        (coach.browse if coach.is_running else coach.review)(ply)

    def _turn(self) -> None:
        self._coach.page += 1
        self.shell.defer(self.rebuild)

    def _go_on(self) -> None:
        self._coach.is_running = True
        self.shell.defer(self.rebuild)

    def _stop(self) -> None:
        self._coach.stop()
        self.shell.defer(self.rebuild)

    def _finish(self) -> None:
        self._coach.store()
        self.rebuild()

    def tick(self, now: "Ticks") -> "int | None":
        coach = self._coach
        if not coach.is_running:
            return None
        self._has_news |= coach.advance()
        if not coach.is_running:
            self.shell.defer(self._finish)
        elif self._has_news and time.ticks_diff(now, self._grown_at) >= _GRAPH_MS:
            self._has_news, self._grown_at = False, now
            is_due = time.ticks_diff(now, self._listed_at) >= _LIST_MS
            if is_due and len(coach.findings.marks) != self._marks:
                self._listed_at = now
                self.shell.defer(self.rebuild)
            else:
                self._graph.grow()
                self._show_progress()
        return 0

    def busy(self) -> bool:
        return self._coach.is_running
