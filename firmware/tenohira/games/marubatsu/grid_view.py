"""The board on screen: the marks, the winning line, and the teaching scores."""

from micropython import const

from tenohira.games.marubatsu import rules
from tenohira.games.marubatsu.teaching import SCORING, lessons
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import LARGE, SMALL
from tenohira.ui.language import tr
from tenohira.ui.sprites import Sheet
from tenohira.ui.widgets import Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from tenohira.ui.canvas import Canvas

STROKES = const(4)  # sprites for each mark, from begun to whole

_TOP = const(46)
_HEIGHT = const(220)
_CELL = const(68)
_GRID_LEFT = const(18)
_GRID_TOP = const(54)
_MARK_INSET = const(6)
_OVERSHOOT = const(20)
_RULING = theme.rgb(0x5A3F18)
_NOTE = theme.rgb(0xA01810)


def _corner(square: int) -> tuple[int, int]:
    return _GRID_LEFT + square % 3 * _CELL, _GRID_TOP + square // 3 * _CELL


def _centre(square: int) -> tuple[int, int]:
    x, y = _corner(square)
    return x + _CELL // 2, y + _CELL // 2


class GridView(Widget):
    opaque = True
    teacher = SCORING  # the level whose scores are shown

    def __init__(self, marks: Sheet, on_square: "Callable[[int], None]") -> None:
        super().__init__((0, _TOP, 240, _HEIGHT), "grid")
        self._marks = marks
        self._on_square = on_square
        # What each square shows: (sprite or -1, whether lit, score, note).
        self._squares = [(-1, False, "", "")] * 9
        self._lines: list[tuple[int, int, int]] = []
        self._grid = rules.START
        self._pressed = -1

    def set(self, grid: str, teaching: bool, newest: int = -1, strokes: int = STROKES) -> None:
        """Show a grid, with only some strokes of its newest mark written yet."""
        whole = strokes == STROKES
        lines = rules.winning_lines(grid) if whole else []
        if lines != self._lines:
            self.invalidate()
        self._grid = grid
        self._lines = lines
        taught = teaching and whole and not rules.is_over(grid)
        notes = _notes(grid, self.teacher) if taught else {}
        for square, mark in enumerate(grid):
            if mark != rules.EMPTY:
                sprite = (strokes if square == newest else STROKES) - 1
                lit = any(square in line for line in lines)
                shown = sprite + STROKES * (mark == rules.CROSS), lit, "", ""
            elif teaching and not whole:
                continue  # the old score stays until the new one is due, rather than blink
            else:
                shown = notes.get(square, (-1, False, "", ""))
            if shown != self._squares[square]:
                self._squares[square] = shown
                x, y = _corner(square)
                self.screen.invalidate(x, y, _CELL, _CELL)

    def draw(self, canvas: "Canvas") -> None:
        canvas.fill(self.x, self.y, self.w, self.h, theme.WOOD)
        for offset in (_CELL - 1, 2 * _CELL - 1):
            canvas.fill(_GRID_LEFT + offset, _GRID_TOP, 2, 3 * _CELL, _RULING)
            canvas.fill(_GRID_LEFT, _GRID_TOP + offset, 3 * _CELL, 2, _RULING)
        first = max((canvas.top - _GRID_TOP) // _CELL, 0)
        last = min((canvas.bottom - 1 - _GRID_TOP) // _CELL, 2)
        for square in range(3 * first, 3 * last + 3):
            self._draw_square(canvas, square)
        for line in self._lines:
            _strike(canvas, line)

    def _draw_square(self, canvas: "Canvas", square: int) -> None:
        sprite, lit, score, note = self._squares[square]
        x, y = _corner(square)
        if lit:
            canvas.rounded(x + 3, y + 3, _CELL - 6, _CELL - 6, theme.PAPER, 6)
        if sprite >= 0:
            canvas.sprite(self._marks, sprite, x + _MARK_INSET, y + _MARK_INSET)
        elif score:
            x += _CELL // 2
            canvas.text(score, x, y + 22, theme.INK if lit else _RULING, LARGE, CENTRE)
            canvas.text(note, x, y + 45, _NOTE, SMALL, CENTRE)

    def _square_at(self, x: int, y: int) -> int:
        """The margin belongs to the nearest square."""
        column = min(max((x - _GRID_LEFT) // _CELL, 0), 2)
        return 3 * min(max((y - _GRID_TOP) // _CELL, 0), 2) + column

    def on_down(self, x: int, y: int) -> None:
        self._pressed = self._square_at(x, y)

    def on_tap(self, x: int, y: int) -> None:
        # Sliding off a square before lifting takes the tap back.
        if self._square_at(x, y) == self._pressed:
            self._on_square(self._pressed)

    def targets(self) -> "Sequence[str]":
        return ["cell-%d" % square for square in rules.empty_squares(self._grid)]

    def locate(self, name: str) -> tuple[int, int] | None:
        return _centre(int(name[5:])) if name in self.targets() else None


def _notes(grid: str, level: int) -> dict[int, tuple[int, bool, str, str]]:
    """What each empty square shows."""
    words = {
        "": "",
        "win": tr("Win", "勝ち"),
        "block": tr("Block", "止める"),
        "safe": tr("Stop fork", "両取り防ぎ"),
        "trap": tr("Trap", "わな"),
        "highest": tr("Highest", "最高点"),
        "skipped": tr("Skips 0", "0は除く"),
        "any": tr("Any", "どこでも"),
    }
    return {
        square: (-1, lit, "%+d" % score if score else "0", words[reason])
        for square, (score, reason, lit) in lessons(grid, level).items()
    }


def _strike(canvas: "Canvas", line: tuple[int, int, int]) -> None:
    """Rule a thick line with round ends through three squares."""
    (x0, y0), (x1, y1) = _centre(line[0]), _centre(line[2])
    across = (x1 - x0) * _OVERSHOOT // (2 * _CELL)
    down = (y1 - y0) * _OVERSHOOT // (2 * _CELL)
    x0, y0, x1, y1 = x0 - across, y0 - down, x1 + across, y1 + down
    if not (across and down):
        canvas.rounded(x0 - 3, y0 - 3, x1 - x0 + 6, y1 - y0 + 6, theme.INK, 3)
        return
    for x, y in ((x0, y0), (x1, y1)):
        canvas.rounded(x - 3, y - 3, 6, 6, theme.INK, 3)
    for y in range(max(y0, canvas.top), min(y1, canvas.bottom)):
        canvas.fill(x0 + (y - y0) * across // down - 4, y, 8, 1, theme.INK)
