"""A game in progress, and its saved form.

The save is a snapshot, not a seed and orders: a Pico would need half a minute to replay those.
"""

import json

from micropython import const

from tenohira.checks import check_shape, parse_json, whole
from tenohira.games.castles import land, maps
from tenohira.games.castles.campaign import CHAPTERS
from tenohira.games.castles.opponent import LEVELS, Opponent
from tenohira.games.castles.soldiers import LEDGER_SIZE, LONGEST_JOB, RAISED, SPAN, STRONGEST
from tenohira.games.castles.world import (
    COIN,
    FIRST_SOLDIER,
    FULL_WALLS,
    MOST_COINS,
    SOLDIER_LIMIT,
    TOP_TAX,
    World,
)
from tenohira.paging import paged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SAVE_VERSION = const(2)
TOP_SPEED = const(4)
PLAYER = const(0)
COMPUTER = const(1)

_TICKS_A_REVIEW = const(32)
_STANDING_SIZE = LEDGER_SIZE + 5


class Battle:
    """`title` is the map's English name, and `speed` the ticks in a tenth of a second."""

    def __init__(self, title: str, level: int, world: World) -> None:
        self.title = title
        self.level = level
        self.world = world
        self.speed = 1
        self.chapter = 0  # of the campaign, from 1
        self.earlier = False  # begun in the first release, whose computer was easier
        self.given_up = False
        self.turning: list[int] = []  # the `standing` when the player fell behind for good
        self._opponent = Opponent(world, COMPUTER, level)

    def tick(self) -> None:
        self._opponent.tick()
        self.world.tick()
        if self.world.ticks % _TICKS_A_REVIEW == 0:
            self._review()

    def _review(self) -> None:
        """What follows a lost battle's turn is mopping up, and says nothing about its cause."""
        world = self.world
        ours = world.might(PLAYER)
        # Men who are spent on our walls are not our gain.
        theirs = world.might(COMPUTER) + FULL_WALLS - world.walls[PLAYER]
        if 4 * ours >= 3 * theirs:
            self.turning = []
        elif theirs > 2 * ours + 200 and not self.turning:
            self.turning = standing(world)

    @paged
    def give_up(self) -> None:
        self.given_up = True
        self.world.winner = COMPUTER


def standing(world: World) -> "list[int]":
    """The ledger; our gold, men, strongest soldier and its steps from home; their strongest."""
    strength = world.strength
    ours, theirs = [
        max([0] + world.army(side), key=lambda each: strength[each] << 7 | each) for side in (0, 1)
    ]
    away = land.distance(world.cell[ours], world.castles[PLAYER])
    rest = [world.coins(PLAYER), world.might(PLAYER), strength[ours], away, strength[theirs]]
    return world.ledger + rest


def is_hopeless(world: World, side: int) -> bool:
    """Far behind in men, and too weak to finish a siege."""
    ours, enemy = world.might(side), 1 - side
    return world.might(enemy) > 4 * ours + 300 and ours < world.walls[enemy]


def _traits(world: World) -> "dict[str, bytearray]":
    return {
        "people": world.people,
        "cell": world.cell,
        "order": world.order,
        "target": world.target,
        "quarry": world.quarry,
        "toil": world.toil,
    }


@paged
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
        "ledger": world.ledger,
        "turning": battle.turning,
        "chapter": battle.chapter,
        "earlier": battle.earlier,
        "given_up": battle.given_up,
    }
    for name, trait in _traits(world).items():
        saved[name] = trait.hex()
    return json.dumps(saved)


@paged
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
    if "ledger" in saved:
        _restore_story(battle, saved)
    else:
        battle.earlier = True  # version 1 kept no ledger, so that starts from the men who are left
        for side in (0, 1):
            world.ledger[RAISED + side] = world.might(side)
    return battle


def _restore_story(battle: Battle, saved: "dict[str, Any]") -> None:
    check_shape(saved, {"ledger": (int,) * LEDGER_SIZE, "turning": [int], "chapter": int})
    check_shape(saved, {"earlier": bool, "given_up": bool})
    _require(len(saved["turning"]) in (0, _STANDING_SIZE))
    battle.world.ledger = [whole(count) for count in saved["ledger"]]
    battle.turning = [whole(count) for count in saved["turning"]]
    battle.chapter = whole(saved["chapter"], 0, CHAPTERS)
    battle.earlier = saved["earlier"]
    if saved["given_up"]:
        _require(battle.world.winner is None)
        battle.give_up()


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
