"""The pieces that the side to move stands to lose for nothing."""

from tenohira.games.shogi.codes import target_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.position import Position


def hanging_pieces(position: "Position") -> "list[int]":
    """Those that could be taken, were it the other side's move, with no legal way to take back.

    None is given in check, where only the king matters.
    """
    squares: list[int] = []
    if position.in_check():
        return squares
    board = position.board
    position.load(board, position.hands, position.side ^ 1)
    try:
        for move in position.legal_moves():
            square = move & 127  # a call for each of several hundred moves would be felt
            if board[square] and square not in squares and not _can_take_back(position, move):
                squares.append(square)
    finally:
        position.load(board, position.hands, position.side ^ 1)
    return squares


def _can_take_back(position: "Position", capture: int) -> bool:
    taken, square = position.push(capture), target_of(capture)
    replies = position.legal_moves()
    position.pop(capture, taken)
    return square in [reply & 127 for reply in replies]
