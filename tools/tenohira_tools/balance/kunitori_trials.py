"""Plays seeded games of Kunitori and prints each result as JSON. Runs on MicroPython or CPython.

Arguments: two players, the first seed and the number of games. A player is a level, `nothing`,
or the name of an order to repeat. Two levels take four clans each, drawn by the seed. Any other
first player takes one clan, and opens each turn, as a person does.
"""

import json
import sys

from tenohira.files import beside
from tenohira.games.kunitori import atlas, battle, clans, rival
from tenohira.games.kunitori.realm import ATTACK, MOVE, Realm
from tenohira.rng import Random

HABITS = ("develop", "recruit", "fortify", "move", "attack")


class FoughtToTheEnd(Realm):
    """Notes when, and to whom, the others would have yielded."""

    yielded: "tuple[int, int] | None" = None

    def is_irresistible(self, clan: int) -> bool:
        if not self.yielded and super().is_irresistible(clan):
            self.yielded = (clan, self.turn)
        return False


def load_atlas() -> atlas.Atlas:
    with open(beside(atlas.__file__, "provinces.txt"), encoding="utf-8") as file:
        return atlas.Atlas(file.read())


def repeat(realm: Realm, habit: str) -> "tuple[int, int, int, int] | None":
    """The one kind of order, where it looks best."""
    if habit not in HABITS:
        return None
    kind = HABITS.index(habit)
    orders = [
        (kind, province, target, realm.troops[province])
        for province in realm.provinces(realm.clan)
        for target in (realm.atlas.neighbours[province] if kind >= MOVE else b"\0")
    ]

    def chance(order: "tuple[int, int, int, int]") -> int:
        return battle.forecast(order[3], realm.troops[order[2]], realm.castle[order[2]])[0]

    allowed = [each for each in orders if realm.allows(each) and (kind != ATTACK or chance(each))]
    return max(allowed, key=lambda order: (chance(order), order)) if allowed else None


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
    finish(realm, players, None if first.isdigit() else opener)
    winner, length = getattr(realm, "yielded", None) or (realm.winner, realm.turn)
    return {
        "clan": winner,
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
