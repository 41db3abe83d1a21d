"""The field on screen: what is shown of it just now, and the strokes that swap two pieces."""

from micropython import const

from tenohira.files import beside
from tenohira.games.swap.field import CELLS, KINDS, SIDE, are_neighbours
from tenohira.games.swap.painter import paint
from tenohira.ui import theme
from tenohira.ui.sprites import Sheet
from tenohira.ui.widgets import Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from tenohira.ui.canvas import Canvas

CELL = const(28)
SPAN = const(224)
LEFT = const(8)
TOP = const(64)
BLANK = const(7)  # the tile after the animals'
TILES_SIZE = const(8 * 2 * 28 * 28)  # bytes, at the start of the buffer that the view is given
GROUND = theme.rgb(0x182830)

_TILE_BYTES = const(2 * 28 * 28)
_DRAG_PIXELS = const(12)


def corner(cell: int) -> tuple[int, int]:
    return LEFT + cell % SIDE * CELL, TOP + cell // SIDE * CELL


def pair_box(first: int, second: int) -> tuple[int, int, int, int]:
    x, y = corner(min(first, second))
    return (x, y, 2 * CELL, CELL) if abs(first - second) == 1 else (x, y, CELL, 2 * CELL)


class FieldView(Widget):
    """`cells` and `fallen` are as `paint` takes them; `loose` sprites are drawn over them.

    Over those go the `marks` of the `specials`.
    """

    opaque = True

    def __init__(
        self, canvas: "Canvas", buffer: bytearray, on_swap: "Callable[[int, int], None]"
    ) -> None:
        super().__init__((LEFT, TOP, SPAN, SPAN), "field")
        self.empty()
        self.covered = False
        self._held: int | None = None
        self._held_at = 0, 0
        self._on_swap = on_swap
        self._tiles = buffer
        self.sheet = Sheet(beside(__file__, "animals.spr"))
        for tile in range(BLANK + 1):
            into = memoryview(buffer)[tile * _TILE_BYTES : (tile + 1) * _TILE_BYTES]
            sprite = tile if tile < KINDS else self.sheet.count - 1
            canvas.compose(self.sheet, sprite, GROUND, into)
        self._marks = Sheet(beside(__file__, "specials.spr"))
        self._marks.load(bytearray(self._marks.count * CELL * CELL))

    def draw(self, canvas: "Canvas") -> None:
        if self.covered:
            canvas.fill(LEFT, TOP, SPAN, SPAN, GROUND)
            return
        paint(
            canvas.left - LEFT,
            canvas.right - LEFT,
            canvas.top - TOP,
            canvas.bottom - TOP,
            self.fallen,
            self.cells,
            self._tiles,
            canvas.pixels,
        )
        for sprite, x, y in self.loose:
            if canvas.left - CELL < x < canvas.right and canvas.top - CELL < y < canvas.bottom:
                canvas.sprite(self.sheet, sprite, x, y)
        for power, x, y in self.marks:
            if canvas.left - CELL < x < canvas.right and canvas.top - CELL < y < canvas.bottom:
                canvas.sprite(self._marks, power, x, y)
        if self.hint:
            x, y, w, h = pair_box(*self.hint)
            canvas.frame(x, y, w, h, theme.WHITE, 2)
        if self.selected is not None:
            x, y = corner(self.selected)
            canvas.frame(x, y, CELL, CELL, theme.ACCENT, 2)
        if not self.enabled:
            canvas.tint(LEFT, TOP, SPAN, SPAN, GROUND, 20)

    def empty(self) -> None:
        self.cells = bytearray(bytes([BLANK]) * CELLS + bytes(CELLS))
        self.fallen = 0
        self.loose: list[tuple[int, int, int]] = []  # sprite, x, y
        self.show_specials({})
        self.selected: int | None = None
        self.hint: tuple[int, int] | None = None

    def show_specials(self, specials: "dict[int, int]") -> None:
        """Put their marks at rest. It is for the caller to have the cells repainted."""
        self.specials = dict(specials)
        self.marks = [(power,) + corner(cell) for cell, power in specials.items()]

    def select(self, cell: int | None) -> None:
        for each in (self.selected, cell):
            if each is not None:
                x, y = corner(each)
                self.screen.invalidate(x, y, CELL, CELL)
        self.selected = cell

    def show_hint(self, move: tuple[int, int] | None) -> None:
        for each in (self.hint, move):
            if each:
                self.screen.invalidate(*pair_box(*each))
        self.hint = move

    def cover(self, covered: bool) -> None:
        if covered != self.covered:
            self.covered = covered
            self.invalidate()

    def on_down(self, x: int, y: int) -> None:
        cell = (y - TOP) // CELL * SIDE + (x - LEFT) // CELL
        self._held = cell
        self._held_at = x, y
        # Beside the selection, it is too early to tell a second tap from the start of a drag.
        if self.selected is None or not are_neighbours(self.selected, cell):
            self.select(None if cell == self.selected else cell)

    def on_tap(self, x: int, y: int) -> None:
        first, second = self.selected, self._held
        if first is not None and second is not None and are_neighbours(first, second):
            self._swap(first, second)

    def on_drag(self, x: int, y: int) -> None:
        if self._held is None:
            return
        across, down = x - self._held_at[0], y - self._held_at[1]
        if max(abs(across), abs(down)) >= _DRAG_PIXELS:
            step, distance = (1, across) if abs(across) > abs(down) else (SIDE, down)
            target = self._held + (step if distance > 0 else -step)
            if are_neighbours(self._held, target):
                self._swap(self._held, target)

    def _swap(self, first: int, second: int) -> None:
        self._held = None
        self.select(None)
        if self.enabled:
            self._on_swap(first, second)

    def targets(self) -> "Sequence[str]":
        return ["cell-%d" % cell for cell in range(CELLS)]

    def locate(self, name: str) -> tuple[int, int] | None:
        if name not in self.targets():
            return None
        x, y = corner(int(name[5:]))
        return x + CELL // 2, y + CELL // 2
