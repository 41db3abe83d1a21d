"""The attacker's moves in a mate search: every check, found by walking out from the king."""

from ...codes import (
    FIRST_SQUARE,
    GOLD,
    LAST_SQUARE,
    PAWN,
    WALL,
    new_move,
    owner_bit,
)
from .board import (
    DIRECTIONS,
    FIRST_JUMP,
    SLIDE_BIT,
    STEP_BIT,
    Position,
    first_piece,
)
from .moves import add_move, add_moves_onto, droppable_kinds


def can_uncover_check(position: Position) -> bool:
    side = position.side
    king = position.sides[side ^ 1].king
    for direction in range(1, FIRST_JUMP):
        blocker = first_piece(position, king, -position.tables.offset[direction])
        slide = position.sides[side].attacks[blocker] & (SLIDE_BIT << direction)
        if (position.board[blocker] & WALL) == owner_bit(side) and slide:
            return True
    return False


def add_board_moves_onto(position: Position, target: int) -> None:
    if not position.board[target] & owner_bit(position.side):
        add_moves_onto(position, target, position.sides[position.side].attacks[target])


def add_drops_that_reach(position: Position, target: int, attack_bits: int) -> None:
    kinds = droppable_kinds(position, target)
    for kind in range(PAWN, GOLD + 1):
        reach = position.tables.reach[kind | owner_bit(position.side)]
        if (kinds >> kind) & 1 and reach & attack_bits:
            add_move(position, new_move(kind, target))


def add_check_candidates(position: Position) -> None:
    """For a side that is not in check. gives_check tells which of these moves do check."""
    king = position.sides[position.side ^ 1].king
    anywhere = can_uncover_check(position)
    if anywhere:
        for target in range(FIRST_SQUARE, LAST_SQUARE + 1):
            add_board_moves_onto(position, target)
    for direction in range(1, DIRECTIONS):
        target = king
        attack_bits = (STEP_BIT | SLIDE_BIT) << direction
        while attack_bits:
            target -= position.tables.offset[direction]
            if not anywhere:
                add_board_moves_onto(position, target)
            if position.board[target]:
                break
            add_drops_that_reach(position, target, attack_bits)
            attack_bits = SLIDE_BIT << direction if direction < FIRST_JUMP else 0
