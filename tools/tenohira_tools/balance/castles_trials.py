"""Plays seeded games of Castles and prints each result as JSON. Runs on MicroPython or CPython.

Arguments: two players, the first seed, the number of games, and a map's number if it is not to
rotate with the seed. A player is a level, `nothing`, or a repeated order that `Habit` knows.
Levels change sides with the seed; a habit stands for a person, and has the player's side.
"""

import json
import sys

from tenohira.files import beside
from tenohira.games.castles import land, maps, soldiers
from tenohira.games.castles.opponent import Opponent
from tenohira.games.castles.world import TICKS_A_SECOND, TOP_TAX, World
from tenohira.rng import Random

TIME_LIMIT = 20 * 60 * TICKS_A_SECOND
_BUILDS = {"village": soldiers.SETTLE, "fence": soldiers.ENCLOSE, "bridge": soldiers.SPAN}


class Habit:
    """A player who does one thing, every two seconds."""

    def __init__(self, world: World, side: int, habit: str, seed: int) -> None:
        self.world = world
        self.side = side
        self.habit = habit
        self.random = Random(seed)

    def tick(self) -> None:
        world, side, habit = self.world, self.side, self.habit
        if world.ticks % (2 * TICKS_A_SECOND):
            return
        army = sorted(world.army(side), key=lambda each: world.strength[each] << 7 | each)
        if habit in ("no-tax", "top-tax"):
            world.tax[side] = 0 if habit == "no-tax" else TOP_TAX
        elif habit == "charge" and army:
            world.command(army[-1], soldiers.MARCH, world.castles[1 - side])
        elif habit == "charge-all":
            for soldier in army:
                world.command(soldier, soldiers.MARCH, world.castles[1 - side])
        elif habit == "rally" and army:
            world.rally(army[-1])
        elif habit in _BUILDS and army:
            order = _BUILDS[habit]
            cells = [cell for cell in range(land.LAST_CELL + 1) if world.suits(side, order, cell)]
            if cells:
                world.command(army[0], order, self.random.choice(cells))


def play(entry: str, first: str, second: str, seed: int) -> "dict[str, object]":
    first_side = seed % 2 if first.isdigit() else 0
    world = World(maps.parse(entry), seed)
    players: list[Opponent | Habit] = [
        Opponent(world, side, int(name)) if name.isdigit() else Habit(world, side, name, seed)
        for name, side in ((first, first_side), (second, 1 - first_side))
    ]
    while world.winner is None and world.ticks < TIME_LIMIT:
        for player in players:
            player.tick()
        world.tick()
    return {
        "map": maps.title(entry)[0],
        "side": world.winner,
        "won": world.winner == first_side,
        "length": world.ticks / TICKS_A_SECOND / 60,
        "signature": world.random.state + sum(world.strength) + sum(world.treasury),
    }


def main(first: str, second: str, start: str, games: str, number: str = "") -> None:
    with open(beside(maps.__file__, "maps.txt"), encoding="utf-8") as file:
        entries = maps.split(file.read())
    for seed in range(int(start), int(start) + int(games)):
        entry = entries[int(number) if number else seed // 2 % len(entries)]
        print(json.dumps(play(entry, first, second, seed)))


if __name__ == "__main__":
    main(*sys.argv[1:])
