"""The map on the screen. Only the parts in which something changed are repainted."""

from micropython import const

from tenohira import heap
from tenohira.games.castles import art, painter, soldiers
from tenohira.games.castles.art import KEEP, TILE
from tenohira.games.castles.changes import list_changes
from tenohira.games.castles.land import FIRST_CELL, ROW, cell_at
from tenohira.games.castles.painter import ARROWS, LEFT_BEHIND, POSES, STEP_BITS, STRIKING, STRUCK
from tenohira.paging import paged
from tenohira.ui.widgets import Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.castles.world import World
    from tenohira.ui.canvas import Canvas

TOP = const(28)
_SIDE = const(240)
_CELLS = const(256)
_STEPS = (0, -ROW, 1, ROW, -1)  # by a pose's low bits
_AT_REST = bytes(_CELLS)
# A rectangle costs a Pico as much as 25 cells, so all but a few changes are painted in strips.
_FEW = const(10)
_STRIP = const(4 * ROW)


def left_of(cell: int) -> int:
    return (cell - FIRST_CELL & 15) * TILE


def top_of(cell: int) -> int:
    return (cell - FIRST_CELL & 0xF0) + TOP


class MapView(Widget):
    """A frame is `settle`, then `watch` after each tick of the world, then `show_changes`."""

    opaque = True

    @paged
    def __init__(
        self, pictures: art.Art, world: "World", room: "memoryview | None" = None
    ) -> None:
        """`room` is `art.VIEW_BYTES` for its planes, which else go on the heap."""
        super().__init__((0, TOP, _SIDE, _SIDE))
        self.world = world
        self._art = pictures
        room = room or memoryview(bytearray(art.VIEW_BYTES))
        for start in range(0, art.VIEW_BYTES, _CELLS):
            room[start : start + _CELLS] = _AT_REST
        self._looks = room[: 3 * _CELLS]
        self._poses = room[POSES:ARROWS]
        self._grounds = room[3 * _CELLS : 4 * _CELLS]  # for which the tiles were chosen
        self._changed = room[4 * _CELLS : 5 * _CELLS]
        self._painted = room[5 * _CELLS :]
        self._waiting = 0  # how many of the changed cells are still to be shown
        self._few = False
        self._arrows: dict[int, int] = {}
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
                if half_steps and not poses[here] & STEP_BITS and cell - here in _STEPS:
                    poses[here] |= _STEPS.index(cell - here)
                    poses[cell] |= LEFT_BEHIND
            elif event != soldiers.JOINED:
                poses[here] |= STRIKING
                if event == soldiers.FOUGHT:
                    poses[cell] |= STRUCK

    def show_changes(self, most: int = _CELLS) -> bool:
        """Have changed cells repainted, up to about `most`. True if the frame has more."""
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
            self._few = self._waiting <= _FEW
            for side in range(2):
                if self._walls[side] != world.walls[side]:
                    self._walls[side] = world.walls[side]
                    self._repaint(world.castles[side])
                    if not world.walls[side]:
                        self._repaint_keep(world.castles[side])
        while self._waiting and most > 0:
            most -= self._show_strip()

    def _show_strip(self) -> int:
        """Repaint the changes in the next four rows. Returns how many cells that takes."""
        changed, ground, grounds = self._changed, self.world.ground, self._grounds
        waiting = self._waiting
        last = first = changed[waiting - 1]
        limit = (last & 0xF0) - _STRIP + ROW
        left, right = ROW, 0
        while waiting and changed[waiting - 1] >= limit:
            waiting -= 1
            first = changed[waiting]
            if ground[first] != grounds[first]:
                grounds[first] = ground[first]
                self._looks[first] = art.tile_for(ground, first)
            if self._few:
                self._repaint(first)
            column = first & 15
            if column < left:
                left = column
            if column > right:
                right = column
        self._waiting = waiting
        if self._few or not self.screen:
            return 1
        across, down = right + 1 - left, (last >> 4) + 1 - (first >> 4)
        x, y = (left - 1) * TILE, top_of(first)
        self.screen.shell.canvas.invalidate(x, y, across * TILE, down * TILE)
        return across * down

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

    def point(self, arrows: "dict[int, int]") -> None:
        """Show these pictures, by cell, in place of the last."""
        looks = self._looks
        for cell in self._arrows:
            if cell not in arrows:
                looks[ARROWS + cell] = 0
                self._painted[2 * cell] = 0  # as if rock, so the next frame finds a change
        for cell in arrows:
            if looks[ARROWS + cell] != arrows[cell]:
                looks[ARROWS + cell] = arrows[cell]
                self._painted[2 * cell] = 0
        self._arrows = arrows

    def cell_under(self, x: int, y: int) -> int:
        return cell_at(x // TILE, (y - TOP) // TILE)

    def draw(self, canvas: "Canvas") -> None:
        pictures, world, looks = self._art, self.world, self._looks
        pictures.aim(canvas, TOP, TOP + _SIDE)
        painter.paint_ground(0, 0, looks, pictures.tile_pixels, canvas.pixels, pictures.window)
        if self._draw_keeps(canvas):
            pictures.aim(canvas, TOP, TOP + _SIDE)
        painter.paint_figures(
            self._lit, self._flag, looks, world.occupant, world.strength, pictures
        )

    def _draw_keeps(self, canvas: "Canvas") -> bool:
        """Returns whether either lies in the band."""
        drawn = False
        for side in range(2):
            castle = self.world.castles[side]
            y = (castle & 0xF0) - ROW + TOP + TILE - KEEP
            if y < canvas.bottom and y + KEEP > canvas.top:
                canvas.clip(0, TOP, _SIDE, _SIDE)
                walls = self._walls[side]
                x = left_of(castle) - (KEEP - TILE) // 2
                self._art.keep(canvas, x, y, side if walls else 1 - side, walls)
                canvas.unclip()
                drawn = True
        return drawn
