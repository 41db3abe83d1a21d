"""The pictures, held in the lent buffers so that play never reads the flash."""

from micropython import const

from tenohira.files import beside
from tenohira.games.castles.land import BRIDGE, CAPTAIN, FIRST_CELL, LAST_CELL, OPEN, ROW, WATER
from tenohira.ui import theme
from tenohira.ui.sprites import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tenohira.ui.canvas import Canvas

TILE = const(16)
KEEP = const(28)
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

_GENERAL = const(200)  # the strength that earns golden horns
_COUNTED = const(10)  # weaker soldiers show no number


class Art:
    def __init__(self, canvas: "Canvas", buffers: "Sequence[bytearray]") -> None:
        ground = Sheet(beside(__file__, "ground.spr"))
        ground.load(buffers[0])
        room = memoryview(buffers[1])
        self.tiles = [
            room[at * _TILE_BYTES : (at + 1) * _TILE_BYTES] for at in range(ground.count)
        ]
        for index, tile in enumerate(self.tiles):
            canvas.compose(ground, index, 0, tile)
        self._room = memoryview(buffers[0])
        self.figures = self._load("figures.spr")
        self._keeps = self._load("keeps.spr")
        self._digits = self._load("digits.spr")

    def _load(self, name: str) -> Sheet:
        sheet = Sheet(beside(__file__, name))
        sheet.load(self._room)
        self._room = self._room[sheet.width * sheet.height * sheet.count :]
        return sheet

    def soldier(
        self, canvas: "Canvas", x: int, y: int, side: int, strength: int, striking: bool
    ) -> None:
        rank = (strength >= CAPTAIN) + (strength >= _GENERAL)
        counted = strength >= _COUNTED
        canvas.sprite(self.figures, 4 * rank + 2 * striking + side, x, y)
        if counted:
            self._plate(canvas, x + 8, y + 9, side, strength)

    def keep(self, canvas: "Canvas", x: int, y: int, side: int, walls: int) -> None:
        canvas.sprite(self._keeps, side, x, y)
        self._plate(canvas, x + KEEP // 2, y + KEEP - 7, side, walls)

    def _plate(self, canvas: "Canvas", middle: int, y: int, side: int, number: int) -> None:
        digits = 1 + (number > 9) + (number > 99)
        x = middle - 2 * digits - 1
        canvas.fill(x - 1, y, 4 * digits + 3, 7, theme.INK)
        canvas.fill(x, y, 4 * digits + 1, 7, BANNERS[side])
        while digits:
            digits -= 1
            canvas.sprite(self._digits, number % 10, x + 1 + 4 * digits, y + 1)
            number //= 10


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
