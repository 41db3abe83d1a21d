"""The picture of a position: the board, both hands and the marks on them.

A *place* is a square, or a kind in a hand (side * 8 + kind); 0 is nowhere. The view keeps its own
copy of what it shows, so that it can tell which places have changed and repaint only those.
"""

from micropython import const

from tenohira.games.shogi import codes
from tenohira.games.shogi.screens.board_view.layout import (
    CELL_WIDTH,
    FAR,
    NEAR,
    PIECE_WIDTH,
    Layout,
)
from tenohira.ui import theme
from tenohira.ui.font import SMALL
from tenohira.ui.widgets import Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from tenohira.games.shogi.position import Position
    from tenohira.games.shogi.screens.board_view.board_screen import Plate
    from tenohira.games.shogi.screens.board_view.layout import Box
    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.canvas import Canvas

# A place's mark is one of these, plus _TARGET.
RED = const(1)
BLUE = const(2)
_GREEN = const(3)
_CHECK = const(4)
_REMARKED = const(5)
_TARGET = const(8)
VIOLET = theme.rgb(0x8A2BC8)  # of a remark, and of what it is about
_FRAMES = (
    0,
    theme.rgb(0xDE1E1B),
    theme.rgb(0x1C55D9),
    theme.rgb(0x12903C),
    theme.rgb(0xE86010),
    VIOLET,
)
_GROUNDS = (
    0,
    theme.rgb(0xEAA884),
    theme.rgb(0xA9B6C0),
    theme.rgb(0xA4CC88),
    theme.rgb(0xF08030),
    theme.rgb(0xD0A0E0),
)
_GRID = theme.rgb(0x5D441E)
_DOT = theme.rgb(0xC0201A)
_CAPTURE_SPRITE = const(15)
_DOT_SPRITE = const(31)
_LABEL_SPRITES = const(32)
_HAND_ORDER = b"\6\5\7\4\3\2\1"  # rook down to pawn
_HANDS = const(16)
_NEAR_MISS = const(10)  # pixels beside a hand's slots that still count as a hit


class BoardView(Widget):
    interactive = opaque = True
    layout: Layout  # from `lay_out`
    refusal: "str | None" = None  # why the last stroke's move was refused
    hidden_hand = -1  # the side whose hand is not drawn, from the next change of the hands on

    def __init__(self, table: "Table") -> None:
        super().__init__((0, 0, 0, 0))
        self.table = table
        self.flipped = False
        self.all_kinds = False
        self.plates: list[Plate] = []
        self.side = codes.SENTE
        self.on_place: Callable[[int], None] | None = None
        self.on_remark: Callable[[str], None] | None = None
        self._remarked: tuple[Sequence[int], Sequence[int]] | None = None
        self._contents = bytes(codes.BOARD_SIZE)  # by place: a square's piece, a hand's count
        self._marks = bytearray(codes.BOARD_SIZE)
        self._frames: dict[int, int] = {}
        self._slots: dict[int, tuple[int, int, int, int, str]] = {}  # a box and its count
        self._move_marks: dict[int, int] = {}
        self._selection: tuple[int, Sequence[int], int] = 0, (), 0
        self._carried: tuple[int, int, int] | None = None

    def lay_out(self, layout: Layout, width: int) -> None:
        self.layout = layout
        self.w, self.h = width, layout.status_top + _NEAR_MISS
        self._arrange_hands()

    def set_position(
        self, position: "Position", last_move: int = 0, colour: int = BLUE, checked: int = 0
    ) -> None:
        """Show a position, with no selection and no hint. `checked` is a king's square."""
        self.side = position.side
        self._move_marks = {checked: _CHECK}
        if last_move:
            self._move_marks[codes.target_of(last_move)] = colour
            if not codes.is_drop(last_move):
                self._move_marks[codes.origin_of(last_move)] = colour
        old = self._contents
        self._contents = bytes(position.hands) + bytes(position.board[_HANDS:])
        if old[:_HANDS] != self._contents[:_HANDS]:
            self._arrange_hands()
        self._invalidate_changes(old, self._contents)
        if self._remarked:
            self.remark("")
        self.select(0)

    def warn(self, squares: "Sequence[int]") -> None:
        """Mark pieces as a checked king is marked, until the next position."""
        for square in squares:
            self._move_marks[square] = _CHECK
        self.select(*self._selection)

    def remark(self, text: str, places: "Sequence[int]" = (), dots: "Sequence[int]" = ()) -> None:
        """Say something about these places, until the next stroke or position. "" ends it."""
        self._remarked = (places, dots) if text else None
        self.refusal = None
        self.select(*self._selection)
        if self.on_remark:
            self.on_remark(text)

    def hint(self, move: int) -> None:
        if move:
            self._move_marks[codes.origin_of(move) + self.side * 8 * codes.is_drop(move)] = _GREEN
            self._move_marks[codes.target_of(move)] = _GREEN
        else:
            self._move_marks = {
                at: mark for at, mark in self._move_marks.items() if mark != _GREEN
            }
        self.select(*self._selection)

    def select(self, place: int, targets: "Sequence[int]" = (), chosen: int = 0) -> None:
        """Frame a place, and mark where it may go. `chosen` is a target not yet confirmed."""
        self._selection = place, targets, chosen
        frames = self._frames = self._move_marks.copy()
        if self._remarked:
            for at in self._remarked[0]:
                frames[at] = _REMARKED
            targets = self._remarked[1] or targets
        frames[place] = frames[chosen] = RED
        frames.pop(0, None)
        old, marks = self._marks, bytearray(codes.BOARD_SIZE)
        for square in targets:
            marks[square] = _TARGET
        for at in frames:
            marks[at] |= frames[at]
        self._marks = marks
        self._invalidate_changes(old, marks)

    def flip(self, flipped: bool) -> None:
        if flipped != self.flipped:
            self.flipped = flipped
            self._arrange_hands()
            for plate in self.plates:
                plate.place()
            self.invalidate()

    def carry(self, place: int, x: int = 0, y: int = 0) -> None:
        """Float the piece of `place` at a point, above everything. Place 0 puts it away."""
        before = self._carried
        self._carried = None
        if place:
            x, y = min(max(x - 12, 0), self.w - 24), min(max(y - 12, 0), self.h - 24)
            self._carried = self.sprite_at(place), x, y
        for carried in (before, self._carried):
            if carried:
                self.screen.invalidate(carried[1], carried[2], PIECE_WIDTH, PIECE_WIDTH)

    def sprite_at(self, place: int) -> int:
        """The sheet has the near side's pieces, then from 16 the far side's. Gote's king is 王."""
        piece = self._contents[place] if place >= _HANDS else place & 7 | 16 << (place >> 3)
        return (8 if piece == 32 else piece & 15) + (0 if piece >> 5 == self.flipped else 16)

    def end_of(self, side: int) -> int:
        return NEAR if side == self.flipped else FAR

    def box_of(self, place: int) -> "Box | None":
        if place >= _HANDS:
            row, column = divmod(self._seen(place) - codes.FIRST_SQUARE, codes.ROW)
            return self.layout.cell(column, row)
        return self._slots[place][:4] if place in self._slots else None

    def place_at(self, x: int, y: int) -> int:
        """The place under a point. The board's rim counts as the square beside it."""
        layout = self.layout
        if _distance(layout.wood, x, y) == 0:
            column = min(max(x - layout.left, 0) // CELL_WIDTH, 8)
            row = min(max(y - layout.top, 0) // layout.cell_height, 8)
            return self._seen(codes.FIRST_SQUARE + row * codes.ROW + column)
        nearest, least = 0, _NEAR_MISS + 1
        for place, slot in self._slots.items():
            distance = _distance(slot[:4], x, y)
            if distance < least:
                nearest, least = place, distance
        return nearest

    def _seen(self, square: int) -> int:
        """Maps a square to where it is drawn, and back."""
        return codes.FIRST_SQUARE + codes.LAST_SQUARE - square if self.flipped else square

    def _arrange_hands(self) -> None:
        self._slots = {}
        for side in (0, 1) if self.w else ():
            places = [side * 8 + kind for kind in _HAND_ORDER]
            held = [place for place in places if self.all_kinds or self._contents[place]]
            for index, place in enumerate(held if side != self.hidden_hand else ()):
                count = self._contents[place]
                box = self.layout.slot(self.end_of(side), index, len(held))
                self._slots[place] = box + (str(count) if count > 1 else "",)

    def _invalidate_changes(self, old: "bytes | bytearray", new: "bytes | bytearray") -> None:
        """Slices are compared first, since a loop over every square takes a millisecond."""
        if not self.w:
            return  # not on a screen yet
        layout, invalidate = self.layout, self.screen.invalidate
        for side in (0, 1):
            if old[side * 8 : side * 8 + 8] != new[side * 8 : side * 8 + 8]:
                invalidate(*layout.trays[self.end_of(side)])
        for first in range(codes.FIRST_SQUARE, codes.LAST_SQUARE, codes.ROW):
            if old[first : first + 9] == new[first : first + 9]:
                continue
            run = changes = 0
            for square in range(first, first + 10):
                if square < first + 9 and old[square] != new[square]:
                    run += 1
                    changes |= old[square] ^ new[square] | self._contents[square]
                elif run:
                    leftmost = self._seen(square - (1 if self.flipped else run))
                    row, column = divmod(leftmost - codes.FIRST_SQUARE, codes.ROW)
                    x, y, _, height = layout.cell(column, row)
                    if changes == _TARGET:  # only dots, of which a drop brings up to 79
                        invalidate(x + 8, y + height // 2 - 4, run * CELL_WIDTH - 17, 8)
                    else:
                        invalidate(x - 1, y - 1, run * CELL_WIDTH + 1, height + 2)
                    run = changes = 0

    def draw(self, canvas: "Canvas") -> None:
        """It allocates nothing, no tuple, slice or string, which lets the canvas paint it fast."""
        shows_hand = False
        for x, y, width, height in self.layout.trays:
            if canvas.touches(x, y, width, height):
                canvas.fill(x, y, width, height, theme.BACKGROUND)
                shows_hand = True
        for place in self._slots if shows_hand else ():
            self._draw_slot(canvas, place)
        self._draw_wood(canvas)
        if self._carried:
            sprite, x, y = self._carried
            canvas.sprite(self.table.pieces, sprite, x, y)

    def _draw_wood(self, canvas: "Canvas") -> None:
        layout = self.layout
        x, y, width, depth = layout.wood
        if not canvas.touches(x, y, width, depth):
            return
        canvas.fill(x, y, width, depth, theme.WOOD)
        left, top, height = layout.left, layout.top, layout.cell_height
        first_column = _index(canvas.left - left, CELL_WIDTH)
        end_column = _index(canvas.right - left - 2, CELL_WIDTH) + 1
        first_row = _index(canvas.top - top, height)
        end_row = _index(canvas.bottom - top - 2, height) + 1
        for column in range(first_column, end_column + 1):
            canvas.fill(left + column * CELL_WIDTH, top, 1, 9 * height + 1, _GRID)
            if canvas.top < top and column < end_column:
                self._draw_label(canvas, 8 - column, left + 1 + column * CELL_WIDTH, top - 10, 0)
        for row in range(first_row, end_row + 1):
            canvas.fill(left, top + row * height, 9 * CELL_WIDTH, 1, _GRID)
        for row in range(first_row, end_row):
            y = top + 1 + row * height
            if canvas.right > left + 9 * CELL_WIDTH + 1:
                self._draw_label(canvas, row, left + 9 * CELL_WIDTH + 1, y + height // 2 - 6, 1)
            square = self._seen(codes.FIRST_SQUARE + row * codes.ROW + first_column)
            for column in range(first_column, end_column):
                if self._contents[square] or self._marks[square]:
                    self._draw_square(canvas, square, left + 1 + column * CELL_WIDTH, y)
                square += -1 if self.flipped else 1
        for square in self._frames:
            seen = self._seen(square) - codes.FIRST_SQUARE
            x, y = left + seen % codes.ROW * CELL_WIDTH, top + seen // codes.ROW * height
            if square >= _HANDS and canvas.touches(x, y, CELL_WIDTH + 1, height + 1):
                canvas.frame(x, y, CELL_WIDTH + 1, height + 1, _FRAMES[self._frames[square]], 2)

    def _draw_square(self, canvas: "Canvas", square: int, x: int, y: int) -> None:
        mark, height = self._marks[square], self.layout.cell_height - 1
        if mark & 7:
            canvas.fill(x, y, PIECE_WIDTH, height, _GROUNDS[mark & 7])
        if self._contents[square]:
            canvas.sprite(self.table.pieces, self.sprite_at(square), x, y)
            if mark & _TARGET:
                canvas.sprite(self.table.pieces, _CAPTURE_SPRITE, x, y)
        elif mark == _TARGET:
            canvas.image(self.table.dot, x + 8, y + height // 2 - 4, 8, 8)
        elif mark & _TARGET:
            canvas.sprite(self.table.pieces, _DOT_SPRITE, x, y)

    def _draw_label(self, canvas: "Canvas", index: int, x: int, y: int, is_rank: int) -> None:
        """One sprite has a file's digit in its top 9 rows, over a rank's kanji and its letter."""
        canvas.clip(x, y, 12 if is_rank else PIECE_WIDTH, 12 if is_rank else 9)
        if is_rank:
            x, y = x - (12 if self.table.preferences["western"] else 0), y - 9
        canvas.sprite(
            self.table.pieces, _LABEL_SPRITES + (8 - index if self.flipped else index), x, y
        )
        canvas.unclip()

    def _draw_slot(self, canvas: "Canvas", place: int) -> None:
        x, y, width, height, count = self._slots[place]
        if not canvas.touches(x, y, max(width, 38), height):
            return
        canvas.sprite(self.table.pieces, self.sprite_at(place), x, y + 1)
        if not self._contents[place]:
            canvas.tint(x, y, PIECE_WIDTH, height, theme.BACKGROUND, 20)
        if self._marks[place]:
            canvas.frame(x, y, PIECE_WIDTH, height, _FRAMES[self._marks[place]], 2)
        if count:
            # Pawns come last, so only a one-digit count ever has to lie over its piece.
            overlaps = width < 30 and place & codes.KIND != codes.PAWN
            x += width - 9 if overlaps else 23
            if overlaps:
                canvas.rounded(x, y + height - 12, 9, 12, _DOT, 3)
            canvas.text(count, x + 1, y + height - 14, theme.WHITE, SMALL)


def _index(offset: int, size: int) -> int:
    """The column or row at an offset from the grid's first line, or the nearest."""
    return 0 if offset < 0 else 8 if offset >= 8 * size else offset // size


def _distance(box: "Box", x: int, y: int) -> int:
    left, top, width, height = box
    return max(left - x, x - left - width + 1, top - y, y - top - height + 1, 0)
