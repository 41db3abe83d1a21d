"""Classic's evaluation: material, and each piece's distance from both kings.

It is the baseline for every match, so it never changes.
"""

from ...codes import BISHOP, GOLD, KIND, KNIGHT, LANCE, PAWN, PROMOTED, ROOK, SILVER, owner_bit
from .board import Position, wide_offset

# In tenths of a pawn
WORTH = {
    PAWN: 10,
    LANCE: 35,
    KNIGHT: 40,
    SILVER: 55,
    GOLD: 60,
    BISHOP: 85,
    ROOK: 100,
    PROMOTED | PAWN: 55,
    PROMOTED | LANCE: 55,
    PROMOTED | KNIGHT: 55,
    PROMOTED | SILVER: 58,
    PROMOTED | BISHOP: 115,
    PROMOTED | ROOK: 130,
}
_IN_HAND = 11  # hundredths for each tenth
_ATTACKING = 6  # hundredths for each step nearer to the enemy king
_GUARDING = 4


def nearness(position: Position, square: int, king: int) -> int:
    return 8 - position.tables.distance[wide_offset(position, square, king)] if king else 0


def classic_total(position: Position, side: int) -> int:
    owner = position.sides[side]
    enemy_king = position.sides[side ^ 1].king
    total = 0
    for index in range(owner.piece_count):
        square = owner.squares[index]
        if square != owner.king:
            total += position.tables.classic_worth[position.board[square]] * 10
            total += nearness(position, square, enemy_king) * _ATTACKING
            total += nearness(position, square, owner.king) * _GUARDING
    for kind in range(PAWN, KIND + 1):
        worth = position.tables.classic_worth[kind | owner_bit(side)]
        total += position.hands[side * 8 + kind] * worth * _IN_HAND
    return total


def classic_score(position: Position) -> int:
    """For the side to move, in hundredths of a pawn."""
    return classic_total(position, position.side) - classic_total(position, position.side ^ 1)
