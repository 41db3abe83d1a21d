"""The arrows that show where the marches that matter are going."""

from tenohira.games.castles import art, soldiers
from tenohira.games.castles.land import CAPTAIN, ROW
from tenohira.games.castles.world import FIRST_SOLDIER, SOLDIER_LIMIT, World

_STEPS = (-ROW, 1, ROW, -1)


def arrows(world: World, shown: int) -> "dict[int, int]":
    """Pictures by cell, for the route of `shown` and of each side's strongest marching captain."""
    found: dict[int, int] = {}
    ours = _strongest_marcher(world, 0)
    for soldier in (_strongest_marcher(world, 1), 0 if ours == shown else ours, shown):
        order, cell, start = world.order[soldier], world.target[soldier], world.cell[soldier]
        if order and cell != start and soldiers.route(world, soldier, order, cell):
            while world.came_from[cell] != start:
                before = world.came_from[cell]
                found[before] = art.ARROW + 4 * (soldier & 1) + _STEPS.index(cell - before)
                cell = before
    return found


def _strongest_marcher(world: World, side: int) -> int:
    """One who is only going to join a friend does not count."""
    order, strength = world.order, world.strength
    best, most = 0, CAPTAIN - 1
    for soldier in range(FIRST_SOLDIER + side, SOLDIER_LIMIT, 2):
        if strength[soldier] > most and order[soldier]:
            quarry = world.quarry[soldier]
            if not quarry or quarry & 1 != side:
                best, most = soldier, strength[soldier]
    return best
