"""How sides, pieces, squares and moves are written as integers. The kernel shares these."""

from micropython import const

SENTE = const(0)
GOTE = const(1)

# A piece is one byte: kind | PROMOTED | owner.
KING = const(0)
PAWN = const(1)
LANCE = const(2)
KNIGHT = const(3)
SILVER = const(4)
BISHOP = const(5)
ROOK = const(6)
GOLD = const(7)
KIND = const(7)
PROMOTED = const(8)
EMPTY = const(0)
WALL = const(48)  # owned by both sides, so one test keeps a move off friends and on the board

# Rows of ten from rank a down, each a wall and files 9 to 1. Two rows of wall above and below
# stop a knight. Square 0 is a wall, and stands for "none".
ROW = const(10)
FIRST_SQUARE = const(21)
LAST_SQUARE = const(109)
BOARD_SIZE = const(132)

# A move is target | origin << 7 | PROMOTES. A drop has the kind in place of its origin.
NO_MOVE = const(0)
PROMOTES = const(0x4000)
MAX_LEGAL_MOVES = const(593)


def owner_bit(side: int) -> int:
    return 16 << side


def owner_of(piece: int) -> int:
    return piece >> 5


def square_at(file: int, rank: int) -> int:
    """Files and ranks count from 1, as in "7g" = (7, 7)."""
    return rank * ROW + 20 - file


def file_of(square: int) -> int:
    return ROW - square % ROW


def rank_of(square: int) -> int:
    return square // ROW - 1


def new_move(origin: int, target: int) -> int:
    return origin << 7 | target


def origin_of(move: int) -> int:
    return move >> 7 & 127


def target_of(move: int) -> int:
    return move & 127


def is_drop(move: int) -> bool:
    return move & 0x3C00 == 0
