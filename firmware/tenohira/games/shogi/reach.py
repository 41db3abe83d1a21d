"""Where a piece reaches, whoever is to move, and why the rules refuse a move.

The kernel only lists what is legal. This is the slow, spelt-out form that can give reasons.
"""

from . import codes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .position import Position

    Board = bytes | bytearray

TWO_PAWNS = "two-pawns"
PAWN_DROP_MATE = "pawn-drop-mate"
DEAD_PIECE = "dead-piece"
KING_IN_CHECK = "king-in-check"
CANNOT_REACH = "cannot-reach"

# From a square to the next, as sente's pieces go.
_STRAIGHT = (-10, -1, 1, 10)
_DIAGONAL = (-11, -9, 9, 11)


def _ways(piece: int) -> "tuple[tuple[int, ...], tuple[int, ...]]":
    """A piece's steps and its slides."""
    kind, promoted = piece & codes.KIND, piece & codes.PROMOTED
    if kind == codes.ROOK:
        return _DIAGONAL if promoted else (), _STRAIGHT
    if kind == codes.BISHOP:
        return _STRAIGHT if promoted else (), _DIAGONAL
    if promoted or kind == codes.GOLD:
        return _STRAIGHT + (-11, -9), ()
    if kind == codes.LANCE:
        return (), (-10,)
    return (_STRAIGHT + _DIAGONAL, (-10,), (), (-21, -19), _DIAGONAL + (-10,))[kind], ()


def slides(piece: int) -> bool:
    return bool(_ways(piece)[1])


def reach(board: "Board", origin: int) -> "list[int]":
    """The squares that a piece attacks or guards."""
    sign, squares = 1 - 2 * codes.owner_of(board[origin]), []
    for sliding, offsets in enumerate(_ways(board[origin])):
        for offset in offsets:
            square = origin + sign * offset
            while board[square] != codes.WALL:
                squares.append(square)
                if board[square] or not sliding:
                    break
                square += sign * offset
    return squares


def refusal(position: "Position", origin: int, target: int) -> "tuple[str, list[int]]":
    """Why no legal move goes from a square, or a kind in hand, to `target`; and what is at fault.

    That is the other pawn, the piece in the way, those that would take the king, or the target.
    """
    board, side = bytearray(position.board), position.side
    own = codes.owner_bit(side)
    if origin <= codes.KIND:
        if fault := _misplaced(board, origin, side, target):
            return fault
        board[target] = origin | own
    elif target not in reach(board, origin):
        return CANNOT_REACH, [_in_the_way(board, origin, target) or target]
    elif board[target] & own:
        return CANNOT_REACH, [target]
    else:
        board[target], board[origin] = board[origin], codes.EMPTY
    king = target if origin == position.king(side) else position.king(side)
    attackers = []
    for square in range(codes.FIRST_SQUARE, codes.LAST_SQUARE + 1):
        if board[square] and not board[square] & own and king in reach(board, square):
            attackers.append(square)
    return (KING_IN_CHECK, attackers) if attackers else (PAWN_DROP_MATE, [target])


def _misplaced(
    board: "Board", kind: int, side: int, target: int
) -> "tuple[str, list[int]] | None":
    """What is wrong with a drop, whatever becomes of the kings."""
    if board[target]:
        return CANNOT_REACH, [target]
    ranks_ahead = 9 - codes.rank_of(target) if side else codes.rank_of(target) - 1
    if kind <= codes.KNIGHT and ranks_ahead < (2 if kind == codes.KNIGHT else 1):
        return DEAD_PIECE, [target]
    for rank in range(1, 10) if kind == codes.PAWN else ():
        square = codes.square_at(codes.file_of(target), rank)
        if board[square] == kind | codes.owner_bit(side):
            return TWO_PAWNS, [square]
    return None


def _in_the_way(board: "Board", origin: int, target: int) -> int:
    """The piece that stops a slide short of `target`, or 0 if no slide leads there."""
    sign = 1 - 2 * codes.owner_of(board[origin])
    for offset in _ways(board[origin])[1]:
        square, first = origin + sign * offset, 0
        while board[square] != codes.WALL:
            if square == target:
                return first
            if board[square] and not first:
                first = square
            square += sign * offset
    return 0
