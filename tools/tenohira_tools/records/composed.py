"""Mate problems whose composer gave the defender several pawns on one file.

The kernel must never see such a position, so rsshogi is the referee. They can be read and
converted, but not put on a board.
"""

from array import array
from collections.abc import Iterable
from zlib import crc32

from rsshogi.core import Board

from tenohira.games.shogi.codes import KING, PAWN, PROMOTED, owner_bit
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.position import IN_CHECK, Position, PositionError
from tenohira.games.shogi.sfen import format_move, format_sfen, parse_move, parse_sfen


def game_from(sfen: str, moves: Iterable[int] = (), spare: Position | None = None) -> Game:
    """A game from any start that a record may have."""
    try:
        return Game(sfen, moves, position=spare)
    except PositionError as error:
        board, hands, attacker, _ = parse_sfen(sfen)
        if error.problem != "two-pawns" or KING | owner_bit(attacker) in board:
            raise
    # With the defender's pawns promoted, any other fault of the position still shows.
    pawn = PAWN | owner_bit(1 - attacker)
    Position().load(board.replace(bytes([pawn]), bytes([pawn | PROMOTED])), hands, attacker)
    return Game(sfen, moves, position=ComposedPosition())


class ComposedPosition(Position):
    """As much of a Position as a Game and the records' writers use."""

    def __init__(self) -> None:
        self._earlier: list[str] = []

    def load(
        self, board: bytearray | memoryview, hands: bytearray | memoryview, side: int
    ) -> None:
        self._earlier.clear()
        self._go_to(format_sfen(board, hands, side))

    def _go_to(self, sfen: str) -> None:
        board, hands, self._side, _ = parse_sfen(sfen)
        self.board, self.hands = memoryview(board), memoryview(hands)
        self._referee = Board(sfen)
        self._legal = {parse_move(move.to_usi()) for move in self._referee.legal_moves()}

    @property
    def side(self) -> int:
        return self._side

    def king(self, side: int) -> int:
        return max(bytes(self.board).find(KING | owner_bit(side)), 0)

    def key(self) -> int:
        return crc32(self.sfen().encode()) % IN_CHECK

    def in_check(self) -> bool:
        return bool(self.king(self.side)) and self._referee.is_in_check()

    def has_legal_move(self) -> bool:
        return bool(self._legal)

    def is_legal(self, move: int) -> bool:
        return move in self._legal

    def push(self, move: int) -> int:
        """No capture is returned, since pop() has the whole position to go back to."""
        self._earlier.append(self.sfen())
        self._referee.push_usi(format_move(move))
        self._go_to(self._referee.to_sfen())
        return 0

    def pop(self, move: int, captured: int) -> None:
        self._go_to(self._earlier.pop())

    def replay(
        self, moves: "array[int]", count: int, captures: bytearray, keys: "array[int]"
    ) -> int:
        for ply in range(count):
            if not self.is_legal(moves[ply]):
                return ply
            self.push(moves[ply])
            keys[ply] = self.key() | IN_CHECK * self.in_check()
        return count
