"""A small board, as in a book, which leaves half of the screen for words about it."""

from micropython import const

from tenohira.files import beside
from tenohira.games.shogi import codes
from tenohira.games.shogi.notation import FILE_NAMES, MARKS, RANK_NAMES
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import SMALL
from tenohira.ui.sprites import Sheet
from tenohira.ui.widgets import Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from tenohira.games.shogi.position import Position
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.widgets import Box

SIZE = const(176)  # of the wood
_CELL = const(18)
_PIECE = const(17)
_RIM = const(12)  # above and to the right, for the files and ranks
_HANDS = const(16)
_GRID = theme.rgb(0x5D441E)
_SHADE = theme.rgb(0x686868)
_GROUNDS = (0, theme.rgb(0x7C9CD0), theme.rgb(0xE87860))  # the last move, and a selection


class Diagram(Widget):
    """Places are numbered as in BoardView. The hands lie beside it, or in landscape round it."""

    opaque = True

    def __init__(self, preferences: "dict[str, int]", flipped: bool) -> None:
        wide = self._wide = preferences["landscape"]
        super().__init__((0, 0, SIZE, SIZE + 2 * _CELL) if wide else (0, 0, 240, SIZE))
        self._left, self._top = (0, _CELL + _RIM) if wide else (32, _RIM)
        self._flipped = flipped
        self._letters = preferences["letters"]
        name = "letters" if self._letters else "kanji"
        self.pieces = Sheet(beside(beside(__file__, "")[:-1], "art/%s-small.spr" % name))
        files, ranks = FILE_NAMES, "abcdefghi" if preferences["western"] else RANK_NAMES
        order = range(8, -1, -1) if flipped else range(9)
        self._labels = [(files[8 - n : 9 - n], ranks[n : n + 1]) for n in order]
        self.side = codes.SENTE
        self.on_place: Callable[[int], None] | None = None
        self._contents = self._marks = bytes(codes.BOARD_SIZE)
        self._slots: dict[int, tuple[int, int, str]] = {}  # a corner, and the text there

    def set_position(
        self, position: "Position", last_move: int, selected: "Sequence[int]" = ()
    ) -> None:
        contents = bytes(position.hands) + bytes(position.board[_HANDS:])
        marks = bytearray(codes.BOARD_SIZE)
        marks[codes.target_of(last_move)] = 1
        if not codes.is_drop(last_move):
            marks[codes.origin_of(last_move)] = 1
        for place in selected:
            marks[place] = 2
        old, old_marks = self._contents, self._marks
        self.side, self._contents, self._marks = position.side, contents, bytes(marks)
        if (
            not self._slots
            or old[:_HANDS] != contents[:_HANDS]
            or old_marks[1:_HANDS] != marks[1:_HANDS]
        ):
            self._arrange_hands()
        for square in range(codes.FIRST_SQUARE, codes.LAST_SQUARE + 1):
            if old[square] != contents[square] or old_marks[square] != marks[square]:
                box = self.box_of(square)
                if box and square % codes.ROW:
                    self.screen.invalidate(*box)

    def _arrange_hands(self) -> None:
        """A side's mark takes the place of its king."""
        self._slots = {}
        for side in (0, 1):
            near, along = side == self._flipped, 0
            across = (self.h - _CELL if self._wide else self.w - 30) * near
            for kind in (0, 6, 5, 7, 4, 3, 2, 1):
                count = self._contents[side * 8 + kind]
                if count or not kind:
                    text = (str(count) if count > 1 else "") if kind else MARKS[side]
                    corner = (along, across) if self._wide else (across, along)
                    self._slots[side * 8 + kind] = corner[0], corner[1], text
                    along += 22 if kind else 14
            box = (0, across, self.w, _CELL) if self._wide else (across, 0, 30, self.h)
            self.screen.invalidate(*box)

    def box_of(self, place: int) -> "Box | None":
        if place < _HANDS:
            slot = self._slots.get(place)
            return (slot[0], slot[1], _PIECE, _PIECE) if slot else None
        row, column = divmod(self._seen(place) - codes.FIRST_SQUARE, codes.ROW)
        return self._left + 1 + column * _CELL, self._top + 1 + row * _CELL, _PIECE, _PIECE

    def _seen(self, square: int) -> int:
        return codes.FIRST_SQUARE + codes.LAST_SQUARE - square if self._flipped else square

    def on_tap(self, x: int, y: int) -> None:
        column, row, found = (x - self._left) // _CELL, (y - self._top) // _CELL, 0
        if 0 <= column < 9 and 0 <= row < 9:
            found = self._seen(codes.FIRST_SQUARE + row * codes.ROW + column)
        for place, (left, top, _) in self._slots.items():
            if (
                not found
                and place & 7
                and -2 <= x - left < (20 if self._wide else 30)
                and -2 <= y - top < 20
            ):
                found = place
        if self.on_place:
            self.on_place(found)

    def draw(self, canvas: "Canvas") -> None:
        left, top = self._left, self._top
        canvas.fill(0, 0, self.w, self.h, theme.BACKGROUND)
        for place in self._slots:
            x, y, text = self._slots[place]
            if canvas.touches(x, y, 30, _CELL):
                if place & 7:
                    self._draw_place(canvas, place, place & 7, place >> 3, x, y)
                    x += _PIECE - 1
                canvas.text(text, x, y + 2, theme.TEXT, SMALL)
        canvas.fill(left, top - _RIM, SIZE, SIZE, theme.WOOD)
        for line in range(10):
            canvas.fill(left + line * _CELL, top, 1, 9 * _CELL + 1, _GRID)
            canvas.fill(left, top + line * _CELL, 9 * _CELL, 1, _GRID)
        for row in range(9):
            x, y = left + row * _CELL + 10, top + 1 + row * _CELL
            if canvas.top < top:
                canvas.text(self._labels[row][0], x, top - 13, _GRID, SMALL, CENTRE)
            if y < canvas.bottom and y + _CELL > canvas.top:
                canvas.text(self._labels[row][1], left + 169, y + 1, _GRID, SMALL, CENTRE)
                self._draw_row(canvas, row, y)

    def _draw_row(self, canvas: "Canvas", row: int, y: int) -> None:
        square, x = self._seen(codes.FIRST_SQUARE + row * codes.ROW), self._left + 1
        for _ in range(9):
            piece = self._contents[square]
            if (piece or self._marks[square]) and canvas.left - _PIECE < x < canvas.right:
                sprite = 8 if piece == 32 else piece & 15 if piece else -1
                self._draw_place(canvas, square, sprite, piece >> 5, x, y)
            square += -1 if self._flipped else 1
            x += _CELL

    def _draw_place(
        self, canvas: "Canvas", place: int, sprite: int, side: int, x: int, y: int
    ) -> None:
        ground = _GROUNDS[self._marks[place]]
        if ground:
            canvas.fill(x, y, _PIECE, _PIECE, ground)
        if sprite >= 0:
            canvas.sprite(self.pieces, sprite, x, y, side != self._flipped)
            if self._letters and side != self._flipped:  # S and N look the same upside down
                canvas.tint(x + 2, y, _PIECE - 4, _PIECE - 2, _SHADE, 9)
            if ground:
                canvas.tint(x, y, _PIECE, _PIECE, ground, 11)
