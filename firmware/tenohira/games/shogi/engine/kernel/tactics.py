"""What the attack map says of a move before it is made: checks, exchanges, mate in one."""

from ...codes import KIND, PAWN, is_drop, new_move, origin_of, owner_bit, target_of
from .board import (
    ATTACK_COUNT,
    ATTACKERS,
    DIRECTIONS,
    FIRST_JUMP,
    SLIDE_BIT,
    STEP_BIT,
    Position,
    attacker_of,
    direction_to,
    first_piece,
    role_of,
)
from .legality import gives_mate, keeps_king_safe, may_uncover, uncovers
from .making import promotion_of
from .moves import add_drops_onto, add_moves_onto
from .state import Search

CHECKS = 1  # in Tables.covers


def piece_after(position: Position, move: int) -> int:
    """The piece as it arrives on the move's target."""
    return (
        (origin_of(move) & KIND) | owner_bit(position.side)
        if is_drop(move)
        else position.board[origin_of(move)] | promotion_of(move)
    )


def gives_check(position: Position, move: int) -> bool:
    king = position.sides[position.side ^ 1].king
    target = target_of(move)
    direction = direction_to(position, target, king)
    if direction and king:
        reach = position.tables.reach[piece_after(position, move)]
        offset = position.tables.offset[direction]
        if reach & (STEP_BIT << direction) and target + offset == king:
            return True
        if reach & (SLIDE_BIT << direction) and first_piece(position, target, offset) == king:
            return True
    enemy = position.side ^ 1
    return may_uncover(position, move, enemy) and uncovers(position, move, enemy)


def exchange_gains(position: Position, move: int, wanted: int) -> bool:
    """Whether the captures on the move's target, cheapest piece first, net `wanted` or more.

    Pins and promotions are ignored, and only the slides behind the first piece join in.
    """
    target = target_of(move)
    margin = position.tables.value[position.board[target]] - wanted
    if margin < 0:
        return False
    waiting = position.sides[position.side].attacks[target] & ATTACKERS
    taking = position.sides[position.side ^ 1].attacks[target] & ATTACKERS
    origin = origin_of(move)
    piece = origin | owner_bit(position.side)
    if not is_drop(move):
        piece = position.board[origin]
        direction = direction_to(position, origin, target)
        slide = SLIDE_BIT << direction
        waiting &= ~((STEP_BIT << direction) | slide)
        waiting |= position.sides[position.side].attacks[origin] & slide
        taking |= position.sides[position.side ^ 1].attacks[origin] & slide
    margin = position.tables.value[piece] - margin
    if margin <= 0:
        return True

    # From here `margin` is how far the side that has just captured would fall short.
    enough = 1
    while taking:
        enough ^= 1
        cheapest = 0
        lowest = 0xFFFF
        left = taking
        while left:
            bit = left & -left
            left ^= bit
            attacker = attacker_of(position, target, bit)
            value = position.tables.value[position.board[attacker]]
            if value < lowest:
                cheapest = bit
                lowest = value
        margin = lowest - margin
        if margin < enough:
            break
        left = taking ^ cheapest
        taking = waiting
        waiting = left
    return enough != 0


def mate_from(search: Search, direction: int, escapes: int) -> int:
    """A mating move to the square in `direction` from the enemy king, or NO_MOVE."""
    position = search.position
    side = position.side
    target = position.sides[side ^ 1].king + position.tables.offset[direction]
    if position.board[target] & owner_bit(side):
        return 0
    first = position.move_count
    attackers = position.sides[side].attacks[target]
    if (attackers & ATTACK_COUNT) > 1 or direction >= FIRST_JUMP:
        add_moves_onto(position, target, attackers)
    if not position.board[target]:
        add_drops_onto(position, target)
    mate = 0
    for index in range(first, position.move_count):
        move = position.moves[index]
        role = role_of(position, piece_after(position, move))
        covered = position.tables.covers[(role * 2 + side) * DIRECTIONS + direction]
        if (escapes | CHECKS) & ~covered or move == new_move(PAWN, target):
            continue
        if keeps_king_safe(position, move) and search.nodes < search.node_limit:
            search.nodes += 1
            if gives_mate(position, move):
                mate = move
                break
    position.move_count = first
    return mate


def mate_in_one(search: Search) -> int:
    """A mate from beside the king or by a knight, or NO_MOVE. The mover is not in check."""
    position = search.position
    mover = position.sides[position.side]
    enemy = position.sides[position.side ^ 1]
    king = enemy.king
    if not king:
        return 0
    escapes = 0  # bit `direction`, in both
    openings = 0
    for direction in range(1, FIRST_JUMP):
        square = king + position.tables.offset[direction]
        if mover.attacks[square]:
            if (enemy.attacks[square] & ATTACK_COUNT) == 1:
                openings |= 1 << direction
        elif not position.board[square] & owner_bit(position.side ^ 1):
            escapes |= 1 << direction
    if not escapes:
        openings |= 3 << (FIRST_JUMP + 2 - 2 * position.side)
    direction = 0
    while openings:
        if openings & 1:
            mate = mate_from(search, direction, escapes)
            if mate:
                return mate
        openings >>= 1
        direction += 1
    return 0
