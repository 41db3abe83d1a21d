"""A game in progress, and its saved form.

The save is a snapshot, not a seed and orders: a Pico would need half a minute to replay those.
"""

import json

from micropython import const

from tenohira.checks import check_shape, parse_json, whole
from tenohira.games.castles import land, maps
from tenohira.games.castles.opponent import LEVELS, Opponent
from tenohira.games.castles.soldiers import LONGEST_JOB, SPAN, STRONGEST
from tenohira.games.castles.world import (
    COIN,
    FIRST_SOLDIER,
    FULL_WALLS,
    MOST_COINS,
    SOLDIER_LIMIT,
    TOP_TAX,
    World,
)

SAVE_VERSION = const(1)
TOP_SPEED = const(4)
PLAYER = const(0)
COMPUTER = const(1)


class Battle:
    """`title` is the map's English name, and `speed` the ticks in a tenth of a second."""

    def __init__(self, title: str, level: int, world: World) -> None:
        self.title = title
        self.level = level
        self.world = world
        self.speed = 1
        self._opponent = Opponent(world, COMPUTER, level)

    def tick(self) -> None:
        self._opponent.tick()
        self.world.tick()


def _traits(world: World) -> "dict[str, bytearray]":
    return {
        "people": world.people,
        "cell": world.cell,
        "order": world.order,
        "target": world.target,
        "quarry": world.quarry,
        "toil": world.toil,
    }


def format_battle(battle: Battle) -> str:
    world = battle.world
    saved = {
        "map": battle.title,
        "level": battle.level,
        "speed": battle.speed,
        "ticks": world.ticks,
        "random": world.random.state,
        "steps": list(world.steps),
        "ground": maps.format_rows(world.ground),
        "strength": list(world.strength),
        "walls": world.walls,
        "treasury": world.treasury,
        "tax": world.tax,
    }
    for name, trait in _traits(world).items():
        saved[name] = trait.hex()
    return json.dumps(saved)


def parse_battle(text: str, buffer: "bytearray | None" = None) -> Battle:
    """Viper code trusts what is loaded here, so everything is checked. Raises ValueError."""
    shape: dict[str, object] = {"map": str, "ground": [str], "steps": [int], "strength": list}
    shape.update({name: int for name in ("ticks", "random", "level", "speed")})
    shape.update({name: (int, int) for name in ("walls", "treasury", "tax")})
    saved = parse_json(text, shape)
    world = World(maps.parse_rows(saved["ground"]), 0, buffer)
    world.ticks = whole(saved["ticks"])
    world.random.restore(saved["random"])
    _require(sorted(saved["steps"]) == sorted(world.steps))
    world.steps[:] = bytes(saved["steps"])
    for name, trait in _traits(world).items():
        check_shape(saved, {name: str})
        values = bytes.fromhex(saved[name])
        _require(len(values) == len(trait))
        trait[:] = values
    _require(len(saved["strength"]) == SOLDIER_LIMIT and max(world.quarry) < SOLDIER_LIMIT)
    for soldier, strength in enumerate(saved["strength"]):
        if whole(strength, 0, STRONGEST):
            _restore_soldier(world, soldier, strength)
    _require(all(world.strength[quarry] for quarry in world.quarry if quarry))
    _require(not (world.order[0] or world.cell[0]) and max(world.order) <= SPAN)
    world.walls = _by_side(saved["walls"], FULL_WALLS)
    world.treasury = _by_side(saved["treasury"], MOST_COINS * COIN)
    world.tax = _by_side(saved["tax"], TOP_TAX)
    _require(any(world.walls))
    if 0 in world.walls:
        world.winner = 1 - world.walls.index(0)
    battle = Battle(saved["map"], whole(saved["level"], 1, LEVELS), world)
    battle.speed = whole(saved["speed"])
    _require(battle.speed in (1, 2, TOP_SPEED))
    return battle


def _restore_soldier(world: World, soldier: int, strength: int) -> None:
    cell = world.cell[soldier]
    _require(soldier >= FIRST_SOLDIER and world.toil[soldier] <= LONGEST_JOB)
    _require(land.BRIDGE <= world.ground[cell] < land.CASTLE and not world.occupant[cell])
    world.occupant[cell] = soldier
    world.strength[soldier] = strength


def _by_side(pair: "list[object]", highest: int) -> "list[int]":
    ours, theirs = pair
    return [whole(ours, 0, highest), whole(theirs, 0, highest)]


def _require(sound: bool) -> None:
    if not sound:
        raise ValueError("this cannot have happened in a game")
