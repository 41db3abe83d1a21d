"""The maps on flash, and the best time on each."""

import json

from micropython import const

from tenohira.checks import check_shape, parse_json, whole
from tenohira.files import beside
from tenohira.games.castles import maps
from tenohira.games.castles.battle import Battle
from tenohira.games.castles.opponent import LEVELS
from tenohira.games.castles.world import World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.ui.host import Host, Saves

    Times = dict[str, list[int]]

_TIMES_FILE = "castles-times"
_TIMES_VERSION = const(1)


def entries() -> "list[str]":
    with open(beside(__file__, "maps.txt"), "rb") as file:
        return maps.split(file.read().decode())


def new_battle(shell: "Host", number: int, level: int, seed: int) -> Battle:
    """This takes over the buffer of the battle before."""
    entry = entries()[number]
    return Battle(maps.title(entry)[0], level, World(maps.parse(entry), seed, shell.buffers[2]))


def best_times(storage: "Saves") -> "Times":
    """By the map's English name, the ticks of the quickest win at each level; 0 for none."""
    return storage.read(_TIMES_FILE, _TIMES_VERSION, _parse_times) or {}


def _parse_times(text: str) -> "Times":
    times = parse_json(text, dict)
    check_shape(list(times.values()), [(int,) * LEVELS])
    return {name: [whole(ticks) for ticks in each] for name, each in times.items()}


def record_win(storage: "Saves", battle: Battle) -> int:
    """Keep the battle's time if it is the best. Returns the best before it, or 0."""
    times = best_times(storage)
    by_level = times.setdefault(battle.title, [0] * LEVELS)
    before = by_level[battle.level - 1]
    if not before or battle.world.ticks < before:
        by_level[battle.level - 1] = battle.world.ticks
        storage.save(_TIMES_FILE, _TIMES_VERSION, json.dumps(times))
    return before
