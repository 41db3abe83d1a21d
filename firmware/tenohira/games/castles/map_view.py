"""The map on the screen. Only the cells that changed, or that something crosses, are repainted."""

from array import array

from micropython import const

from tenohira import heap
from tenohira.games.castles import art, soldiers
from tenohira.games.castles.art import KEEP, TILE
from tenohira.games.castles.changes import list_changes
from tenohira.games.castles.land import FIRST_CELL, ROW, cell_at
from tenohira.ui import theme
from tenohira.ui.widgets import Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.castles.world import World
    from tenohira.ui.canvas import Canvas

TOP = const(28)
_SIDE = const(240)
_CELLS = const(256)
_CHOSEN = theme.rgb(0xFFF028)

# A cell's pose, which lasts a frame. Its low bits, if any, say that a soldier is half way between
# it and a neighbour, as that neighbour's place in _STEPS.
_STEPS = (0, -ROW, 1, ROW, -1)
_STEP_BITS = const(7)
_STRIKING = const(8)
_SPARK = const(16)
_AT_REST = bytes(_CELLS)


def left_of(cell: int) -> int:
    return (cell - FIRST_CELL & 15) * TILE


def top_of(cell: int) -> int:
    return (cell - FIRST_CELL & 0xF0) + TOP


class MapView(Widget):
    """A frame is `settle`, then `watch` after each tick of the world, then `show_changes`."""

    opaque = True

    def __init__(self, pictures: art.Art, world: "World") -> None:
        super().__init__((0, TOP, _SIDE, _SIDE))
        self.world = world
        self._art = pictures
        self._painted = array("H", bytes(4 * _CELLS))
        self._changed = bytearray(_CELLS)
        self._waiting = 0  # how many of those are still to be shown
        self._tiles = bytearray(_CELLS)
        self._poses = bytearray(_CELLS)
        self._walls = list(world.walls)
        self._lit = self._flag = 0
        self.show_changes()

    def settle(self) -> None:
        self._poses[:] = _AT_REST

    def watch(self, half_steps: bool) -> None:
        """Set the soldiers moving or striking, as the last tick's events tell."""
        world, poses = self.world, self._poses
        events = world.events
        for at in range(0, world.events_end, 3):
            event, cell = events[at], events[at + 2]
            here = world.cell[events[at + 1]]
            if event == soldiers.STEPPED:
                free = not (poses[cell] | poses[here]) & _STEP_BITS
                if half_steps and free and here - cell in _STEPS:
                    poses[cell] |= _STEPS.index(here - cell)
                    poses[here] |= _STEPS.index(cell - here)
            elif event != soldiers.JOINED:
                poses[here] |= _STRIKING
                if event == soldiers.FOUGHT:
                    poses[cell] |= _SPARK

    def show_changes(self, most: int = _CELLS) -> bool:
        """Have up to `most` changed cells repainted. True if the frame has more."""
        heap.lock()
        try:
            self._show_changes(most)
        finally:
            heap.unlock()
        return self._waiting > 0

    def _show_changes(self, most: int) -> None:
        world, changed = self.world, self._changed
        if not self._waiting:
            self._waiting = list_changes(
                world.ground, world.occupant, world.strength, self._poses, self._painted, changed
            )
            for side in range(2):
                if self._walls[side] != world.walls[side]:
                    self._walls[side] = world.walls[side]
                    self._repaint(world.castles[side])
                    if not world.walls[side]:
                        self._repaint_keep(world.castles[side])
        for _ in range(min(most, self._waiting)):
            self._waiting -= 1
            cell = changed[self._waiting]
            self._tiles[cell] = art.tile_for(world.ground, cell)
            self._repaint(cell)

    def _repaint(self, cell: int) -> None:
        if cell and self.screen:
            self.screen.shell.canvas.invalidate(left_of(cell), top_of(cell), TILE, TILE)

    def _repaint_keep(self, castle: int) -> None:
        """A fallen keep takes the victor's colours, and it overhangs its neighbours."""
        x, y = left_of(castle) - TILE, top_of(castle) - TILE
        self.screen.shell.canvas.invalidate(x, y, 3 * TILE, 2 * TILE)

    def mark(self, lit: int, flag: int) -> None:
        """Light up one cell, and plant the flag on another. 0 is none."""
        if lit != self._lit:
            self._repaint(self._lit)
            self._repaint(lit)
        if flag != self._flag:
            self._repaint(self._flag)
            self._repaint(flag)
        self._lit, self._flag = lit, flag

    def cell_under(self, x: int, y: int) -> int:
        return cell_at(x // TILE, (y - TOP) // TILE)

    def draw(self, canvas: "Canvas") -> None:
        self._draw_cells(canvas, False)
        self._draw_keeps(canvas)
        self._draw_cells(canvas, True)

    def _draw_cells(self, canvas: "Canvas", figures: bool) -> None:
        """Paint the ground of the band's cells, or else what stands on them."""
        left = canvas.left & -TILE
        top = (canvas.top - TOP & -TILE) + TOP if canvas.top > TOP else TOP
        bottom = canvas.bottom if canvas.bottom < TOP + _SIDE else TOP + _SIDE
        occupant, poses, tiles = self.world.occupant, self._poses, self._art.tiles
        for y in range(top, bottom, 16):
            cell = FIRST_CELL + y - TOP + (left >> 4)
            for x in range(left, canvas.right, 16):
                if not figures:
                    canvas.image(tiles[self._tiles[cell]], x, y, TILE, TILE)
                    if cell == self._lit:
                        canvas.fill(x, y, TILE, TILE, _CHOSEN)
                        canvas.frame(x, y, TILE, TILE, theme.INK)
                elif occupant[cell] or poses[cell] or cell == self._flag:
                    self._draw_figure(canvas, cell, x, y)
                cell += 1

    def _draw_figure(self, canvas: "Canvas", cell: int, x: int, y: int) -> None:
        world, pose = self.world, self._poses[cell]
        soldier = world.occupant[cell]
        step = _STEPS[pose & _STEP_BITS]
        if step and not (soldier and world.occupant[cell + step]):
            # Each of the two cells paints its own half.
            soldier = soldier or world.occupant[cell + step]
            canvas.clip(x, y, TILE, TILE)
        else:
            step = 0
        if soldier:
            across = 8 * step if step & 1 else 0
            down = 0 if step & 1 else step >> 1
            striking = pose & _STRIKING != 0 and not step
            strength = world.strength[soldier]
            self._art.soldier(canvas, x + across, y + down, soldier & 1, strength, striking)
        if step:
            canvas.unclip()
        if pose & _SPARK:
            canvas.sprite(self._art.figures, art.SPARK, x, y)
        if cell == self._flag:
            canvas.sprite(self._art.figures, art.FLAG, x, y)

    def _draw_keeps(self, canvas: "Canvas") -> None:
        for side in range(2):
            castle = self.world.castles[side]
            x, y = left_of(castle) - (KEEP - TILE) // 2, top_of(castle) + TILE - KEEP
            if canvas.touches(x, y, KEEP, KEEP):
                canvas.clip(0, TOP, _SIDE, _SIDE)
                walls = self._walls[side]
                self._art.keep(canvas, x, y, side if walls else 1 - side, walls)
                canvas.unclip()
