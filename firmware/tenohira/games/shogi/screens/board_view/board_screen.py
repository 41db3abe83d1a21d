"""The frame of every screen that shows a position: board, name plates, status line, buttons."""

from tenohira.games.shogi.screens.board_view.board import VIOLET
from tenohira.games.shogi.screens.board_view.gesture import PlayableBoard
from tenohira.games.shogi.screens.board_view.layout import STATUS_HEIGHT, Layout
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE, RIGHT
from tenohira.ui.font import BODY, SMALL
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Widget, button_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from tenohira.games.shogi.position import Position
    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.widgets import Button, Choice


WARNING = theme.rgb(0xFF6A50)


class Plate(Widget):
    """A player's name, over a second line such as their clock. It follows the board's flip."""

    def __init__(self, board: PlayableBoard, side: int) -> None:
        super().__init__((0, 0, 0, 0))
        self._board = board
        self._side = side
        self._mark = "▲△"[side]
        self._font = SMALL
        self.shown = ("", "", False, 0)
        self.place()

    def place(self) -> None:
        self.x, self.y, self.w, self.h = self._board.layout.plates[self._board.end_of(self._side)]

    def set(self, name: str, detail: str = "", active: bool = False, colour: int = 0) -> None:
        if self._board.layout.landscape:
            name, detail = SMALL.fit(name, self.w), SMALL.fit(detail, self.w)
        elif name:
            name = SMALL.fit(self._mark + " " + name, self.w - 3)
            detail = SMALL.fit(detail, self.w - 14)
        shown = name, detail, active, colour or (theme.ACCENT if active else theme.MUTED)
        if shown != self.shown:
            self.shown = shown
            is_clock = detail[:1].isdigit() and len(detail) <= 6
            self._font = BODY if is_clock else SMALL
            self.invalidate()

    def draw(self, canvas: "Canvas") -> None:
        name, detail, active, colour = self.shown
        ink, y = theme.WHITE if active else theme.MUTED, self.y
        if not self._board.layout.landscape:
            right = self.x + self.w - 3
            canvas.text(name, right, y - 1, ink, SMALL, RIGHT)
            canvas.text(detail, right, y + 26 - self._font.height, colour, self._font, RIGHT)
        elif name:
            middle = self.x + self.w // 2
            canvas.text(self._mark, middle, y + 1, ink, SMALL, CENTRE)
            canvas.text(name, middle, y + 14, ink, SMALL, CENTRE)
            canvas.text(detail, middle, y + 28, colour, SMALL, CENTRE)


class StatusLine(Widget):
    """A text at each end, and a thin progress bar under them. A remark covers all of that."""

    opaque = True

    def __init__(self, top: int, width: int) -> None:
        super().__init__((0, top, width, STATUS_HEIGHT))
        self.shown = ("", "", 0)
        self.remark = ""
        self._bar = 0

    def cover(self, remark: str) -> None:
        self.remark = remark
        self.invalidate()

    def set(self, left: str, right: str = "", colour: int = theme.TEXT) -> None:
        """`colour` is for the right-hand text, which also comes first if room is short."""
        shown = SMALL.fit(left, self.w - 10 - SMALL.width(right)), right, colour
        if shown != self.shown:
            self.shown = shown
            self.invalidate()

    def progress(self, done: int, total: int) -> None:
        """The bar grows in 20 steps, since each repaint is taken from the search."""
        bar = min(done * 20 // total + 1, 20) * self.w // 20 if total else 0
        if bar != self._bar:
            self.screen.invalidate(min(bar, self._bar), self.y + 12, abs(bar - self._bar), 2)
            self._bar = bar

    def draw(self, canvas: "Canvas") -> None:
        if self.remark:
            canvas.fill(0, self.y, self.w, self.h, VIOLET)
            canvas.text(self.remark, self.w // 2, self.y - 1, theme.WHITE, SMALL, CENTRE)
            return
        left, right, colour = self.shown
        canvas.fill(0, self.y, self.w, self.h, theme.PANEL)
        if self._bar:
            canvas.fill(0, self.y + 12, self._bar, 2, theme.ACCENT)
        canvas.text(left, 3, self.y - 1, theme.TEXT, SMALL)
        canvas.text(right, self.w - 3, self.y - 1, colour, SMALL, RIGHT)


class BoardScreen(Screen):
    def __init__(self, table: "Table") -> None:
        super().__init__(table.shell)
        self.table = table
        self.landscape = bool(table.preferences["landscape"])
        self.board = PlayableBoard(table)

    def add_board(self, buttons: "Sequence[Choice]") -> "list[Button]":
        """Call this first in build(). It makes `plates` and `status`, and returns the buttons."""
        layout = Layout(self.width > self.height)
        self.board.lay_out(layout, self.width)
        self.add(self.board)
        self.plates = self.board.plates = [self.add(Plate(self.board, side)) for side in (0, 1)]
        self.status = self.add(StatusLine(layout.status_top, self.width))
        self.board.on_remark = self.status.cover
        top = layout.status_top + STATUS_HEIGHT
        return button_row(self, buttons, top, self.height - top)

    def allow_moves(
        self, position: "Position | None", on_move: "Callable[[int], None] | None" = None
    ) -> None:
        self.board.allow_moves(position, on_move)

    def locate(self, name: str) -> "tuple[int, int] | None":
        with self.shell.transient():
            from tenohira.games.shogi.screens.scripting import locate

            return locate(self.board, name) or super().locate(name)
