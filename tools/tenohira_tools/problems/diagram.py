"""The few pieces of a mate problem, and the random changes that the composer tries."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from tenohira.games.shogi import codes
from tenohira.games.shogi.codes import BISHOP, GOLD, KNIGHT, LANCE, PAWN, PROMOTED, ROOK, SILVER
from tenohira.games.shogi.position import PIECES_IN_A_SET
from tenohira.games.shogi.sfen import format_sfen, parse_sfen
from tenohira.games.shogi.studying.problems import set_up

MOST_PIECES = 8
MOST_IN_HAND = 4

ATTACKER, DEFENDER = codes.owner_bit(codes.SENTE), codes.owner_bit(codes.GOTE)
_PLAIN = [PAWN, LANCE, KNIGHT, SILVER, GOLD, BISHOP, ROOK]
FORMS = [*_PLAIN, PAWN | PROMOTED, BISHOP | PROMOTED, ROOK | PROMOTED]
_ODDS = {ATTACKER: [3, 1, 2, 3, 2, 3, 3, 2, 3, 3], DEFENDER: [9, 3, 3, 3, 3, 1, 1, 1, 1, 1]}
_HAND_ODDS = [1, 1, 3, 4, 5, 2, 2]


@dataclass(frozen=True)
class Diagram:
    pieces: tuple[tuple[int, int], ...]  # (square, piece), the defending king first
    hand: tuple[int, ...]

    @classmethod
    def of(cls, sfen: str) -> "Diagram":
        board, hands = parse_sfen(sfen)[:2]
        pieces = [pair for pair in enumerate(board) if pair[1] not in (codes.EMPTY, codes.WALL)]
        pieces.sort(key=lambda pair: pair[1] != DEFENDER)
        return cls(tuple(pieces), tuple(kind for kind in _PLAIN for _ in range(hands[kind])))

    def attackers(self) -> int:
        return len(self.hand) + sum(1 for _, piece in self.pieces if piece & ATTACKER)

    def packed(self) -> tuple[bytes, bytes]:
        return bytes(sum(self.pieces, ())), bytes(self.hand)

    def sfen(self) -> str:
        return format_sfen(*set_up(*self.packed()))

    def fits(self) -> bool:
        """Whether the file's layout and a set of pieces hold it."""
        kinds = [*self.hand, *[piece & codes.KIND for _, piece in self.pieces]]
        return (
            len(dict(self.pieces)) == len(self.pieces) <= MOST_PIECES
            and len(self.hand) <= MOST_IN_HAND
            and all(kinds.count(kind) <= PIECES_IN_A_SET[kind] for kind in kinds)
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
            yield Diagram(fewer, self.hand), bool(piece & ATTACKER)

    def changed(self, chance: random.Random) -> "Diagram":
        """With one piece more, or one in place of another."""
        base = self
        if chance.random() < 0.5:
            base = chance.choice([self, *(smaller for smaller, _ in self.reductions())])
        if chance.random() < 0.25:
            return Diagram(base.pieces, (*base.hand, *chance.choices(_PLAIN, _HAND_ODDS)))
        piece = _piece_near(self.pieces[0][0], chance.choice([ATTACKER, DEFENDER]), chance)
        return Diagram((*base.pieces, piece), base.hand)


def offset_from(king: int, square: int, mirror: int) -> tuple[int, int]:
    files = codes.file_of(square) - codes.file_of(king)
    return files * mirror, codes.rank_of(square) - codes.rank_of(king)


def random_diagram(chance: random.Random) -> Diagram:
    """The king stands in the top right corner's region, as in printed problems."""
    king = codes.square_at(chance.choice([1, 1, 2, 2, 3, 4]), chance.choice([1, 1, 2, 2, 3, 4]))
    owners = [ATTACKER] * chance.randint(1, 3) + [DEFENDER] * chance.randint(1, 3)
    pieces = [(king, DEFENDER), *(_piece_near(king, owner, chance) for owner in owners)]
    hand = chance.choices(_PLAIN, _HAND_ODDS, k=chance.randint(0, 3))
    return Diagram(tuple(pieces), tuple(hand))


def _piece_near(king: int, owner: int, chance: random.Random) -> tuple[int, int]:
    form = chance.choices(FORMS, _ODDS[owner])[0]
    reach = 3 if form & codes.KIND in (LANCE, KNIGHT, BISHOP, ROOK) else 2
    file, rank = codes.file_of(king), codes.rank_of(king)
    square = codes.square_at(
        chance.randint(max(file - reach, 1), file + reach),
        chance.randint(max(rank - 2, 1), rank + reach),
    )
    return square, form | owner
