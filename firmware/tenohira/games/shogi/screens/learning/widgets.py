"""What a lesson adds to the board: the teacher's words, the stars, and a dot for each step."""

from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import BODY, LARGE, SMALL
from tenohira.ui.widgets import Widget
from tenohira.ui.wrap import wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.position import Position
    from tenohira.games.shogi.screens.board_view.board import BoardView
    from tenohira.games.shogi.screens.learning.layout import LessonLayout
    from tenohira.ui.canvas import Canvas

_STAR = theme.rgb(0x0B7A30)


class Words(Widget):
    opaque = True

    def __init__(self, layout: "LessonLayout") -> None:
        super().__init__(layout.panel)
        self._box = layout.text
        self.text, self._ground = "", 0
        self._lines: list[str] = []

    def say(self, text: str, ground: int) -> None:
        if text != self.text or ground != self._ground:
            self.text, self._ground = text, ground
            self._lines = wrap(text, BODY, self._box[2])
            self.invalidate()

    def draw(self, canvas: "Canvas") -> None:
        x, y, _, _ = self._box
        canvas.fill(self.x, self.y, self.w, self.h, self._ground)
        for line in self._lines:
            canvas.text(line, x, y, theme.WHITE)
            y += BODY.height


class Stars(Widget):
    """A large star on an empty square, and a small one in the corner of a piece."""

    def __init__(self, view: "BoardView", position: "Position") -> None:
        super().__init__(view.layout.wood)
        self._view = view
        self._board = position.board
        self._stars: list[tuple[int, int, bool]] = []

    def set(self, squares: bytes) -> None:
        old, self._stars = self._stars, []
        for square in squares:
            x, y, _, _ = self._view.box_of(square) or (0, 0, 0, 0)
            self._stars.append((x, y, bool(self._board[square])))
        for x, y, _ in old + self._stars if old != self._stars else ():
            self.screen.invalidate(x, y - 2, 25, 24)

    def draw(self, canvas: "Canvas") -> None:
        for x, y, covered in self._stars:
            if covered:
                canvas.text("★", x, y - 2, _STAR, SMALL)
            else:
                canvas.text("★", x + 12, y - 1, _STAR, LARGE, CENTRE)


class Dots(Widget):
    """Green is a task done, and a ring the step on show."""

    _marks, _current = "", 0

    def set(self, marks: str, current: int) -> None:
        if marks != self._marks or current != self._current:
            self._marks, self._current = marks, current
            self.invalidate()

    def draw(self, canvas: "Canvas") -> None:
        x = self.x + (self.w - 9 * len(self._marks)) // 2
        for index in range(len(self._marks)):
            if index == self._current:
                canvas.rounded(x, self.y, 9, 9, theme.WHITE)
            colour = theme.GREEN if self._marks[index] == "1" else theme.DISABLED
            canvas.rounded(x + 1, self.y + 1, 7, 7, colour, 3)
            x += 9
