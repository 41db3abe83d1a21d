"""What each two pieces that touch are worth together: a silver on its pawn, a gold by a silver."""

from ...codes import ROW, is_drop, origin_of, owner_of, target_of
from .board import PIECE_CODES, Position, role_of
from .making import promotion_of
from .state import Frame
from .weights import FACINGS, NEIGHBOUR_PLACES, Weights


def neighbours_worth(position: Position, weights: Weights, piece: int, square: int) -> int:
    """To the piece's owner, were it on this square."""
    forward = (2 * owner_of(piece) - 1) * ROW
    seen = owner_of(piece) * PIECE_CODES
    row = role_of(position, piece) * NEIGHBOUR_PLACES * FACINGS
    square += forward
    total = 0
    for _ in range(3):
        total += weights.neighbour[row + weights.facing[seen + position.board[square]]]
        row += FACINGS
        total += weights.neighbour[row + weights.facing[seen + position.board[square - 1]]]
        total += weights.neighbour[row + weights.facing[seen + position.board[square + 1]]]
        row += FACINGS
        square -= forward
    return total


def neighbours_total(position: Position, weights: Weights) -> int:
    """For the side to move."""
    total = 0
    for side in range(2):
        owner = position.sides[side]
        for index in range(owner.piece_count):
            square = owner.squares[index]
            worth = neighbours_worth(position, weights, position.board[square], square)
            total += worth if side == position.side else -worth
    return total >> 1  # each pair was seen from both ends


def neighbours_gain(position: Position, weights: Weights, parent: Frame) -> int:
    """What the parent's move gained for its mover."""
    move = parent.move
    target = target_of(move)
    piece = position.board[target]
    gain = neighbours_worth(position, weights, piece, target)
    if parent.captured:
        gain += neighbours_worth(position, weights, parent.captured, target)
    if not is_drop(move):
        position.board[target] = parent.captured  # as it stood before the piece left
        gain -= neighbours_worth(position, weights, piece ^ promotion_of(move), origin_of(move))
        position.board[target] = piece
    return gain
