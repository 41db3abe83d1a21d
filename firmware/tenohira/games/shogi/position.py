"""One position and its legal moves. The kernel does the work; this guards the way in."""

from array import array

from .codes import (
    BISHOP,
    BOARD_SIZE,
    FIRST_SQUARE,
    GOLD,
    GOTE,
    KIND,
    KING,
    KNIGHT,
    LANCE,
    LAST_SQUARE,
    PAWN,
    PROMOTED,
    ROOK,
    WALL,
    file_of,
    owner_of,
    rank_of,
)
from .engine import backend
from .sfen import START_SFEN, ShogiError, format_sfen, format_square, parse_sfen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

IN_CHECK = 1 << 29  # in the keys that replay() records

PIECES_IN_A_SET = b"\x02\x12\x04\x04\x04\x02\x02\x04"  # by kind
_EXPLANATIONS = {
    "too-many-pieces": "more pieces of one kind than a set holds",
    "two-kings": "a side has two kings",
    "two-pawns": "two unpromoted pawns on one file",
    "dead-piece": "a piece that can never move",
    "king-capturable": "the side to move could take the king",
}


class PositionError(ShogiError):
    """A position that cannot arise. `problem` names the fault; `square` shows it, or is 0."""

    def __init__(self, problem: str, square: int = 0) -> None:
        place = " (%s)" % format_square(square) if square else ""
        super().__init__("illegal position: " + _EXPLANATIONS[problem] + place)
        self.problem = problem
        self.square = square


def _check_pieces(board: "bytearray | memoryview", hands: "bytearray | memoryview") -> None:
    """The kernel has no bounds checks: its buffers are sized for what passes here."""
    counts = [hands[kind] + hands[8 + kind] for kind in range(8)]
    seen = [0, 0]  # bit `file` for a side's pawns, bit 0 for its king
    for square in range(FIRST_SQUARE, LAST_SQUARE + 1):
        piece = board[square]
        if not piece or piece == WALL:
            continue
        side = owner_of(piece)
        form = piece & (KIND | PROMOTED)
        counts[piece & KIND] += 1
        if form <= PAWN:
            bit = 1 if form == KING else 1 << file_of(square)
            if seen[side] & bit:
                raise PositionError("two-kings" if form == KING else "two-pawns", square)
            seen[side] |= bit
        if PAWN <= form <= KNIGHT:
            ranks_ahead = 9 - rank_of(square) if side == GOTE else rank_of(square) - 1
            if ranks_ahead < (1 if form <= LANCE else 2):
                raise PositionError("dead-piece", square)
    for kind in range(8):
        if counts[kind] > PIECES_IN_A_SET[kind] or hands[KING] or hands[8 + KING]:
            raise PositionError("too-many-pieces")


class Position:
    """A board, two hands and the side to move. Either king may be absent.

    `board` (by square) and `hands` (by side * 8 + kind) are views to read, not to write.
    `state` is the kernel's buffer, and `tables` its precomputed part.
    """

    def __init__(self, sfen: str = START_SFEN, kernel: "ModuleType" = backend) -> None:
        self.kernel = kernel
        self.state = bytearray(kernel.MOVES_OFFSET + 2 * (kernel.MOVE_LIMIT + kernel.SPARE_MOVES))
        view = memoryview(self.state)
        self.tables = view[kernel.TABLES_OFFSET : kernel.MOVES_OFFSET]
        self.tables[:] = kernel.TABLES
        self.board = view[kernel.BOARD_OFFSET : kernel.BOARD_OFFSET + BOARD_SIZE]
        self.hands = view[kernel.HANDS_OFFSET : kernel.HANDS_OFFSET + 16]
        self.load(*parse_sfen(sfen)[:3])

    def load(
        self, board: "bytearray | memoryview", hands: "bytearray | memoryview", side: int
    ) -> None:
        """Take another position, as parse_sfen gives it. If it is illegal, nothing changes."""
        _check_pieces(board, hands)
        former = bytearray(self.board), bytearray(self.hands), self.side
        self._set(board, hands, side)
        if self.kernel.is_checked(self.state, side ^ 1):
            king = self.king(side ^ 1)
            if former[0][0] == WALL:
                self._set(*former)
            raise PositionError("king-capturable", king)

    def _set(
        self, board: "bytearray | memoryview", hands: "bytearray | memoryview", side: int
    ) -> None:
        self.board[:] = board
        self.hands[:] = hands
        self.state[self.kernel.SIDE_OFFSET] = side
        self.kernel.rebuild(self.state, self.kernel.MOVE_LIMIT)

    @property
    def side(self) -> int:
        return self.state[self.kernel.SIDE_OFFSET]

    def sfen(self, move_number: int = 1) -> str:
        return format_sfen(self.board, self.hands, self.side, move_number)

    def king(self, side: int) -> int:
        """The king's square, or 0."""
        return self.kernel.king_square(self.state, side)

    def key(self) -> int:
        """A 29-bit hash of the board, the hands and the side to move."""
        return self.kernel.position_key(self.state)

    def in_check(self) -> bool:
        return self.kernel.is_checked(self.state, self.side) != 0

    def checked_king(self) -> int:
        """The square of the king that is in check, or 0."""
        return self.king(self.side) if self.in_check() else 0

    def legal_moves(self) -> "array[int]":
        return self.legal_moves_from(0)

    def legal_moves_from(self, origin: int) -> "array[int]":
        """The moves of the piece on a square, or the drops of a kind."""
        count = self.kernel.list_legal_moves(self.state, origin)
        start = self.kernel.MOVES_OFFSET
        return array("H", self.state[start : start + 2 * count])

    def has_legal_move(self) -> bool:
        return self.kernel.list_legal_moves(self.state, 0) != 0

    def is_legal(self, move: int) -> bool:
        return 0 < move < 0x8000 and self.kernel.allows_move(self.state, move) != 0

    def push(self, move: int) -> int:
        """Play a move that must be legal. Returns the captured piece, which pop() needs."""
        return self.kernel.make_move(self.state, move)

    def pass_turn(self) -> None:
        """Give the move to the other side. The side that had it must not be in check."""
        self._set(self.board, self.hands, self.side ^ 1)

    def pop(self, move: int, captured: int) -> None:
        self.kernel.unmake_move(self.state, move, captured)

    def replay(
        self, moves: "array[int]", count: int, captures: bytearray, keys: "array[int]"
    ) -> int:
        """Play the first `count` of an array("H"), up to an illegal move. Returns how many.

        After move i, captures[i] is what push() returned, and keys[i], in an array("I"), is
        key(), plus IN_CHECK if the move gave check.
        """
        if count > min(len(moves), len(captures), len(keys)):
            raise IndexError("the lists are shorter than the count")
        return self.kernel.replay(self.state, moves, count, captures, keys) if count > 0 else 0

    def declaration_points(self) -> int:
        """What the side to move may count in a declaration, or 0 if another condition fails."""
        return self.kernel.declaration_points(self.state)

    def points(self, side: int) -> int:
        """All of a side's pieces, as they are counted in an impasse."""
        counts = bytearray(self.hands[side * 8 : side * 8 + 8])
        for piece in self.board:
            if piece and piece != WALL and owner_of(piece) == side:
                counts[piece & KIND] += 1
        return sum(counts[PAWN : GOLD + 1]) + 4 * (counts[BISHOP] + counts[ROOK])

    def perft(self, depth: int) -> int:
        """The number of legal move sequences of this length."""
        if depth < 2:
            return self.kernel.list_legal_moves(self.state, 0) if depth else 1
        total = 0
        for move in self.legal_moves():
            captured = self.push(move)
            total += self.perft(depth - 1)
            self.pop(move, captured)
        return total
