"""Plays seeded games of Castles and prints each result as JSON. Runs on MicroPython or CPython.

Arguments: two players, the first seed, the number of games, and a map's number if it is not to
rotate with the seed. A player is a level, `nothing`, a repeated order that `Habit` knows, or a
`Recipe`. Levels change sides with the seed; the others stand for a person, on the player's side.
"""

import json
import sys

from tenohira.files import beside
from tenohira.games.castles import land, maps, soldiers
from tenohira.games.castles.battle import is_hopeless
from tenohira.games.castles.opponent import Opponent, send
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
        army = by_strength(world, side)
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


class Recipe:
    """A fixed plan, such as a person finds and repeats. It is written as `key=value,...`.

    Every `every` seconds it gives all the orders that it wants, as one can by pausing.

    tax, cut, later: the tax at first, the second at which it changes, and the tax after that.
    merge, start: who joins the strongest (1 a rally, 2 every captain, 3 everyone), from when.
    charge: the strength at which the army marches on the castle.
    wait: until then it 0 stands, 1 goes home, 2 burns villages, or 3 hunts a weaker red leader.
    villages: until what second it orders villages into the gaps that recruits leave.
    """

    def __init__(self, world: World, side: int, text: str) -> None:
        self.world = world
        self.side = side
        self.plan = {"tax": world.tax[side] * 10, "cut": 0, "wait": 0, "villages": 0}
        for setting in text.split(","):
            key, value = setting.split("=")
            self.plan[key] = int(value)

    def tick(self) -> None:
        world, side, plan = self.world, self.side, self.plan
        if world.ticks % TICKS_A_SECOND:
            return
        second = world.ticks // TICKS_A_SECOND
        tax = plan["later"] if 0 < plan["cut"] <= second else plan["tax"]
        if second in (0, plan["cut"]):
            world.tax[side] = tax // 10
        army = second % plan["every"] == 0 and by_strength(world, side)
        if not army:
            return
        leader = army.pop()
        if second < plan["villages"] and army:
            self._settle(army.pop(0))
        if second >= plan["start"]:
            self._merge(leader, army)
            self._lead(leader)
        # Nobody would wait for ever at a river for want of gold.
        stuck = world.order[leader] == soldiers.SPAN and world.coins(side) < 50
        world.tax[side] = max(tax // 10, 3 * stuck)

    def _settle(self, recruit: int) -> None:
        world, side = self.world, self.side
        plot = world.search(recruit, soldiers.WAYS[side], land.PLOT, 0, soldiers.ANYWHERE) >> 8
        if plot and world.coins(side) >= world.price(side, soldiers.SETTLE):
            world.command(recruit, soldiers.SETTLE, plot)

    def _merge(self, leader: int, others: "list[int]") -> None:
        world, merge = self.world, self.plan["merge"]
        if merge == 1:
            if not world.order[leader]:
                world.rally(leader)
            return
        for each in others:
            called = merge == 3 or world.strength[each] >= land.CAPTAIN
            fits = world.strength[each] + world.strength[leader] <= soldiers.STRONGEST
            if called and fits and not world.order[each]:
                world.command(each, soldiers.MARCH, world.cell[leader])

    def _lead(self, leader: int) -> None:
        world, side, wait = self.world, self.side, self.plan["wait"]
        strength, goal = world.strength[leader], 0
        if strength >= self.plan["charge"]:
            goal = world.castles[1 - side]
        elif world.order[leader]:
            return
        elif wait == 1 and land.distance(world.cell[leader], world.castles[side]) > 2:
            goal = world.castles[side]
        elif wait == 2 and strength >= 2 * land.CAPTAIN:
            village = 1 << land.VILLAGE + 1 - side
            goal = world.search(leader, soldiers.ROUGH_WAYS, village, 0, soldiers.ANYWHERE) >> 8
        elif wait == 3:
            for rival in by_strength(world, 1 - side)[-1:]:
                if land.CAPTAIN <= world.strength[rival] < strength * 4 // 5:
                    goal = world.cell[rival]
        if goal:
            send(world, leader, goal)


def by_strength(world: World, side: int) -> "list[int]":
    return sorted(world.army(side), key=lambda each: world.strength[each] << 7 | each)


def player(world: World, side: int, name: str, seed: int) -> "Opponent | Habit | Recipe":
    if name.isdigit():
        return Opponent(world, side, int(name))
    return Recipe(world, side, name) if "=" in name else Habit(world, side, name, seed)


def play(entry: str, first: str, second: str, seed: int) -> "dict[str, object]":
    first_side = seed % 2 if first.isdigit() else 0
    world = World(maps.parse(entry), seed)
    players = player(world, first_side, first, seed), player(world, 1 - first_side, second, seed)
    closest, offered = 0.0, 0
    while world.winner is None and world.ticks < TIME_LIMIT:
        for each in players:
            each.tick()
        world.tick()
        if not offered and world.ticks % 10 == 0 and is_hopeless(world, first_side):
            offered = world.ticks
        if world.ticks >= 1500 and world.ticks % 100 == 0:
            ours, theirs = world.might(first_side), world.might(1 - first_side)
            closest = max(closest, ours / (ours + theirs + 1))
    return {
        "map": maps.title(entry)[0],
        "side": world.winner,
        "won": world.winner == first_side,
        "share": round(100 * closest),  # the first player's greatest, of all men, from 2:30 on
        "offered": offered // TICKS_A_SECOND,  # when it would have been offered to give up, or 0
        "length": world.ticks / TICKS_A_SECOND / 60,
        "signature": world.random.state + sum(world.strength) + sum(world.treasury),
    }


def main(first: str, second: str, start: str, games: str, number: str = "") -> None:
    with open(beside(maps.__file__, "maps.txt"), encoding="utf-8") as file:
        entries = maps.split(file.read())
    for seed in range(int(start), int(start) + int(games)):
        entry = entries[int(number) if number else seed % len(entries)]
        print(json.dumps(play(entry, first, second, seed)))


if __name__ == "__main__":
    main(*sys.argv[1:])
