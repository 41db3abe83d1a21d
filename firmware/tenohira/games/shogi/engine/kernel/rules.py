"""What the game and the screens ask about a position."""

from ...codes import BISHOP, KIND, KING, ROOK, origin_of
from .board import Position, checks_on, history_key, in_check
from .legality import is_legal
from .making import make_move
from .memory import U8, U16, U32, Array, Record
from .moves import IN_ZONE, add_all_moves, rank_rules

LONGEST_LIST = 1 << 20  # the buffers that are passed in are shorter


class MoveList(Record):
    items = Array(U16, LONGEST_LIST)


class PieceList(Record):
    items = Array(U8, LONGEST_LIST)


class KeyList(Record):
    items = Array(U32, LONGEST_LIST)


def list_legal_moves(position: Position, origin: int) -> int:
    """Leave the legal moves in Position.moves, from one origin unless that is 0. Counts them."""
    add_all_moves(position)
    kept = 0
    for index in range(position.move_count):
        move = position.moves[index]
        if (origin == 0 or origin_of(move) == origin) and is_legal(position, move):
            position.moves[kept] = move
            kept += 1
    position.move_count = 0
    return kept


def allows_move(position: Position, move: int) -> bool:
    """Whether any 16-bit number is a legal move."""
    for index in range(list_legal_moves(position, origin_of(move))):
        if position.moves[index] == move:
            return True
    return False


def replay(
    position: Position, moves: MoveList, count: int, captures: PieceList, keys: KeyList
) -> int:
    """Play moves up to the first illegal one. Returns how many were played."""
    for index in range(count):
        if not allows_move(position, moves.items[index]):
            return index
        captures.items[index] = make_move(position, moves.items[index])
        keys.items[index] = history_key(position)
    return count


def points_of(piece: int) -> int:
    return 5 if BISHOP <= (piece & KIND) <= ROOK else 1


def has_entered(position: Position) -> bool:
    return (rank_rules(position, position.sides[position.side].king) & IN_ZONE) != 0


def declaration_points(position: Position) -> int:
    """The points that the side to move may declare, or 0 if another condition fails."""
    mover = position.sides[position.side]
    if not has_entered(position) or in_check(position):
        return 0
    pieces = 0
    points = 0
    for index in range(mover.piece_count):
        square = mover.squares[index]
        if rank_rules(position, square) & IN_ZONE and square != mover.king:
            pieces += 1
            points += points_of(position.board[square])
    if pieces < 10:
        return 0
    for kind in range(KING + 1, KIND + 1):
        points += position.hands[position.side * 8 + kind] * points_of(kind)
    return points


def is_checked(position: Position, side: int) -> bool:
    return checks_on(position, side) != 0


def king_square(position: Position, side: int) -> int:
    return position.sides[side].king
