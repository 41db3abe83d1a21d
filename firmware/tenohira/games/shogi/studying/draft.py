"""A position being set up. It may break the rules, but never has more pieces than a set."""

from tenohira.games.shogi.codes import (
    GOLD,
    KIND,
    KING,
    PROMOTED,
    WALL,
    owner_bit,
    owner_of,
    square_at,
)
from tenohira.games.shogi.position import PIECES_IN_A_SET
from tenohira.games.shogi.sfen import format_sfen, parse_sfen

_HANDS = 16


class Draft:
    """A *place* is a square, or a kind in a hand (side * 8 + kind)."""

    def __init__(self, sfen: str) -> None:
        self.board, self.hands, self.side, _ = parse_sfen(sfen)

    def sfen(self) -> str:
        return format_sfen(self.board, self.hands, self.side)

    def spare(self, kind: int) -> int:
        """How many of a kind are neither on the board nor in a hand."""
        used = [piece for piece in self.board if piece & KIND == kind and 0 < piece < WALL]
        return PIECES_IN_A_SET[kind] - len(used) - self.hands[kind] - self.hands[8 + kind]

    def add(self, place: int) -> bool:
        """One more for a hand: a spare piece if there is one, else one from the other hand."""
        if self.spare(place & KIND) <= 0:
            if not self.hands[place ^ 8]:
                return False
            self.hands[place ^ 8] -= 1
        self.hands[place] += 1
        return True

    def take(self, place: int) -> int:
        """Lift a piece, and return it."""
        if place < _HANDS:
            self.hands[place] -= 1
            return place & KIND | owner_bit(place >> 3)
        piece, self.board[place] = self.board[place], 0
        return piece

    def move(self, place: int, target: int) -> bool:
        """To an empty square, or to the hand that `target` is in. No hand takes a king."""
        if target >= _HANDS:
            self.board[target] = self.take(place)
        elif place >= _HANDS and self.board[place] & KIND == KING:
            return False
        else:
            self.hands[target & 8 | self.take(place) & KIND] += 1
        return True

    def turn(self, square: int) -> None:
        """Promote a piece, or if it has no further face, give it to the other side."""
        piece = self.board[square]
        if piece & PROMOTED or piece & KIND in (KING, GOLD):
            self.board[square] = piece & KIND | owner_bit(1 - owner_of(piece))
        else:
            self.board[square] = piece | PROMOTED

    def give_spares(self, side: int) -> None:
        """The defender in a mate problem holds all the other pieces."""
        for kind in range(1, 8):
            self.hands[side * 8 + kind] += max(self.spare(kind), 0)

    def restore_kings(self) -> None:
        """A missing king goes to its own square, or the first empty one after it."""
        for side in (0, 1):
            square, king = square_at(5, 1 if side else 9), KING | owner_bit(side)
            if self.spare(KING) > 0 and king not in bytes(self.board):
                while self.board[square]:
                    square += 1 if side else -1
                self.board[square] = king
