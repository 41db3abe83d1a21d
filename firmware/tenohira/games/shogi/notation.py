"""Moves as people read them: Japanese (７六歩, 同　銀, ５八金右) and Western (P-7f, Bx2b+)."""

from .codes import (
    BISHOP,
    GOTE,
    KIND,
    NO_MOVE,
    PAWN,
    PROMOTED,
    PROMOTES,
    ROOK,
    file_of,
    is_drop,
    new_move,
    origin_of,
    owner_bit,
    rank_of,
    square_at,
    target_of,
)
from .sfen import format_square

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .game import Game
    from .position import Position

MARKS = "▲△"
FILE_NAMES = "１２３４５６７８９"
RANK_NAMES = "一二三四五六七八九"
# By kind | PROMOTED.
PIECE_NAMES = (
    "玉", "歩", "香", "桂", "銀", "角", "飛", "金",
    "", "と", "成香", "成桂", "成銀", "馬", "龍",
)  # fmt: skip
_LETTERS = "KPLNSBRG"


def move_text(
    position: "Position", move: int, previous: int = NO_MOVE, western: bool = False
) -> str:
    """Name a legal move that is not yet played. `previous` is the move before it, for 同."""
    origin, target = origin_of(move), target_of(move)
    dropped = is_drop(move)
    piece = origin | owner_bit(position.side) if dropped else position.board[origin]
    others = [square for square in origins(position, piece, target) if square != origin]
    if move & PROMOTES:
        promotion = 1
    else:
        promotion = 2 if not dropped and position.is_legal(move | PROMOTES) else 0

    if western:
        text = ("+" if piece & PROMOTED else "") + _LETTERS[piece & KIND]
        if dropped:
            return text + "*" + format_square(target)
        if others:
            text += format_square(origin)
        text += "x" if position.board[target] else "-"
        return text + format_square(target) + ("", "+", "=")[promotion]

    text = PIECE_NAMES[piece & 15]
    if others:
        text += "打" if dropped else _distinction(position.side, piece, origin, target, others)
    text += ("", "成", "不成")[promotion]
    if target == target_of(previous):
        return ("同　" if len(text) == 1 else "同") + text
    return square_name(target) + text


def last_move_text(game: "Game", western: bool = False) -> str:
    """The move just played, led by its side's mark. Empty at the start of a game."""
    moves, position = game.moves, game.position
    if not moves:
        return ""
    position.pop(moves[-1], game.captures[-1])
    previous = moves[-2] if len(moves) > 1 else NO_MOVE
    text = MARKS[position.side] + move_text(position, moves[-1], previous, western)
    position.push(moves[-1])
    return text


def square_name(square: int) -> str:
    return FILE_NAMES[file_of(square) - 1] + RANK_NAMES[rank_of(square) - 1]


def origins(position: "Position", piece: int, target: int) -> list[int]:
    """The squares from which such a piece can legally go to `target`."""
    if piece & 15 == PAWN:
        # Only one pawn can, and asking about the other eight would be most of the work.
        behind = square_at(file_of(target), rank_of(target) + 1 - 2 * position.side)
        squares = [behind] if position.board[behind] == piece else []
    else:
        board, wanted = bytes(position.board), bytes((piece,))
        squares = []
        square = board.find(wanted)
        while square >= 0:
            squares.append(square)
            square = board.find(wanted, square + 1)
    return [
        square
        for square in squares
        if position.is_legal(new_move(square, target))
        or position.is_legal(new_move(square, target) | PROMOTES)
    ]


def motion_word(side: int, origin: int, target: int) -> str:
    """上 for a move forward, 引 for one back, 寄 for one sideways."""
    advance = rank_of(origin) - rank_of(target)
    if advance == 0:
        return "寄"
    return "上" if (advance > 0) != (side == GOTE) else "引"


def leftness(side: int, square: int) -> int:
    """Grows towards the mover's left hand."""
    return -file_of(square) if side == GOTE else file_of(square)


def _distinction(side: int, piece: int, origin: int, target: int, others: list[int]) -> str:
    """The fewest words that tell a piece from the others that can reach the same square."""
    motion = motion_word(side, origin, target)
    if all(motion_word(side, other, target) != motion for other in others):
        return motion
    here = leftness(side, origin)
    if piece & KIND in (BISHOP, ROOK):  # there are two at most, and they never take 直
        return "左" if here > leftness(side, others[0]) else "右"
    if here == leftness(side, target):
        return "直"
    word = "左" if here > leftness(side, target) else "右"
    return word + motion if any(leftness(side, other) == here for other in others) else word
