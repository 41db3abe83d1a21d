"""A move drawn as an arrow. The pieces under it show through."""

from array import array

from micropython import const

from tenohira.games.shogi.codes import is_drop, origin_of, target_of
from tenohira.ui import theme
from tenohira.ui.widgets import Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from tenohira.ui.canvas import Canvas
    from tenohira.ui.widgets import Box

    class Board(Protocol):
        side: int

        def box_of(self, place: int) -> "Box | None": ...


GREEN = theme.rgb(0x008A30)
_ALPHA = const(22)
_FINE = const(4)  # corners are in sixteenths of a pixel


class Arrow(Widget):
    """Add it after its board, and `set` it after the board's position or flip."""

    def __init__(self, board: "Board") -> None:
        super().__init__((0, 0, 0, 0))
        self._board = board
        self.move = 0  # of the side to move
        self._colour = GREEN
        self._runs = array("h")  # a row, and the column and the length of a run in it

    def set(self, move: int, colour: int = GREEN) -> None:
        """NO_MOVE takes it away."""
        board, runs, old_box = self._board, array("h"), (self.x, self.y, self.w, self.h)
        start = board.box_of(origin_of(move) + board.side * 8 * is_drop(move)) if move else None
        end = board.box_of(target_of(move)) if move else None
        self.move, self.w, self.h = move, 0, 0
        if start and end:
            self._shape(runs, start, end)
        if runs != self._runs or colour != self._colour:
            self._runs, self._colour = runs, colour
            self.screen.invalidate(*old_box)
            self.invalidate()

    def _shape(self, runs: "array[int]", start: "Box", end: "Box") -> None:
        x, y = 2 * end[0] + end[2] << _FINE - 1, 2 * end[1] + end[3] << _FINE - 1
        dx = (2 * start[0] + min(start[2], end[2]) << _FINE - 1) - x
        dy = (2 * start[1] + start[3] << _FINE - 1) - y
        length = int((dx * dx + dy * dy) ** 0.5)
        # A step back from the tip, an eighth of a square long, and one across.
        back_x, back_y = 2 * end[2] * dx // length, 2 * end[2] * dy // length
        neck_x, neck_y = x + 4 * back_x, y + 4 * back_y
        tail_x, tail_y = x + dx - 2 * back_x, y + dy - 2 * back_y
        side_x, side_y = -back_y * 18 // end[2], back_x * 18 // end[2]
        head = [(neck_x + n * side_x, neck_y + n * side_y) for n in (3, -3)] + [(x, y)]
        shaft = [(neck_x + n * side_x, neck_y + n * side_y) for n in (1, -1)]
        shaft += [(tail_x + n * side_x, tail_y + n * side_y) for n in (-1, 1)]
        _fill(runs, head)
        _fill(runs, shaft)
        self.x = min([corner[0] for corner in head + shaft]) >> _FINE
        self.y = min([corner[1] for corner in head + shaft]) >> _FINE
        self.w = (max([corner[0] for corner in head + shaft]) >> _FINE) + 1 - self.x
        self.h = (max([corner[1] for corner in head + shaft]) >> _FINE) + 1 - self.y

    def draw(self, canvas: "Canvas") -> None:
        runs, top, bottom = self._runs, canvas.top, canvas.bottom
        for at in range(0, len(runs), 3):
            if top <= runs[at] < bottom:
                canvas.tint(runs[at + 1], runs[at], runs[at + 2], 1, self._colour, _ALPHA)


def _fill(runs: "array[int]", corners: "list[tuple[int, int]]") -> None:
    """Add the pixels whose centres lie in a convex polygon."""
    crossed: dict[int, int] = {}
    x, y = corners[-1]
    for next_x, next_y in corners:
        for row in range(min(y, next_y) + 7 >> _FINE, max(y, next_y) + 7 >> _FINE):
            column = x + (next_x - x) * ((row << _FINE) + 8 - y) // (next_y - y) + 7 >> _FINE
            other = crossed.pop(row, None)
            if other is None:
                crossed[row] = column
            elif other != column:
                runs.extend(array("h", (row, min(column, other), abs(column - other))))
        x, y = next_x, next_y
