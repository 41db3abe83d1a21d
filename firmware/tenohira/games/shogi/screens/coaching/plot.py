"""The graph of an analysis: a bar for each position, with axes, and a pin for each mark."""

from micropython import const

from tenohira.games.shogi.coaching.chances import chance
from tenohira.games.shogi.notation import MARKS
from tenohira.games.shogi.screens.coaching.grades import GRADE_COLOURS
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE, RIGHT
from tenohira.ui.font import SMALL
from tenohira.ui.widgets import Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable

    from tenohira.games.shogi.coaching.findings import Findings
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.widgets import Box

_SENTE_INK = theme.rgb(0xA8894E)
_GOTE_INK = theme.rgb(0x8C857A)
_ENDS = (MARKS[0] + "100", MARKS[1] + "100")
_LEFT = const(35)
_PIN = const(7)
_FOOT = const(12)


class Graph(Widget):
    """Sente's chance is above the middle and gote's below, and so are the pins of their marks."""

    opaque = True

    def __init__(
        self, box: "Box", findings: "Findings", first_side: int, on_pick: "Callable[[int], None]"
    ) -> None:
        super().__init__(box, "graph")
        self._findings = findings
        self._first_side = first_side
        self._on_pick = on_pick
        self.count = findings.plies + 1
        self._reach = (self.h - _FOOT) // 2 - _PIN - 1
        self._middle = self.y + (self.h - _FOOT) // 2
        self._scores = findings.scores[:0]  # as they are drawn
        self._tops = bytearray()  # by position
        step = 10 if self.count <= 70 else 20 * (self.count // 160 + 1)
        self._ticks = [(self._x(ply), str(ply)) for ply in range(0, self.count, step)]

    def _x(self, ply: int) -> int:
        return self.x + _LEFT + ply * (self.w - _LEFT - 8) // self.count

    def _ply_at(self, x: int) -> int:
        return (x - self.x - _LEFT) * self.count // (self.w - _LEFT - 8)

    def grow(self) -> None:
        """Take in the scores that are new or have changed."""
        scores, drawn = self._findings.scores, self._scores
        low, high = _difference(scores, drawn)
        for ply in range(low, high):
            top = self._middle - int((chance(scores[ply]) - 50) * self._reach / 50)
            self._tops[ply : ply + 1] = bytes((top,))
        self._scores = scores[:]
        if low < high:
            self.screen.invalidate(
                self._x(low), self.y, self._x(high + 1) - self._x(low) + 2, self.h
            )

    def draw(self, canvas: "Canvas") -> None:
        middle, reach, tops, left = self._middle, self._reach, self._tops, self.x + _LEFT
        canvas.fill(self.x, self.y, self.w, self.h, theme.PANEL)
        for x, number in self._ticks:
            canvas.fill(x, middle - reach, 1, 2 * reach + 3, theme.BUTTON)
            canvas.text(number, x, self.y + self.h - _FOOT - 2, theme.MUTED, SMALL, CENTRE)
        for quarter in range(-2, 3):
            canvas.fill(left - 2, middle + quarter * reach // 2, self.w - _LEFT - 6, 1, theme.LINE)
        if canvas.left < left:
            canvas.text(_ENDS[0], left - 3, middle - reach - 8, theme.MUTED, SMALL, RIGHT)
            canvas.text(_ENDS[1], left - 3, middle + reach - 8, theme.MUTED, SMALL, RIGHT)
            canvas.text("50%", left - 3, middle - 8, theme.MUTED, SMALL, RIGHT)
        # Only the bars that are being painted are worked out.
        span, count, high, low = self.w - _LEFT - 8, self.count, canvas.top, canvas.bottom
        for ply in range(
            max(self._ply_at(canvas.left) - 1, 0), min(self._ply_at(canvas.right) + 2, len(tops))
        ):
            top = tops[ply]
            if (top < low and high < middle) if top < middle else (top >= high and middle < low):
                x = left + ply * span // count
                width = left + (ply + 1) * span // count - x or 1
                if top < middle:
                    canvas.fill(x, top, width, middle - top, _SENTE_INK)
                else:
                    canvas.fill(x, middle + 1, width, top - middle, _GOTE_INK)
        if len(tops) == count:  # the first marks may come before the graph has grown whole
            for ply in self._findings.marks:
                self._draw_mark(canvas, ply)

    def _draw_mark(self, canvas: "Canvas", ply: int) -> None:
        """A line down or up the move's whole swing, and a pin on its side's edge."""
        x, colour = self._x(ply + 1), GRADE_COLOURS[self._findings.grade(ply)]
        before, after = self._tops[ply], self._tops[ply + 1]
        canvas.fill(x, min(before, after), 1, abs(before - after) + 1, colour)
        y = self.y + self.h - _FOOT - _PIN if self._first_side ^ ply & 1 else self.y + 1
        if canvas.touches(x - 2, y, _PIN - 1, _PIN - 1):
            canvas.rounded(x - 2, y, _PIN - 1, _PIN - 1, colour, 3)

    def on_tap(self, x: int, y: int) -> None:
        self._on_pick(max(0, min(self._ply_at(x), self.count - 1)))


def _difference(new: "array[int]", old: "array[int]") -> "tuple[int, int]":
    """The range outside which `new` has nothing new. By halving, since a loop is slow."""
    low, high = 0, len(new)
    for bit in range(11, -1, -1):
        step = 1 << bit
        if low + step <= len(old) and new[low : low + step] == old[low : low + step]:
            low += step
        if high - step >= 0 and new[high - step : high] == old[high - step : high]:
            high -= step
    return low, high
