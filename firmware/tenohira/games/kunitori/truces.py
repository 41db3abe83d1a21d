"""Who has sworn peace with whom, and who has broken his word."""

from micropython import const

from tenohira.games.kunitori.clans import COUNT

TURNS = const(8)
SHAME_TURNS = const(12)
OFFER_TURNS = const(4)
MOST = const(2)  # For one clan at a time.
GIFT = const(10)


class Truces:
    """Turns that are left: of each pair's truce in `left`, and of each clan's shame in `shame`.

    `offers` has those of each clan's offer to the player.
    """

    def __init__(self) -> None:
        self.left = bytearray(COUNT * COUNT)
        self.shame = bytearray(COUNT)
        self.offers = bytearray(COUNT + 1)  # Free provinces make none.

    def between(self, clan: int, other: int) -> int:
        return self.left[clan * COUNT + other] if other < COUNT else 0

    def partners(self, clan: int) -> "list[int]":
        left, row = self.left, clan * COUNT
        return [other for other in range(COUNT) if left[row + other]]

    def set(self, clan: int, other: int, turns: int) -> None:
        self.left[clan * COUNT + other] = self.left[other * COUNT + clan] = turns

    def end_all(self, clan: int) -> None:
        self.offers[clan] = 0
        for other in range(COUNT):
            self.set(clan, other, 0)

    def betray(self, clan: int) -> None:
        """Whoever breaks one truce loses the others too."""
        self.end_all(clan)
        self.shame[clan] = SHAME_TURNS

    def pass_turn(self) -> None:
        for table in self.left, self.shame, self.offers:
            for index, turns in enumerate(table):
                if turns:
                    table[index] = turns - 1
