"""What the network and the policy see in a sample.

This works from the bare board and shares no code with the kernel, so the two check each other.
"""

import numba
import numpy as np

from tenohira.games.shogi import codes
from tenohira.games.shogi.codes import BOARD_SIZE, FIRST_SQUARE, LAST_SQUARE, ROW, WALL
from tenohira.games.shogi.engine.kernel import tables
from tenohira.games.shogi.engine.kernel.board import PIECE_CODES, PIECE_ROLES, SLIDE_DIRECTIONS
from tenohira.games.shogi.engine.kernel.weights import (
    FACINGS,
    HAND_ROWS,
    NEIGHBOUR_PLACES,
    ZONE_RANKS,
)
from tenohira_tools.training.shapes import FIRST_HAND_ROWS, KING_ROW, ZONE_ROW, Shape

# The linear terms: each is counted for its owner and against the other side. Term 0 is unused.
TEMPO = 1
MATERIAL = 2
HAND_MATERIAL = MATERIAL + 16
PLACEMENT = HAND_MATERIAL + 8 * HAND_ROWS
THREAT = PLACEMENT + PIECE_ROLES * 81
MOBILITY = THREAT + 2 * PIECE_ROLES * PIECE_ROLES
NEIGHBOUR = MOBILITY + SLIDE_DIRECTIONS
LINEAR_TERMS = NEIGHBOUR + PIECE_ROLES * NEIGHBOUR_PLACES * FACINGS

_MOST_ROWS = 40 + 3 * ZONE_RANKS + 1  # lists end at a 0
_MOST_SLID = 2 * 20 + 2 * 20 + 4 * 9  # by rooks, bishops and lances, walls included
_MOST_TERMS = (2 + 8) * 40 + _MOST_SLID + 16  # a piece has two and its neighbours; threats

ROLES = np.zeros(PIECE_CODES, np.int64)
_REACH = np.zeros((PIECE_CODES, 2, 8), np.int64)  # steps, then slides, as offsets
for _side in (codes.SENTE, codes.GOTE):
    for _form, (*_ways, _) in tables.PIECES.items():
        _piece = _form | codes.owner_bit(_side)
        ROLES[_piece] = tables.role_of_form(_form)
        for _way, _directions in enumerate(_ways):
            for _index, _direction in enumerate(tables.directions_for(_side, _directions)):  # type: ignore[arg-type]
                _column, _row = tables.VECTORS[_direction - 1]
                _REACH[_piece, _way, _index] = _row * ROW + _column
_SLIDES = np.array([row * ROW + column for column, row in tables.VECTORS[:SLIDE_DIRECTIONS]])


@numba.njit
def survey(squares: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The whole board, each side's attack counts, and the kings."""
    board = np.full(BOARD_SIZE, WALL, np.uint8)
    board[FIRST_SQUARE : LAST_SQUARE + 1] = squares
    attacks = np.zeros((2, BOARD_SIZE), np.uint8)
    kings = np.zeros(2, np.int64)
    for square in range(FIRST_SQUARE, LAST_SQUARE + 1):
        piece = board[square]
        if piece in (0, WALL):
            continue
        if piece & 15 == 0:
            kings[piece >> 5] = square
        for way in range(2):
            for offset in _REACH[piece, way]:
                target = square
                while offset:
                    target += offset
                    attacks[piece >> 5, target] += 1
                    if way == 0 or board[target]:
                        break
    return board, attacks, kings


@numba.njit
def state_at(board: np.ndarray, attacks: np.ndarray, side: int, square: int) -> int:
    piece = board[square]
    if piece == WALL:
        return 0
    holder = 1 + (piece >> 5 != side) if piece else 0
    guards, threats = attacks[side, square] & 7, attacks[side ^ 1, square] & 7
    return 1 + holder * 9 + min(guards, 2) * 3 + min(threats, 2)


@numba.njit
def axes_of(king: int, side: int) -> tuple[int, int]:
    """The signs that turn the board for a king: of columns, and of rows."""
    column = king % ROW - 1
    return (1 if column > 4 or (column == 4 and side == 0) else -1), 1 - 2 * side


@numba.njit
def cell_at(cells: np.ndarray, king: int, side: int, square: int) -> int:
    right, down = axes_of(king, side)
    return cells[(square // ROW - king // ROW) * down + 8, (square % ROW - king % ROW) * right + 8]


@numba.njit
def _place(square: int, side: int) -> int:
    place = (square // ROW - 2) * 9 + square % ROW - 1
    return 80 - place if side else place


@numba.njit
def facing_of(piece: int, side: int) -> int:
    return 0 if piece in (0, WALL) else 1 + (piece >> 5 ^ side) * PIECE_ROLES + ROLES[piece]


@numba.njit
def _list_neighbours(board: np.ndarray, square: int, terms: np.ndarray, count: int) -> int:
    """A term for each piece that touches this one. Returns the new count of terms."""
    side, first = board[square] >> 5, ROLES[board[square]] * NEIGHBOUR_PLACES
    for rank in range(3):
        for file in range(-1, 2):
            other = square + (1 - rank) * (2 * side - 1) * ROW + file
            facing = facing_of(board[other], side)
            if facing and other != square:
                terms[count] = NEIGHBOUR + (first + 2 * rank + abs(file)) * FACINGS + facing
                count += 1
    return count


@numba.njit
def _list_slides(board: np.ndarray, square: int, terms: np.ndarray, count: int) -> int:
    """A term for each square that a piece's slides reach. Returns the new count of terms."""
    piece = board[square]
    for offset in _REACH[piece, 1]:
        if not offset:
            break
        term = MOBILITY + np.searchsorted(_SLIDES, -offset if piece >> 5 else offset)
        target = square
        while target == square or not board[target]:
            target += offset
            terms[count] = term
            count += 1
    return count


@numba.njit
def _list_threats(board: np.ndarray, attacks: np.ndarray, side: int, terms: np.ndarray) -> None:
    """A term for each attack on one of a side's pieces, as far as there is room."""
    count = 0
    for square in range(FIRST_SQUARE, LAST_SQUARE + 1):
        attacker = board[square]
        if attacker >> 4 != 2 - side:
            continue
        for way in range(2):
            for offset in _REACH[attacker, way]:
                if not offset:
                    break
                target = square + offset
                while way and not board[target]:
                    target += offset
                if board[target] >> 4 == 1 + side and count < len(terms):
                    victim = (attacks[side, target] > 0) * PIECE_ROLES + ROLES[board[target]]
                    terms[count] = THREAT + victim * PIECE_ROLES + ROLES[attacker]
                    count += 1


@numba.njit
def _extract(
    boards: np.ndarray,
    hands: np.ndarray,
    sides: np.ndarray,
    cells: np.ndarray,
    states: np.ndarray,
    has_neighbours: bool,
) -> tuple[np.ndarray, np.ndarray]:
    rows = np.zeros((len(boards), 2, _MOST_ROWS), np.uint16)
    terms = np.zeros((len(boards), 2, _MOST_TERMS), np.uint16)
    cell_count, state_count = cells.max() + 1, states.max() + 1
    piece_row = ZONE_ROW + 3 * ZONE_RANKS * state_count
    for sample in range(len(boards)):
        board, attacks, kings = survey(boards[sample])
        for turn in range(2):
            side = sides[sample] ^ turn
            king = kings[side]
            seen, owned = rows[sample, turn], terms[sample, turn]
            king_row, king_column = divmod(_place(king, side), 9)
            seen[0] = KING_ROW + king_row * 5 + abs(king_column - 4)
            count, term = 1, 0
            for index in range(16):
                enemy, kind = index >> 3 ^ side, index & 7
                for before in range(hands[sample, index]):
                    nth = min(before, HAND_ROWS - 1)
                    seen[count] = FIRST_HAND_ROWS[enemy * 8 + kind] + nth
                    count += 1
                    if not enemy:
                        owned[term] = HAND_MATERIAL + kind * HAND_ROWS + nth
                        term += 1
            for square in range(FIRST_SQUARE, LAST_SQUARE + 1):
                piece = board[square]
                if piece in (0, WALL):
                    continue
                enemy = piece >> 5 ^ side
                if not enemy:
                    owned[term] = MATERIAL + (piece & 15)
                    owned[term + 1] = PLACEMENT + ROLES[piece] * 81 + _place(square, side)
                    term = _list_slides(board, square, owned, term + 2)
                    if has_neighbours:
                        term = _list_neighbours(board, square, owned, term)
                if square != king:
                    first = piece_row + (enemy * PIECE_ROLES + ROLES[piece] - 1) * cell_count
                    seen[count] = first + cell_at(cells, king, side, square)
                    count += 1
            _list_threats(board, attacks, side, owned[term:])
            right, down = axes_of(king, side)
            for slot in range(3 * ZONE_RANKS):
                square = king + (1 - slot // 3) * down * ROW + (slot % 3 - 1) * right
                state = states[state_at(board, attacks, side, square)]
                if state:
                    seen[count] = ZONE_ROW + slot * state_count + state
                    count += 1
    return rows, terms


def value_features(samples: np.ndarray, shape: Shape) -> tuple[np.ndarray, np.ndarray]:
    """The rows and the linear terms of each sample: for the side to move, then the other."""
    positions = samples["board"], samples["hands"], samples["side"]
    return _extract(*positions, shape.cells, shape.states, shape.has_neighbours)
