"""What makes a generated move illegal: a king left attacked, or mate by a pawn drop."""

from ...codes import PAWN, ROW, is_drop, new_move, origin_of, target_of
from .board import SLIDE_BIT, Position, direction_to, first_piece
from .making import make_move, unmake_move
from .moves import add_evasions


def may_uncover(position: Position, move: int, side: int) -> bool:
    """The quick part of `uncovers`. Nothing attacks the origin of a drop."""
    return position.sides[side ^ 1].attacks[origin_of(move)] >= (SLIDE_BIT << 1)


def uncovers(position: Position, move: int, side: int) -> bool:
    """Whether a board move opens a slide onto the king of `side`."""
    origin = origin_of(move)
    slides = position.sides[side ^ 1].attacks[origin]
    king = position.sides[side].king
    direction = direction_to(position, origin, king)
    return (
        direction != 0
        and king != 0
        and (slides & (SLIDE_BIT << direction)) != 0
        and first_piece(position, origin, position.tables.offset[direction]) == king
        and direction_to(position, target_of(move), king) != direction
    )


def keeps_king_safe(position: Position, move: int) -> bool:
    """For a generated move: in check, those already answer the check."""
    if is_drop(move):
        return True
    side = position.side
    king = position.sides[side].king
    if origin_of(move) != king:
        return not (may_uncover(position, move, side) and uncovers(position, move, side))
    enemy = position.sides[side ^ 1]
    # A slide that checks the king also covers the square behind it.
    behind = SLIDE_BIT << direction_to(position, king, target_of(move))
    return not (enemy.attacks[target_of(move)] or enemy.attacks[king] & behind)


def is_mated(position: Position) -> bool:
    """For a side in check. An interposed pawn that mates is taken for a defence."""
    first = position.move_count
    add_evasions(position)
    last = position.move_count
    position.move_count = first
    for index in range(first, last):
        if keeps_king_safe(position, position.moves[index]):
            return False
    return True


def gives_mate(position: Position, move: int) -> bool:
    """For a move that checks from beside the king or by a knight."""
    captured = make_move(position, move)
    # The test must never be cut short, so it may use the room kept above the limit.
    limit = position.move_limit
    position.move_limit = 0xFFFF
    mated = is_mated(position)
    position.move_limit = limit
    unmake_move(position, move, captured)
    return mated


def is_legal(position: Position, move: int) -> bool:
    """For a generated move."""
    side = position.side
    before_king = position.sides[side ^ 1].king + ROW - side * 2 * ROW
    if move == new_move(PAWN, before_king):
        return not gives_mate(position, move)
    return keeps_king_safe(position, move)
