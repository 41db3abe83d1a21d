"""The rating after each of the latest games, over a line for each level that lies near."""

from micropython import const

from tenohira.games.shogi.playing.strengths import LEVEL_ELO
from tenohira.ui import theme
from tenohira.ui.font import SMALL
from tenohira.ui.widgets import Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tenohira.ui.canvas import Canvas
    from tenohira.ui.widgets import Box

_LABELS = const(60)  # pixels at the left
_MARGIN = const(250)  # Elo above and below, so that a level is always in sight
_WIDEST_STEP = const(20)
_FALL = theme.rgb(0xFF6A50)


class RatingGraph(Widget):
    def __init__(self, box: "Box", history: "Sequence[int]") -> None:
        super().__init__(box)
        self._low, self._high = min(history) - _MARGIN, max(history) + _MARGIN
        self._levels: list[tuple[int, str]] = []
        above = self.y + self.h + SMALL.height
        for level in range(1, len(LEVEL_ELO)):
            y = self._y_of(LEVEL_ELO[level])
            if self._low <= LEVEL_ELO[level] <= self._high and above - y >= SMALL.height - 2:
                self._levels.append((y, "Lv%d %d" % (level, LEVEL_ELO[level])))
                above = y
        self._heights = [self._y_of(rating) for rating in history]
        self._step = min((self.w - _LABELS - 4) // len(history), _WIDEST_STEP)

    def _y_of(self, elo: int) -> int:
        return self.y + 7 + (self._high - elo) * (self.h - 16) // (self._high - self._low)

    def draw(self, canvas: "Canvas") -> None:
        canvas.fill(self.x, self.y, self.w, self.h, theme.PANEL)
        x = self.x + _LABELS
        for y, label in self._levels:
            canvas.fill(x, y, self.w - _LABELS - 4, 1, theme.LINE)
            canvas.text(label, self.x + 3, y - 7, theme.MUTED, SMALL)
        before = self._heights[0]
        for y in self._heights:
            top, bottom = y if y < before else before, before if y < before else y
            if top < canvas.bottom and bottom + 2 > canvas.top:
                canvas.fill(x, top, 2, bottom - top + 2, theme.GREEN if y < before else _FALL)
                canvas.fill(x, y, self._step, 2, theme.ACCENT)
            x, before = x + self._step, y
