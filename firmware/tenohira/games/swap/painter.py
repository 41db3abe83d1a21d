"""Paints the field's pieces, at rest or falling, in viper.

This is all that a frame costs beyond the bus. It moves two pixels at a time, which the canvas
allows by keeping the edges of its bands on even columns.
"""

import micropython
from micropython import const

from tenohira.pointers import ptr8, ptr32

_CELL = const(28)
_WORDS = const(14)  # in one line of a tile
_SPAN = const(224)
_BLANK_LINE = const(7 * 28 * 14)


@micropython.viper
def paint(
    at: int,
    line: int,
    top: int,
    bottom: int,
    fallen: int,
    cells: object,
    tiles: object,
    band: object,
) -> int:
    """Paint the lines from top to bottom of a band, in pixels from the field's top left corner.

    The band's left and right edges come in `at` and `line`, because the first two arguments get
    registers, which the inner loop wants. `cells` holds each cell's tile, then the rows that it
    has to drop, of which `fallen` pixels are done. Returns the number of lines in the field.
    """
    pieces = ptr8(cells)
    source = ptr32(tiles)
    target = ptr32(band)
    left = at >> 1
    right = line >> 1
    stride = right - left
    lowest = (bottom if bottom < _SPAN else _SPAN) - 1
    highest = top if top > 0 else 0
    for column in range(8):
        first = column * _WORDS
        skipped = left - first if left > first else 0
        words = (right - first if right - first < _WORDS else _WORDS) - skipped
        if words <= 0:
            continue
        # Upwards, because a piece is never below its own cell.
        row = lowest // _CELL
        piece_top = _SPAN
        while row < 7 and pieces[72 + row * 8 + column] * _CELL > fallen:
            row += 1
        y = lowest
        tile = 0
        while y >= highest:
            while y < piece_top:
                piece_top = -_SPAN
                if row >= 0:
                    lift = pieces[64 + row * 8 + column] * _CELL - fallen
                    piece_top = row * _CELL - (lift if lift > 0 else 0)
                    tile = pieces[row * 8 + column] * _CELL
                row -= 1
            line = _BLANK_LINE
            if y - piece_top < _CELL:
                line = (tile + y - piece_top) * _WORDS + skipped
            at = (y - top) * stride + first + skipped - left
            end = at + words
            if words & 1:
                target[at] = source[line]
                at += 1
                line += 1
            while at < end:
                target[at] = source[line]
                target[at + 1] = source[line + 1]
                at += 2
                line += 2
            y -= 1
    return lowest + 1 - highest
