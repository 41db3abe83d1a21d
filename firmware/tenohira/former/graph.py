"""The first screen of analysis, which lies over a review. The coach has taken its place."""

from micropython import const

from tenohira.former.scoring import NODES, analyse, chance, worst_mistakes
from tenohira.games.shogi.notation import MARKS
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import BODY, SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, Label, Widget, title_bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tenohira.games.shogi.screens.reviewing.desk import Desk
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.host import Host
    from tenohira.ui.widgets import Action

_MARGIN = const(16)  # for the marks of the two sides
_MOST_BARS = const(72)  # each costs a call in every band that it crosses
_ROW = const(28)


class Graph(Widget):
    """Sente's winning chance above the middle and gote's below. A tap opens that move."""

    screen: "Analysis"

    def __init__(self, box: "tuple[int, int, int, int]", review: "Desk") -> None:
        super().__init__(box, "graph")
        self.review = review
        self.count = len(review.study.moves) + 1
        self.stride = (self.count - 1) // _MOST_BARS + 1

    def _x(self, ply: int) -> int:
        return self.x + _MARGIN + min(ply, self.count) * (self.w - _MARGIN - 4) // self.count

    def _y(self, ply: int) -> int:
        return self.y + 4 + (100 - chance(self.review.scores[ply])) * (self.h - 8) // 100

    def grow(self) -> None:
        ply = len(self.review.scores) - 1
        left = self._x(ply)
        self.screen.invalidate(left, self.y, self._x(ply + self.stride) - left + 1, self.h)

    def draw(self, canvas: "Canvas") -> None:
        review, middle = self.review, self.y + self.h // 2
        canvas.fill(self.x, self.y, self.w, self.h, theme.PANEL)
        canvas.text(MARKS[0], self.x + 2, self.y + 1, theme.WOOD, SMALL)
        canvas.text(MARKS[1], self.x + 2, self.y + self.h - 15, theme.MUTED, SMALL)
        # Only the bars that are being painted are worked out.
        first = max(self._ply_at(canvas.left) - self.stride, 0) // self.stride * self.stride
        end = min(self._ply_at(canvas.right) + 2, len(review.scores))
        for ply in range(first, end, self.stride):
            score = review.scores[ply]
            if canvas.top < middle if score > 0 else canvas.bottom > middle:
                x, y = self._x(ply), self._y(ply)
                width = self._x(ply + self.stride) - x
                colour = theme.WOOD if score > 0 else theme.MUTED
                canvas.fill(x, min(y, middle), width, abs(y - middle), colour)
        canvas.fill(self.x + _MARGIN, middle, self.w - _MARGIN - 4, 1, theme.LINE)
        for ply in review.mistakes:
            x = self._x(ply + 1)
            canvas.fill(x, self.y, 1, self.h, theme.RED)
            canvas.rounded(x - 3, self._y(ply + 1) - 3, 7, 7, theme.RED, 3)

    def _ply_at(self, x: int) -> int:
        return (x - self.x - _MARGIN) * self.count // (self.w - _MARGIN - 4)

    def on_tap(self, x: int, y: int) -> None:
        self.screen.pick(self._ply_at(x))


class Analysis(Screen):
    name = "analysis"

    def __init__(self, shell: "Host", review: "Desk") -> None:
        super().__init__(shell)
        self.review = review
        study = review.study
        while study.line:
            study.leave()
        self.ply = study.ply
        self._work: Iterator[None] | None = None
        if not review.scores:
            self._start()

    def build(self) -> None:
        review, wide = self.review, self.width > self.height
        title_bar(self, tr("Analysis", "棋譜解析"), self.shell.pop_soon)
        top = self.height - _ROW * (4 if wide else 6)
        self.graph = self.add(Graph((0, theme.BAR, self.width, top - theme.BAR - 2), review))
        width = self.width // (2 if wide else 1)
        for index, ply in enumerate(sorted(review.mistakes)):
            row, column = divmod(index, 2 if wide else 1)
            review.study.seek(ply)
            text = "%d %s%s" % (
                ply + 1,
                MARKS[review.study.game.position.side],
                review.correction(),
            )
            box = column * width, top + row * _ROW, width, _ROW
            text = BODY.fit(text, width - 4)
            self.add(Button(box, "mistake-%d" % index, text, self._picker(ply)))
        whole = len(review.scores) == self.graph.count
        if not review.mistakes:
            text = tr("No serious mistake was found.", "大きな悪手はありません。")
            if self._work:
                text = tr("Looking for mistakes…", "悪手を探しています…")
            self.add(Label((0, top, self.width, 2 * _ROW), text, BODY, theme.MUTED, CENTRE))
        y = self.height - _ROW
        self.note = self.add(Label((6, y, self.width - 90, _ROW), "", BODY, theme.MUTED))
        self._show_progress()
        box = self.width - 80, y, 80, _ROW
        if self._work:
            self.add(Button(box, "stop", tr("Stop", "中止"), self._stop))
        elif not whole:
            self.add(Button(box, "continue", tr("Go on", "再開"), self._resume))

    def _show_progress(self) -> None:
        done, total = len(self.review.scores), self.graph.count
        if done < total:
            self.note.set(tr("Move %d of %d", "%d / %d手") % (done, total - 1))
        else:
            self.note.set(tr("Tap to see the board", "タップで局面を表示"))

    def _start(self) -> None:
        review = self.review
        review.mistakes = {}
        engine = review.table.lend_engine()
        self._work = analyse(review.study, engine, NODES, review.scores, review.best)

    def _resume(self) -> None:
        self._start()
        self.rebuild()

    def _stop(self) -> None:
        self._sum_up()
        self.rebuild()

    def _sum_up(self) -> None:
        review, self._work = self.review, None
        review.mistakes = worst_mistakes(review.study, review.scores, review.best)

    def _picker(self, ply: int) -> "Action":
        return lambda: self.pick(ply)

    def pick(self, ply: int) -> None:
        self.ply = max(0, min(ply, self.graph.count - 1))
        self.shell.pop_soon()

    def tick(self, now: int) -> "int | None":
        if not self._work:
            return None
        done = len(self.review.scores)
        for _ in self._work:
            if len(self.review.scores) > done:
                self.graph.grow()
                self._show_progress()
            return 0
        self._stop()
        return None

    def busy(self) -> bool:
        return self._work is not None

    def close(self) -> None:
        self._sum_up()
        self.review.study.seek(self.ply)

    def state(self) -> "dict[str, object]":
        review = self.review
        return {"analysis": {"scores": list(review.scores), "mistakes": sorted(review.mistakes)}}


create = Analysis
