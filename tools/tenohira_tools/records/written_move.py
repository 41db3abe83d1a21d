"""A move as a file gives it, and the move of the rules that it stands for."""

from dataclasses import dataclass

from tenohira.games.shogi.codes import (
    BISHOP,
    EMPTY,
    KIND,
    KING,
    PROMOTED,
    PROMOTES,
    ROOK,
    file_of,
    is_drop,
    new_move,
    origin_of,
    owner_bit,
    rank_of,
    target_of,
)
from tenohira.games.shogi.notation import leftness, motion_word, move_text, origins
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.records.record import RecordError

SAME_SQUARE = 0
# By kind | PROMOTED. CSA and JKF share these.
PIECE_CODES = (
    "OU", "FU", "KY", "KE", "GI", "KA", "HI", "KI", "", "TO", "NY", "NK", "NG", "UM", "RY",
)  # fmt: skip


@dataclass
class WrittenMove:
    text: str  # for messages
    piece: int  # kind | PROMOTED, before it moves
    target: int  # or SAME_SQUARE
    origin: int = 0  # 0 where the format does not give it
    drop: bool = False
    promotes: bool = False
    words: str = ""  # of 左右直上引寄
    side: int | None = None


def find_move(position: Position, written: WrittenMove) -> int | None:
    """The legal move that is meant, if any. RecordError if it could be either of two."""
    piece = written.piece | owner_bit(position.side)
    if written.drop:
        squares = []
    elif written.origin:
        squares = [written.origin] if position.board[written.origin] == piece else []
    else:
        squares = _told_apart(position.side, written, origins(position, piece, written.target))
    if len(squares) > 1:
        raise RecordError(f"could be played by {len(squares)} pieces")
    if squares:
        move = new_move(squares[0], written.target) | (PROMOTES if written.promotes else 0)
    elif _may_be_drop(position, written):
        move = new_move(written.piece, written.target)
    else:
        return None
    return move if position.is_legal(move) else None


def japanese_text(position: Position, move: int, previous: int, spare: Position) -> str:
    """A move as KI2 has it. It is told from a pinned piece too, which some readers need."""
    king, origin, target = position.king(position.side), origin_of(move), target_of(move)
    if king and origin != king:
        unpinned = _without_king(position, spare)
        piece = origin | owner_bit(position.side) if is_drop(move) else position.board[origin]
        if not any(_is_between(king, other, target) for other in origins(unpinned, piece, target)):
            position = unpinned
    return move_text(position, move, previous)


def looks_like_foul(position: Position, written: WrittenMove) -> bool:
    """Whether an illegal move is a player's oversight, such as two pawns, and not a misprint."""
    if _may_be_drop(position, written):
        return True
    if written.piece == KING and written.origin:
        return position.king(position.side) == written.origin and _steps_into_check(
            position, written
        )
    if not position.king(position.side):
        return False
    try:
        return find_move(_without_king(position, Position()), written) is not None
    except ValueError:
        return False


def _without_king(position: Position, spare: Position) -> Position:
    """Load `spare` with the position less the mover's king, so that nothing is pinned."""
    board = bytearray(position.board)
    board[position.king(position.side)] = EMPTY
    spare.load(board, bytearray(position.hands), position.side)
    return spare


def _is_between(square: int, first: int, second: int) -> bool:
    (x1, y1), (x2, y2) = (
        (file_of(end) - file_of(square), rank_of(end) - rank_of(square)) for end in (first, second)
    )
    return x1 * y2 == x2 * y1 and x1 * x2 + y1 * y2 < 0


def _steps_into_check(position: Position, written: WrittenMove) -> bool:
    adjacent = abs(written.target - written.origin) in (1, 9, 10, 11)
    return adjacent and not position.board[written.target] & owner_bit(position.side)


def _may_be_drop(position: Position, written: WrittenMove) -> bool:
    """Japanese notation leaves 打 out unless a piece on the board could go there too."""
    if written.origin or written.promotes or written.words or written.piece & PROMOTED:
        return False
    in_hand = written.piece != KING and position.hands[position.side * 8 + written.piece] > 0
    return in_hand and position.board[written.target] == EMPTY


def _told_apart(side: int, written: WrittenMove, squares: list[int]) -> list[int]:
    """The squares that fit the words. Words beyond those needed do no harm."""
    target = written.target
    for word in written.words:
        if word in "上引寄":
            squares = [square for square in squares if motion_word(side, square, target) == word]
        elif word == "直":
            squares = [
                square
                for square in squares
                if leftness(side, square) == leftness(side, target)
                and motion_word(side, square, target) == "上"
            ]
    for word, sign in (("左", 1), ("右", -1)):
        if word in written.words and squares:
            outermost = max(sign * leftness(side, square) for square in squares)
            # Dragons and horses are left or right of each other, the rest of their target.
            if written.piece & KIND not in (BISHOP, ROOK):
                outermost = max(outermost, sign * leftness(side, target))
            squares = [square for square in squares if sign * leftness(side, square) == outermost]
    return squares
