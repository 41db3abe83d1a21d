"""Lays the weights files of earlier versions out as today's. Their maps are left stale."""

import numpy as np

from tenohira.games.shogi.engine.kernel import weights as layout
from tenohira.games.shogi.engine.kernel.board import OFFSETS, PIECE_ROLES, SLIDE_DIRECTIONS
from tenohira.games.shogi.engine.kernel.memory import offset_of
from tenohira_tools.training import shapes

VERSION_1_LANE_ZERO = 600
_VERSION_1_PADDING = 12  # bytes, among its views
_FORMER_CELLS = 66  # the room in the policy
_CELL_ODDS = offset_of(layout.Weights, "policy") + offset_of(layout.Policy, "by_enemy_king")
_CELL_ODDS_WIDTHS = layout.MOVE_CLASSES, layout.MOVE_CLASSES, PIECE_ROLES
_SHRINKAGE = (_FORMER_CELLS - layout.MAX_CELLS) * sum(_CELL_ODDS_WIDTHS)
_VERSION_1_ROWS = offset_of(layout.Weights, "threat") + _SHRINKAGE
_VERSION_2_ROWS = offset_of(layout.Weights, "mobility") + _SHRINKAGE


def _records(data: bytes, size: int) -> list[bytes]:
    return [data[at : at + size] for at in range(0, len(data), size)]


def from_version_1(data: bytes) -> bytes:
    """To version 2. It had no threats, and four rows for every kind in hand."""
    views, cells = offset_of(layout.Weights, "views"), offset_of(layout.Weights, "cell")
    first_cells = data[views + layout.View.size :][:OFFSETS]  # each view held its own
    data = data[:cells] + first_cells + data[cells + OFFSETS + _VERSION_1_PADDING :]
    rows = _records(data[_VERSION_1_ROWS:], layout.Row.size)
    hands = [count for count in shapes.HAND_ROW_COUNTS if count]
    for index, count in reversed(list(enumerate(hands))):
        first = shapes.HAND_ROW + index * layout.HAND_ROWS
        del rows[first + count : first + layout.HAND_ROWS]
    return data[:_VERSION_1_ROWS].ljust(_VERSION_2_ROWS, b"\0") + b"".join(rows)


def from_version_2(shape: shapes.Shape, data: bytes) -> bytes:
    """It had no mobility or neighbours, and the full shape told a few more offsets apart.

    Of cells that are now one, the last is kept. A file of another shape gives no bytes.
    """
    rows = _records(data[_VERSION_2_ROWS:], layout.Row.size)
    cells = data[offset_of(layout.Weights, "cell") :][:OFFSETS]
    count = max(cells, default=0) + 1
    expected = _FORMER_CELLS if shape.has_neighbours else shape.cell_count
    if count != expected or len(rows) != shape.piece_row + shapes.PIECE_CLASSES * count:
        return b""
    kept = np.zeros(shape.cell_count, int)
    kept[shape.cells.ravel()] = list(cells)
    head, rest = data[:_CELL_ODDS], data[_CELL_ODDS:_VERSION_2_ROWS]
    for width in _CELL_ODDS_WIDTHS:
        odds = _records(rest, width)
        head += b"".join(odds[cell] for cell in kept).ljust(layout.MAX_CELLS * width, b"\0")
        rest = rest[_FORMER_CELLS * width :]
    firsts = range(shape.piece_row, len(rows), count)
    rows[shape.piece_row :] = [rows[first + cell] for first in firsts for cell in kept]
    data = head + rest + bytes(SLIDE_DIRECTIONS) + b"".join(rows)
    return data.ljust(layout.Weights.size, b"\0") if shape.has_neighbours else data
