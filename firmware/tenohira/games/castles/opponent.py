"""The computer's side. It sets the tax and gives one order at a time, as the player does.

It gathers its captains into one host, and leads that against whatever it can beat. The levels
differ in how often they give an order and in how well they manage; none gets extra gold or men.
"""

from micropython import const

from tenohira.games.castles.land import CAPTAIN, VILLAGE, WATER, distance
from tenohira.games.castles.soldiers import (
    ANYWHERE,
    MARCH,
    ROUGH_WAYS,
    SETTLE,
    SPAN,
    STRONGEST,
    route,
)
from tenohira.games.castles.world import ROUND, World

LEVELS = const(3)
_SKILLS = ((16, 2), (5, 1), (2, 0))  # rounds between orders, and the tax with gold to spare
_RAIDING_STRENGTH = const(130)
_USUAL_TAX = const(3)
_FIRST_SIEGE = const(1600)  # the tick before which it leaves the castle alone
_ANY_WAY = ROUGH_WAYS | 1 << WATER
_TOO_NEAR = const(4)


class Opponent:
    """Keeps nothing between orders, so a saved world is a saved game."""

    def __init__(self, world: World, side: int, level: int) -> None:
        self.world = world
        self.side = side
        self._retreats = level == LEVELS
        self._rounds_an_order, self._easy_tax = _SKILLS[level - 1]

    def tick(self) -> None:
        if self.world.ticks % (ROUND * self._rounds_an_order) == ROUND - 1:
            self.think()

    def think(self) -> None:
        """Set the tax, and give at most one order."""
        world = self.world
        rich = world.coins(self.side) >= 2 * world.price(self.side, SETTLE)
        world.tax[self.side] = self._easy_tax if rich else _USUAL_TAX
        ours = self._captains(self.side)
        if ours and not self._lead(ours[0], self._captains(1 - self.side)):
            self._muster(ours[0], ours[1:])

    def _captains(self, side: int) -> "list[int]":
        """Strongest first."""
        strength = self.world.strength
        captains = [each for each in self.world.army(side) if strength[each] >= CAPTAIN]
        captains.sort(key=lambda each: -(strength[each] << 7 | each))
        return captains

    def _lead(self, leader: int, theirs: "list[int]") -> bool:
        """Give the strongest captain an order, if it needs one."""
        world = self.world
        enemy = 1 - self.side
        strength = world.strength[leader]
        here = world.cell[leader]
        rival = world.strength[theirs[0]] if theirs else 0
        enough = min(max(world.walls[enemy] + rival // 2, rival * 9 // 8), STRONGEST - 60)
        if world.ticks >= _FIRST_SIEGE and strength > enough:
            return self._march(leader, world.castles[enemy])
        if world.order[leader] and distance(here, world.castles[enemy]) == 1:
            return False  # a siege, once begun, is seen through
        danger = world.cell[theirs[0]] if rival >= strength else 0
        if danger and self._retreats and distance(here, danger) <= _TOO_NEAR:
            home = world.castles[self.side]
            return distance(here, home) > 2 and self._march(leader, home)
        if strength < _RAIDING_STRENGTH:
            return False
        prey = self._best_prey(leader, theirs, danger)
        if prey:
            chasing = world.order[leader] and world.quarry[leader] == prey
            return not chasing and self._march(leader, world.cell[prey])
        if world.order[leader]:
            return False
        village = world.search(leader, _ANY_WAY, 1 << VILLAGE + enemy, 0, ANYWHERE) >> 8
        if not village or (danger and distance(village, danger) <= distance(village, here) + 2):
            return False
        return self._march(leader, village)

    def _best_prey(self, leader: int, theirs: "list[int]", danger: int) -> int:
        """The enemy captain most worth chasing: big, near, and away from a stronger one."""
        world = self.world
        best = best_worth = 0
        for enemy in theirs:
            cell = world.cell[enemy]
            steps = distance(cell, world.cell[leader])
            worth = world.strength[enemy] // (steps + 2)
            beatable = world.strength[enemy] * 9 // 8 < world.strength[leader]
            guarded = danger and distance(cell, danger) <= steps
            if beatable and not guarded and worth > max(best_worth, 6):
                best, best_worth = enemy, worth
        return best

    def _march(self, soldier: int, cell: int) -> bool:
        """Order a march, bridging the way if need be. False if there is nothing new to order."""
        world = self.world
        order = world.order[soldier]
        if order == SPAN or (order == MARCH and world.target[soldier] == cell):
            return False
        if route(world, soldier, MARCH, cell):
            return world.command(soldier, MARCH, cell)
        if not world.search(soldier, _ANY_WAY, 0, cell, ANYWHERE):
            return False
        while world.ground[cell] != WATER:
            cell = world.came_from[cell]
        return world.command(soldier, SPAN, cell)

    def _muster(self, leader: int, others: "list[int]") -> None:
        """Send the strongest idle captain to join the leader."""
        world = self.world
        for captain in others:
            fits = world.strength[captain] + world.strength[leader] <= STRONGEST
            if fits and not world.order[captain]:
                self._march(captain, world.cell[leader])
                return
