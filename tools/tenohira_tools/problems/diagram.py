"""The few pieces of a mate problem, and the random changes that the composer tries."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from tenohira.games.shogi import codes
from tenohira.games.shogi.codes import BISHOP, GOLD, KNIGHT, LANCE, PAWN, PROMOTED, ROOK, SILVER
from tenohira.games.shogi.position import PIECES_IN_A_SET
from tenohira.games.shogi.sfen import format_sfen
from tenohira.games.shogi.studying.problems import set_up

MOST_PIECES = 8
MOST_IN_HAND = 4

_ATTACKER, _DEFENDER = codes.owner_bit(codes.SENTE), codes.owner_bit(codes.GOTE)
_PLAIN = [PAWN, LANCE, KNIGHT, SILVER, GOLD, BISHOP, ROOK]
_FORMS = [*_PLAIN, PAWN | PROMOTED, BISHOP | PROMOTED, ROOK | PROMOTED]
_ODDS = {_ATTACKER: [3, 1, 2, 3, 2, 3, 3, 2, 3, 3], _DEFENDER: [9, 3, 3, 3, 3, 1, 1, 1, 1, 1]}
_HAND_ODDS = [1, 1, 3, 4, 5, 2, 2]


@dataclass(frozen=True)
class Diagram:
    pieces: tuple[tuple[int, int], ...]  # (square, piece), the defending king first
    hand: tuple[int, ...]

    def packed(self) -> tuple[bytes, bytes]:
        return bytes(code for pair in self.pieces for code in pair), bytes(self.hand)

    def sfen(self) -> str:
        return format_sfen(*set_up(*self.packed()))

    def fits(self) -> bool:
        """Whether the file's layout and a set of pieces hold it."""
        kinds = Counter([*self.hand, *(piece & codes.KIND for _, piece in self.pieces)])
        return (
            len(dict(self.pieces)) == len(self.pieces) <= MOST_PIECES
            and len(self.hand) <= MOST_IN_HAND
            and all(count <= PIECES_IN_A_SET[kind] for kind, count in kinds.items())
        )

    def shape(self) -> tuple[object, ...]:
        """The same for a mirror image or a shift."""
        king = self.pieces[0][0]
        views = (
            sorted((*offset_from(king, square, mirror), piece) for square, piece in self.pieces)
            for mirror in (1, -1)
        )
        return *min(views), *sorted(self.hand)

    def reductions(self) -> Iterator[tuple["Diagram", bool]]:
        """Each way of handing one piece to the defender, and whether it was the attacker's."""
        for index in range(len(self.hand)):
            yield Diagram(self.pieces, self.hand[:index] + self.hand[index + 1 :]), True
        for index, (_, piece) in enumerate(self.pieces[1:], 1):
            fewer = self.pieces[:index] + self.pieces[index + 1 :]
            yield Diagram(fewer, self.hand), bool(piece & _ATTACKER)

    def changed(self, chance: random.Random) -> "Diagram":
        """With one piece more, or one in place of another."""
        base = self
        if chance.random() < 0.5:
            base = chance.choice([self, *(smaller for smaller, _ in self.reductions())])
        if chance.random() < 0.25:
            return Diagram(base.pieces, (*base.hand, *chance.choices(_PLAIN, _HAND_ODDS)))
        piece = _piece_near(self.pieces[0][0], chance.choice([_ATTACKER, _DEFENDER]), chance)
        return Diagram((*base.pieces, piece), base.hand)


def offset_from(king: int, square: int, mirror: int) -> tuple[int, int]:
    files = codes.file_of(square) - codes.file_of(king)
    return files * mirror, codes.rank_of(square) - codes.rank_of(king)


def random_diagram(chance: random.Random) -> Diagram:
    """The king stands in the top right corner's region, as in printed problems."""
    king = codes.square_at(chance.choice([1, 1, 2, 2, 3, 4]), chance.choice([1, 1, 2, 2, 3, 4]))
    owners = [_ATTACKER] * chance.randint(1, 3) + [_DEFENDER] * chance.randint(1, 3)
    pieces = [(king, _DEFENDER), *(_piece_near(king, owner, chance) for owner in owners)]
    hand = chance.choices(_PLAIN, _HAND_ODDS, k=chance.randint(0, 3))
    return Diagram(tuple(pieces), tuple(hand))


def _piece_near(king: int, owner: int, chance: random.Random) -> tuple[int, int]:
    form = chance.choices(_FORMS, _ODDS[owner])[0]
    reach = 3 if form & codes.KIND in (LANCE, KNIGHT, BISHOP, ROOK) else 2
    file, rank = codes.file_of(king), codes.rank_of(king)
    square = codes.square_at(
        chance.randint(max(file - reach, 1), file + reach),
        chance.randint(max(rank - 2, 1), rank + reach),
    )
    return square, form | owner
