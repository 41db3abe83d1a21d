"""Plays seeded games of Kunitori and prints each result as JSON. Runs on MicroPython or CPython.

Arguments: two players, the first seed and the number of games. A player is a level, `nothing`,
a habit, a plan, or `sound`, which chooses as Hard does. Two levels take four clans each, drawn by
the seed. Any other first player takes a person's place: it has one clan, and opens each turn.
"""

import json
import sys

from tenohira.files import beside
from tenohira.games.kunitori import atlas, clans, envoys, rival
from tenohira.games.kunitori.realm import ATTACK, MOVE, RECRUIT, TRUCE, WIN_OVER, Realm
from tenohira.rng import Random

HABITS = ("develop", "recruit", "fortify", "move", "attack", "truce", "win-over")
# Each takes the first of its orders that it can give.
PLANS = {"rush": ("attack", "recruit"), "turtle": ("develop", "fortify", "truce", "recruit")}


class FoughtToTheEnd(Realm):
    """Notes when, and to whom, the others would have yielded.

    `seen` counts provinces at the start of each turn: all, the empty, and those under five troops.
    """

    yielded: "tuple[int, int] | None" = None
    seen = (0, 0, 0)

    def end_turn(self) -> None:
        super().end_turn()
        if self.clan == self.first and not self.yielded:
            thin = [troops for troops in self.troops if troops < 5]
            provinces, empty, under_five = self.seen
            self.seen = provinces + self.atlas.count, empty + thin.count(0), under_five + len(thin)

    def is_irresistible(self, clan: int) -> bool:
        if not self.yielded and super().is_irresistible(clan):
            self.yielded = (clan, self.turn)
        return False


def load_atlas() -> atlas.Atlas:
    with open(beside(atlas.__file__, "provinces.txt"), encoding="utf-8") as file:
        return atlas.Atlas(file.read())


def repeat(realm: Realm, habit: str) -> "tuple[int, int, int, int] | None":
    """The next order of a player that is not a level. A habit goes where it looks best."""
    if habit == "sound":
        return rival.choose(realm, rival.HARD)
    if habit in PLANS:
        for each in PLANS[habit]:
            order = repeat(realm, each)
            if order and (order[0] != ATTACK or realm.forecast(order)[0] > 50):
                return order
    if habit not in HABITS:
        return None
    kind = HABITS.index(habit)
    orders = [
        (kind, province, target, realm.troops[province])
        for province in realm.provinces(realm.clan)
        for target in (realm.atlas.neighbours[province] if kind >= MOVE else b"\0")
    ]

    def promise(order: "tuple[int, int, int, int]") -> int:
        _, province, target, troops = order
        if kind == ATTACK:
            return realm.forecast(order)[0]
        if kind == WIN_OVER:
            return envoys.willingness(realm, target)
        if kind == TRUCE:
            return 1 + realm.troops[target]
        # Troops are of most use where there are many already, and on the border.
        owners = [realm.owner[each] for each in realm.atlas.neighbours[province]]
        return 1 + troops * (kind == RECRUIT and owners.count(realm.clan) < len(owners))

    allowed = [(promise(order), order) for order in orders if realm.allows(order)]
    return max(allowed)[1] if allowed and max(allowed)[0] else None


def finish(realm: Realm, players: "list[str]", until_fall_of: "int | None" = None) -> None:
    while realm.winner is None and (until_fall_of is None or realm.held[until_fall_of]):
        player = players[realm.clan]
        order = rival.choose(realm, int(player)) if player.isdigit() else repeat(realm, player)
        if order:
            realm.give(order)
        else:
            realm.end_turn()


def play(land: atlas.Atlas, first: str, second: str, seed: int) -> "dict[str, object]":
    seats = list(range(clans.COUNT))
    Random(seed // 2).shuffle(seats)
    opener = seed % clans.COUNT
    taken = seats[seed % 2 :: 2] if first.isdigit() else [opener]
    players = [first if clan in taken else second for clan in range(clans.COUNT)]
    realm = (FoughtToTheEnd if first == second else Realm)(land, seed, opener)
    if not first.isdigit():
        realm.person = opener
    finish(realm, players, None if first.isdigit() else opener)
    winner, length = getattr(realm, "yielded", None) or (realm.winner, realm.turn)

    def led_at(turn: int) -> bool:
        """A share of the lead counts."""
        held = realm.history[(min(turn, realm.turn) - 1) * clans.COUNT :][: clans.COUNT]
        return winner is not None and held[winner] == max(held)

    return {
        "clan": winner,
        "led_at_half": led_at(length // 2),
        "led_at_30": led_at(30),
        "seen": getattr(realm, "seen", None),
        "won": winner in taken,
        "upheld": winner == realm.winner,
        "length": length,
        "signature": realm.random.state + sum(realm.troops) + sum(realm.gold),
    }


def main(first: str, second: str, start: str, games: str) -> None:
    land = load_atlas()
    for seed in range(int(start), int(start) + int(games)):
        print(json.dumps(play(land, first, second, seed)))


if __name__ == "__main__":
    main(*sys.argv[1:])
