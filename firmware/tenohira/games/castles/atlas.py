"""The maps on flash, and the best time on each."""

import json

from micropython import const

from tenohira.checks import whole
from tenohira.files import beside
from tenohira.games.castles import maps
from tenohira.games.castles.battle import Battle
from tenohira.games.castles.opponent import LEVELS
from tenohira.games.castles.world import World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.shell.shell import Shell
    from tenohira.shell.storage import Storage

    Times = dict[str, list[int]]

_TIMES_FILE = "castles-times"
_TIMES_VERSION = const(1)


def entries() -> "list[str]":
    with open(beside(__file__, "maps.txt"), "rb") as file:
        return maps.split(file.read().decode())


def new_battle(shell: "Shell", number: int, level: int, seed: int) -> Battle:
    """This takes over the buffer of the battle before."""
    entry = entries()[number]
    return Battle(maps.title(entry)[0], level, World(maps.parse(entry), seed, shell.buffers[2]))


def best_times(storage: "Storage") -> "Times":
    """By the map's English name, the ticks of the quickest win at each level; 0 for none."""
    return storage.load(_TIMES_FILE, _TIMES_VERSION, _parse_times) or {}


def _parse_times(text: str) -> "Times":
    times = json.loads(text)
    return {name: [whole(each[level]) for level in range(LEVELS)] for name, each in times.items()}


def record_win(storage: "Storage", battle: Battle) -> int:
    """Keep the battle's time if it is the best. Returns the best before it, or 0."""
    times = best_times(storage)
    by_level = times.setdefault(battle.title, [0] * LEVELS)
    before = by_level[battle.level - 1]
    if not before or battle.world.ticks < before:
        by_level[battle.level - 1] = battle.world.ticks
        storage.save(_TIMES_FILE, _TIMES_VERSION, json.dumps(times))
    return before
