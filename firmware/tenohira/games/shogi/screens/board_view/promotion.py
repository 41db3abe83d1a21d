"""The promotion question: both faces of the piece, offered beside the square it moves to."""

from micropython import const

from tenohira.games.shogi import codes
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import BODY
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.board_view.gesture import PlayableBoard
    from tenohira.games.shogi.screens.board_view.layout import Box
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.host import Host

_WIDTH = const(150)
_HEIGHT = const(64)


class Face(Button):
    def __init__(self, box: "Box", question: "Promotion", promotes: bool) -> None:
        move = question.move | (codes.PROMOTES if promotes else 0)
        name = "promote" if promotes else "no-promote"
        super().__init__(box, name, "", lambda: question.answer(move))
        self._pieces = question.board.table.pieces
        self._sprite = question.board.sprite_at(codes.origin_of(move)) + codes.PROMOTED * promotes
        self._caption = tr("Promote", "成る") if promotes else tr("Keep", "成らず")

    def draw(self, canvas: "Canvas") -> None:
        super().draw(canvas)
        middle = self.x + self.w // 2
        canvas.sprite(self._pieces, self._sprite, middle - 12, self.y + 6)
        canvas.text(self._caption, middle, self.y + 32, theme.TEXT, BODY, CENTRE)


class Promotion(Screen):
    name = "promotion"
    overlay = True

    def __init__(self, shell: "Host", board: "PlayableBoard", move: int) -> None:
        super().__init__(shell)
        self.board = board
        self.move = move

    def build(self) -> None:
        x, y, width, height = self.board.box_of(codes.target_of(self.move)) or (0, 0, 0, 0)
        x = min(max(x + (width - _WIDTH) // 2, 2), self.width - _WIDTH - 2)
        y += height + 4 if y < self.height // 2 - 20 else -_HEIGHT - 4
        self.box = x, y, _WIDTH, _HEIGHT
        self.add(Face((x + 6, y + 6, 66, 52), self, True))
        self.add(Face((x + 78, y + 6, 66, 52), self, False))

    def answer(self, move: int) -> None:
        self.shell.pop()
        self.board.finish(move)

    def on_outside(self) -> None:
        self.answer(codes.NO_MOVE)


create = Promotion
