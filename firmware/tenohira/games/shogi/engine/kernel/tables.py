"""Fills in board.Tables. This runs on the PC only; a board gets the finished bytes."""

import math
from random import Random  # type: ignore[attr-defined]  # MicroPython has none

from ... import codes
from ...codes import BISHOP, GOLD, KING, KNIGHT, LANCE, PAWN, PROMOTED, ROOK, SILVER
from . import board, classic
from .board import EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST

# (columns, rows) of directions 1 to 12
VECTORS = [
    *((column, row) for row in (-1, 0, 1) for column in (-1, 0, 1) if column or row),
    *((column, row) for row in (-2, 2) for column in (-1, 1)),
]
SQUARES = [codes.square_at(file, rank) for rank in range(1, 10) for file in range(9, 0, -1)]

_STRAIGHT = (NORTH, WEST, EAST, SOUTH)
_DIAGONAL = (NORTH_WEST, NORTH_EAST, SOUTH_WEST, SOUTH_EAST)
_GOLD = (NORTH_WEST, NORTH_EAST, *_STRAIGHT)

# Sente's piece: (steps, slides, what capturing it gains: its worth on the board and in hand)
PIECES: dict[int, tuple[tuple[int, ...], tuple[int, ...], int]] = {
    KING: (_STRAIGHT + _DIAGONAL, (), 15000),
    PAWN: ((NORTH,), (), 200),
    LANCE: ((), (NORTH,), 600),
    KNIGHT: ((board.FIRST_JUMP, board.FIRST_JUMP + 1), (), 700),
    SILVER: ((NORTH, *_DIAGONAL), (), 1000),
    BISHOP: ((), _DIAGONAL, 1500),
    ROOK: ((), _STRAIGHT, 1800),
    GOLD: (_GOLD, (), 1150),
    PROMOTED | PAWN: (_GOLD, (), 600),
    PROMOTED | LANCE: (_GOLD, (), 800),
    PROMOTED | KNIGHT: (_GOLD, (), 850),
    PROMOTED | SILVER: (_GOLD, (), 1050),
    PROMOTED | BISHOP: (_STRAIGHT, _DIAGONAL, 1850),
    PROMOTED | ROOK: (_DIAGONAL, _STRAIGHT, 2200),
}
_HAND_SHIFTS = {PAWN: 0, LANCE: 6, KNIGHT: 10, SILVER: 14, GOLD: 18, BISHOP: 22, ROOK: 25}


def directions_for(side: int, directions: tuple[int, ...]) -> list[int]:
    """Sente's directions as `side` moves in them, highest first so that eight fit 30 bits."""
    if side == codes.GOTE:
        vectors = [VECTORS[direction - 1] for direction in directions]
        directions = tuple(VECTORS.index((-column, -row)) + 1 for column, row in vectors)
    return sorted(directions, reverse=True)


def _fill_directions(tables: board.Tables) -> None:
    for direction, (column, row) in enumerate(VECTORS, 1):
        tables.offset[direction] = row * codes.ROW + column
        bits = [board.STEP_BIT << direction]
        longest = 1
        if direction < board.FIRST_JUMP:
            bits.append(board.SLIDE_BIT << direction)
            longest = 8
        for bit in bits:
            index = ((bit * board.BIT_HASH) & 0x3FFFFFFF) >> 25
            assert not tables.direction_of_bit[index], "BIT_HASH gives two bits one index"
            tables.direction_of_bit[index] = direction
        for distance in range(1, longest + 1):
            offset = distance * (row * board.WIDE_ROW + column)
            tables.direction[board.WIDE_CENTRE + offset] = direction
    for offset in range(board.OFFSETS):
        row, column = divmod(offset, board.WIDE_ROW)
        tables.distance[offset] = max(abs(row - 8), abs(column - 8))


def role_of_form(form: int) -> int:
    big = {PROMOTED | BISHOP: board.HORSE, PROMOTED | ROOK: board.DRAGON}
    return big.get(form, GOLD if form & PROMOTED else form)


def _fill_covers(tables: board.Tables, side: int, form: int) -> None:
    steps, slides, _ = PIECES[form]
    reached = [VECTORS[direction - 1] for direction in directions_for(side, steps)]
    for direction in directions_for(side, slides):
        column, row = VECTORS[direction - 1]
        reached += [(column, row), (2 * column, 2 * row)]
    for direction, (column, row) in enumerate(VECTORS, 1):
        tables.covers[(role_of_form(form) * 2 + side) * board.DIRECTIONS + direction] = sum(
            1 << bit
            for bit, (to_column, to_row) in enumerate([(0, 0), *VECTORS[:8]])
            if (to_column - column, to_row - row) in reached
        )


def _fill_pieces(tables: board.Tables, keys: Random) -> None:
    for side in (codes.SENTE, codes.GOTE):
        for form, (steps, slides, value) in PIECES.items():
            piece = form | codes.owner_bit(side)
            for place, direction in enumerate(directions_for(side, steps)):
                tables.steps[piece] |= direction << (4 * place)
                tables.reach[piece] |= board.STEP_BIT << direction
            for place, direction in enumerate(directions_for(side, slides)):
                tables.slides[piece] |= direction << (4 * place)
                tables.reach[piece] |= board.SLIDE_BIT << direction
            _fill_covers(tables, side, form)
            tables.role[piece] = role_of_form(form)
            tables.value[piece] = value
            tables.classic_worth[piece] = classic.WORTH.get(form, 0)
            tables.piece_key[piece] = keys.getrandbits(29) | 1
    for kind, shift in _HAND_SHIFTS.items():
        tables.hand_shift[kind] = shift


def _rank_rules(rank: int) -> int:
    """For a side's rank counted from the far end."""
    dead = {1: (PAWN, LANCE, KNIGHT), 2: (KNIGHT,)}.get(rank, ())
    return sum(1 << kind for kind in _HAND_SHIFTS if kind not in dead) | (rank <= 3)


def _fill_squares(tables: board.Tables, keys: Random) -> None:
    for square in SQUARES:
        file, rank = codes.file_of(square), codes.rank_of(square)
        tables.wide[square] = (rank - 1) * board.WIDE_ROW + 9 - file
        tables.file_bit[square] = 1 << file
        tables.rank_rules[square] = _rank_rules(rank) | (_rank_rules(10 - rank) << 8)
        tables.square_key[square] = keys.getrandbits(29)


def table_bytes() -> bytes:
    tables = board.Tables(bytearray(board.Tables.size))
    keys = Random(1)  # the opening book is stored by these keys
    _fill_directions(tables)
    _fill_pieces(tables, keys)
    _fill_squares(tables, keys)
    for number in range(64):
        tables.logarithm[number] = round(16 * math.log(number + 1))
    return bytes(tables.raw)
