"""The shape of a network: how finely it sees offsets from a king, and where its rows lie."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

import numpy as np

from tenohira.games.shogi.engine.kernel.board import PIECE_ROLES
from tenohira.games.shogi.engine.kernel.weights import HAND_ROWS, STATES, ZONE_RANKS

KING_ROW = 1  # after the row of zeros
HAND_ROW = KING_ROW + 9 * 5
# By enemy * 8 + kind. A set has only two bishops and two rooks.
HAND_ROW_COUNTS = np.array([0, *[HAND_ROWS] * 4, 2, 2, HAND_ROWS] * 2)
FIRST_HAND_ROWS = HAND_ROW + HAND_ROW_COUNTS.cumsum() - HAND_ROW_COUNTS
ZONE_ROW = HAND_ROW + int(HAND_ROW_COUNTS.sum())
ZONE_SQUARES = 3 * ZONE_RANKS
PIECE_CLASSES = 2 * PIECE_ROLES - 1  # the own king has rows of its own


@dataclass(frozen=True)
class Shape:
    cells: np.ndarray  # [rows down + 8, columns right + 8], with the king on the right half
    states: np.ndarray  # by 1 + (empty, own, enemy) * 9 + own attacks * 3 + enemy attacks
    has_neighbours: bool = False  # their table follows the rows, so those must number MAX_ROWS

    @property
    def cell_count(self) -> int:
        return int(self.cells.max()) + 1

    @property
    def state_count(self) -> int:
        return int(self.states.max()) + 1

    @property
    def piece_row(self) -> int:
        return ZONE_ROW + ZONE_SQUARES * self.state_count

    @property
    def rows(self) -> int:
        return self.piece_row + PIECE_CLASSES * self.cell_count


def _numbered(keys: list[Hashable]) -> np.ndarray:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])


def _cells(key: Callable[[int, int], Hashable]) -> np.ndarray:
    offsets = [(min(right, 4), down) for down in range(-8, 9) for right in range(-8, 9)]
    return _numbered([key(right, down) for right, down in offsets]).reshape(17, 17)


def _band(offset: int, *starts: int) -> int:
    return sum(offset >= start for start in starts)


def _fine_cell(right: int, down: int) -> Hashable:
    if down > 2 or right == down == 0:
        return "rare"
    if abs(right) <= 2 and down >= -3:
        return right, down, "exact"
    if down > 0 and right < -3:
        return "far behind"
    return _band(right, -5, -3, -2, 0, 1, 3), _band(down, -6, -4, -3, -1, 1)


def coarse_cell(right: int, down: int) -> Hashable:
    if abs(right) <= 2 and -3 <= down <= 2:
        return abs(right) == 2, _band(down, -2, -1, 1)
    return down < -3, down < -5


def _coarse_state(state: int) -> Hashable:
    """Only the enemy's attacks, and whether they outnumber the guards besides the king."""
    guards, threats = divmod((state - 1) % 9, 3)
    return state and (threats, threats > 0 and threats >= guards)


FULL = Shape(_cells(_fine_cell), np.arange(STATES), has_neighbours=True)
SMALL = Shape(_cells(coarse_cell), _numbered([_coarse_state(state) for state in range(STATES)]))
