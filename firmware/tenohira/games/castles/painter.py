"""Paints the map in viper: in bytecode the whole of it takes a Pico 250 ms.

`looks` is three planes of 256 cells: the tile, the pose, and the arrow of a route or 0. A `window`
is as `ui.pixels` describes it.
"""

import micropython
from micropython import const

from tenohira.pointers import ptr8, ptr16, ptr32
from tenohira.ui.pixels import blend

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    object = Any  # viper knows only a few type names, and this is its name for anything

POSES = const(256)
ARROWS = const(512)

# A pose lasts a frame. Its low bits, if any, say that the soldier is still half way from the cell
# above, to the right, below or to the left: 1 to 4.
STEP_BITS = const(7)
STRIKING = const(8)
STRUCK = const(16)
LEFT_BEHIND = const(32)  # half of a soldier who has stepped off is still here

_TOP = const(28)
_FIRST_CELL = const(17)
_INDEXED = const(-1)
_SPARK = const(12)
_FLAG = const(13)
_CHOSEN = const(23)
_CAPTAIN = const(50)
GENERAL = const(200)  # the strength that earns golden horns
COUNTED = const(10)  # weaker soldiers show no number
# The theme's colours, which viper would otherwise have to look up.
_INK = const(0xA118)
_BLUE = const(0xBB1A)
_RED = const(0xE3D8)


@micropython.viper
def paint_ground(
    out: int, at: int, looks: object, tiles: object, band: object, window: object
) -> int:
    """Copy the tiles, two pixels at a time: a band's edges are on even columns.

    `out` and `at` are arguments only to be given the two registers.
    """
    source = ptr32(tiles)
    target = ptr32(band)
    tile_of = ptr8(looks)
    view = ptr16(window)
    y = view[4]
    out = ((y - view[1]) * view[2]) >> 1
    while y < view[6]:
        line = y - _TOP
        cell = _FIRST_CELL + (line & 0xF0) + (view[0] >> 4)
        skipped = (view[0] >> 1) & 7
        last = out + (view[2] >> 1)
        while last - out:
            at = (tile_of[cell] << 7) + ((line & 15) << 3) + skipped
            end = out + 8 - skipped
            if (last - end) >> 31:
                end = last
            while end - out:
                target[out] = source[at]
                out += 1
                at += 1
            skipped = 0
            cell += 1
        y += 1
    return 0


@micropython.viper
def paint_figures(
    lit: int, flag: int, looks: object, occupants: object, strengths: object, art: object
) -> int:
    """Paint what stands on the cells of the band, or is half a step from them."""
    look = ptr8(looks)
    occupant = ptr8(occupants)
    strength = ptr16(strengths)
    view = ptr16(art.window)
    top = ((view[4] - _TOP - 8) & -16) if view[4] > _TOP + 8 else 0
    while top < 240 and top + _TOP - 8 < view[6]:
        left = ((view[3] - 8) & -16) if view[3] > 8 else 0
        while left < 240 and left - 8 < view[5]:
            cell = _FIRST_CELL + top + (left >> 4)
            soldier = occupant[cell]
            pose = look[POSES + cell]
            x = left
            y = top + _TOP
            if cell == lit:
                _stamp(_CHOSEN, x, y, art)
            if soldier:
                step = pose & STEP_BITS
                men = strength[soldier]
                figure = soldier & 1
                if step & 1:
                    y += (step << 3) - 16
                elif step:
                    x += 24 - (step << 3)
                elif pose & STRIKING:
                    figure += 2
                if men >= _CAPTAIN:
                    figure += 8 if men >= GENERAL else 4
                _stamp(figure, x, y, art)
                if men >= COUNTED:
                    paint_plate(x + 8, y + 9, soldier & 1, men, art)
            elif look[ARROWS + cell]:
                _stamp(look[ARROWS + cell], x, y, art)
            if pose & STRUCK:
                _stamp(_SPARK, left, top + _TOP, art)
            if cell == flag:
                _stamp(_FLAG, left, top + _TOP, art)
            left += 16
        top += 16
    return 0


@micropython.viper
def _stamp(figure: int, x: int, y: int, art: object) -> int:
    window = art.window
    view = ptr16(window)
    if ((view[4] - y - 16) & (y - view[6])) >> 31:  # some of its rows are in the band
        sheet = art.figures
        blend(
            figure << 8, x, y, 16, 16, 1, sheet.indices, sheet.palette, _INDEXED, art.band, window
        )
    return 0


@micropython.viper
def paint_plate(x: int, y: int, side: int, number: int, art: object) -> int:
    """Write a number on the side's colour, with its middle at x and its top at y."""
    view = ptr16(art.window)
    first = view[4] - y if view[4] > y else 0
    last = view[6] - y if view[6] < y + 7 else 7
    if first >= last:
        return 0
    target = ptr16(art.band)
    shapes = ptr8(art.digits)
    # The columns, from the right: an edge, a gap, then three and a gap for each digit, an edge.
    edge = 14 if number > 99 else 10 if number > 9 else 6
    x += (edge >> 1) - 1
    column = shape = 0
    while column <= edge:
        part = (column + 2) & 3
        if not part:
            tens = (number * 205) >> 11
            shape = 15 * (number - 10 * tens) - 1
            number = tens
        face = _RED if side else _BLUE
        if column == 0 or column == edge:
            face = _INK
            part = 3
        row = first if x >= view[3] and x < view[5] else last
        out = (y + row - view[1]) * view[2] + x - view[0]
        while last - row:
            target[out] = face
            if part - 3 and row and row - 6 and shapes[shape + 3 * row - part]:
                target[out] = 0xFFFF
            out += view[2]
            row += 1
        x -= 1
        column += 1
    return 0
