"""The pictures, held in the lent buffers so that play never reads the flash."""

from array import array

from micropython import const

from tenohira.files import beside
from tenohira.games.castles.land import BRIDGE, CAPTAIN, FIRST_CELL, LAST_CELL, OPEN, ROW, WATER
from tenohira.games.castles.painter import COUNTED, GENERAL, paint_plate
from tenohira.paging import paged
from tenohira.ui import theme
from tenohira.ui.sprites import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tenohira.ui.canvas import Canvas

TILE = const(16)
KEEP = const(28)
VIEW_BYTES = const(9 * 256)
BANNERS = (theme.BLUE, theme.RED)

# A ground's picture has the ground's own number. These fill the gaps, and follow.
_BRIDGE_ACROSS = const(1)
_OTHER_MEADOW = const(5)
_SHORES = const(14)
_SIDES = (-ROW, 1, ROW, -1)
_TILE_BYTES = const(2 * TILE * TILE)

# Figures come by rank, then standing or striking, then side. These follow.
SPARK = const(12)
FLAG = const(13)
COIN = const(14)
ARROW = const(15)  # up, right, down and left, for each side; then the chosen soldier's cell


class Art:
    @paged
    def __init__(self, canvas: "Canvas", buffers: "Sequence[bytearray]") -> None:
        ground = Sheet(beside(__file__, "ground.spr"))
        ground.load(buffers[0])
        self.tile_pixels = memoryview(buffers[1])[: ground.count * _TILE_BYTES]
        for index, tile in enumerate(self.tiles):
            canvas.compose(ground, index, 0, tile)
        self._room = memoryview(buffers[0])
        self.figures = self._load("figures.spr")
        self._keeps = self._load("keeps.spr")
        self.digits = self._load("digits.spr").indices
        # The rest is lent to the one map that is on the screen, and to the world of a preview.
        start = len(self._room) - len(buffers[0]) & 3  # to begin on a whole word
        self.view_room = self._room[start : start + VIEW_BYTES]
        self.preview_room = self._room[start + VIEW_BYTES :]
        self.band = canvas.pixels
        self.window = array("H", bytes(14))

    @property
    def tiles(self) -> "list[memoryview]":
        pixels = self.tile_pixels
        return [pixels[at : at + _TILE_BYTES] for at in range(0, len(pixels), _TILE_BYTES)]

    def aim(self, canvas: "Canvas", top: int, bottom: int) -> None:
        """Point `painter` at the canvas's band, between two rows."""
        window = self.window
        window[0] = window[3] = canvas.left
        window[1] = canvas.top
        window[2] = canvas.right - canvas.left
        window[4] = top if top > canvas.top else canvas.top
        window[5] = canvas.right
        window[6] = bottom if bottom < canvas.bottom else canvas.bottom

    @paged
    def _load(self, name: str) -> Sheet:
        sheet = Sheet(beside(__file__, name))
        sheet.load(self._room)
        self._room = self._room[sheet.width * sheet.height * sheet.count :]
        return sheet

    @paged
    def soldier(
        self, canvas: "Canvas", x: int, y: int, side: int, strength: int, striking: bool
    ) -> None:
        rank = (strength >= CAPTAIN) + (strength >= GENERAL)
        canvas.sprite(self.figures, 4 * rank + 2 * striking + side, x, y)
        if strength >= COUNTED:
            self._plate(canvas, x + 8, y + 9, side, strength)

    def keep(self, canvas: "Canvas", x: int, y: int, side: int, walls: int) -> None:
        canvas.sprite(self._keeps, side, x, y)
        self._plate(canvas, x + KEEP // 2, y + KEEP - 7, side, walls)

    def _plate(self, canvas: "Canvas", middle: int, y: int, side: int, number: int) -> None:
        self.aim(canvas, 0, canvas.height)
        paint_plate(middle, y, side, number, self)


def tile_for(ground: memoryview, cell: int) -> int:
    """Which of `Art.tiles` shows a cell. It depends on neighbours only through where water lay."""
    here = ground[cell]
    if here == OPEN:
        return _OTHER_MEADOW if cell * cell % 7 < 2 else OPEN
    if here != WATER and here != BRIDGE:
        return here
    shores = 0
    for side in range(4):
        near = cell + _SIDES[side]
        on_map = FIRST_CELL <= near <= LAST_CELL and near % ROW
        if on_map and ground[near] != WATER and ground[near] != BRIDGE:
            shores |= 1 << side
    if here == WATER:
        return _SHORES + shores
    return _BRIDGE_ACROSS if shores & 0b1010 and not shores & 0b0101 else BRIDGE
