"""The maps on flash, the best time on each, and how far the campaign has come."""

import json

from micropython import const

from tenohira.checks import check_shape, parse_json, whole
from tenohira.files import beside
from tenohira.games.castles import maps
from tenohira.games.castles.battle import Battle
from tenohira.games.castles.campaign import CHAPTERS
from tenohira.games.castles.land import SIZE
from tenohira.games.castles.opponent import LEVELS
from tenohira.games.castles.world import World
from tenohira.paging import paged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tenohira.ui.host import Host, Saves

    Times = dict[str, list[int]]

# Times against the first release's computer, which was easier, have a file to themselves.
_TIMES_FILES = ("castles-records", "castles-times")
_CAMPAIGN_FILE = "castles-campaign"
_VERSION = const(1)  # of all three


def _entries() -> "Iterator[str]":
    """One at a time: the whole file in one piece is too much to ask of a small heap."""
    with open(beside(__file__, "maps.txt"), "rb") as file:
        while lines := b"".join([file.readline() for _ in range(SIZE + 2)]):
            yield lines.decode().strip()


@paged
def entries() -> "list[str]":
    return list(_entries())


@paged
def titles() -> "list[list[str]]":
    return [maps.title(each) for each in _entries()]


@paged
def entry(number: int) -> str:
    return [each for at, each in enumerate(_entries()) if at == number][0]


@paged
def new_battle(shell: "Host", number: int, level: int, seed: int) -> Battle:
    """This takes over the buffer of the battle before."""
    text = entry(number)
    return Battle(maps.title(text)[0], level, World(maps.parse(text), seed, shell.buffers[2]))


@paged
def times(storage: "Saves", earlier: bool) -> "Times":
    """By the map's English name, the ticks of the quickest win at each level; 0 for none."""
    return storage.read(_TIMES_FILES[earlier], _VERSION, _parse_times) or {}


@paged
def best_times(storage: "Saves") -> "Times":
    """Today's `times`, with the earlier ones where there is none yet."""
    merged = times(storage, True)
    for name, ours in times(storage, False).items():
        merged[name] = [new or old for new, old in zip(ours, merged.get(name, ours))]
    return merged


def _parse_times(text: str) -> "Times":
    saved = parse_json(text, dict)
    check_shape(list(saved.values()), [(int,) * LEVELS])
    return {name: [whole(ticks) for ticks in each] for name, each in saved.items()}


@paged
def chapters_won(storage: "Saves") -> int:
    return storage.read(_CAMPAIGN_FILE, _VERSION, _parse_campaign) or 0


def _parse_campaign(text: str) -> int:
    return whole(parse_json(text, {"won": int})["won"], 0, CHAPTERS)


@paged
def record_win(storage: "Saves", battle: Battle) -> int:
    """Keep the chapter, and the time if it is the best. Returns the best before it, or 0."""
    if battle.chapter > chapters_won(storage):
        storage.save(_CAMPAIGN_FILE, _VERSION, json.dumps({"won": battle.chapter}))
    best = times(storage, battle.earlier)
    by_level = best.setdefault(battle.title, [0] * LEVELS)
    before = by_level[battle.level - 1]
    if not before or battle.world.ticks < before:
        by_level[battle.level - 1] = battle.world.ticks
        storage.save(_TIMES_FILES[battle.earlier], _VERSION, json.dumps(best))
    return before
