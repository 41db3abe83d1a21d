"""Proves that a move wins material, by a search of every defence over cshogi's legal moves."""

from collections.abc import Collection

from tenohira_tools.match.referee import import_cshogi

# In pawns, by kind: king, pawn, lance, knight, silver, bishop, rook, gold. cshogi numbers alike.
WORTH = (0, 1, 3, 4, 5, 8, 10, 6)
PROMOTION_WORTH = 3  # only where that promotion is what is claimed

_PROMOTED = 8
_SPARE_CHECKS = 2  # that the defender may give without using up the search's depth
_LONGEST_EXCHANGE = 8


class MaterialSearch:
    """Asks whether sente comes out `needed` pawns ahead. `promotions` are kinds that count."""

    def __init__(self, sfen: str, promotions: Collection[int] = ()) -> None:
        self._cshogi = import_cshogi()
        self._board = self._cshogi.Board(sfen)
        self._promotions = promotions

    def gain(self, usi: str) -> int:
        return self._gain(self._board.move_from_usi(usi))

    def secures(self, usi: str, needed: int, plies: int) -> bool:
        """Every move is tried for `plies` after this one, and then captures until all is quiet."""
        return self._after(self._board.move_from_usi(usi), needed, plies, _SPARE_CHECKS)

    def _gain(self, move: int) -> int:
        """What the move adds to sente's side. Gote's captures are negative."""
        taken = self._cshogi.move_cap(move)
        gain = WORTH[taken & 7]
        if self._board.turn:
            counted = taken > _PROMOTED and taken & 7 in self._promotions
            return -gain - PROMOTION_WORTH * counted
        if self._promotions and self._cshogi.move_is_promotion(move):
            gain += PROMOTION_WORTH * (self._cshogi.move_from_piece_type(move) in self._promotions)
        return gain

    def _after(self, move: int, needed: int, plies: int, spare: int) -> bool:
        board = self._board
        needed -= self._gain(move)
        board.push(move)
        if spare and plies >= 0 and not board.turn and board.is_check():
            plies, spare = plies + 2, spare - 1
        secured = self._holds(needed, plies, spare)
        board.pop()
        return secured

    def _holds(self, needed: int, plies: int, spare: int) -> bool:
        """A side with no move is mated, which outweighs any material."""
        board = self._board
        defending = bool(board.turn)
        if plies > 0 or (board.is_check() and plies > -_LONGEST_EXCHANGE):
            moves = list(board.legal_moves)
        elif (needed <= 0) != defending or plies <= -_LONGEST_EXCHANGE:
            return needed <= 0  # the side to move is content to stop
        else:
            wanted = self._gain if self._promotions else self._cshogi.move_cap
            moves = list(filter(wanted, board.legal_moves))
        moves.sort(key=self._gain, reverse=not defending)
        results = (self._after(move, needed, plies - 1, spare) for move in moves)
        return all(results) if defending else any(results)
