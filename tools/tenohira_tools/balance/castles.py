"""The balance figures of Castles, as Markdown tables."""

import statistics
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tenohira.games.castles import atlas, maps
from tenohira.games.castles.campaign import LEVELS, MAPS
from tenohira_tools.balance.castles_search import best_recipe
from tenohira_tools.balance.trials import run_on_micropython

SCRIPT = Path(__file__).with_name("castles_trials.py")
HABITS = ("charge", "charge-all", "rally", "village", "fence", "bridge", "no-tax", "top-tax")
# Recipes, as `Recipe` in castles_trials.py reads them. The first two leave the tax alone.
BEGINNER = "every=15,merge=1,start=60,charge=450"
MERGER = "every=5,merge=3,start=60,charge=450"
RUSH = "tax=30,cut=60,later=0,every=5,merge=3,start=60,charge=450,wait=0,villages=0"
# The search also starts from these, which beat drafts of the computer in four games of ten.
_PROVEN = (
    "tax=30,cut=75,later=0,every=5,merge=2,start=30,charge=950,wait=3,villages=60",
    "tax=50,cut=60,later=10,every=10,merge=2,start=90,charge=600,wait=2,villages=90",
)
_BRIEFED = "tax=40,cut=60,later=0,every=10,merge=2,start=60,charge=700"
# By chapter: a plan that does as the briefings say, with only the orders that have come in.
_BY_CHAPTER = (
    "every=15,merge=2,start=60,charge=600",
    "every=15,merge=1,start=60,charge=600",
    _BRIEFED,
    *[_BRIEFED + ",villages=90"] * 4,
    *[_BRIEFED + ",villages=90,wait=2"] * 2,
)
# Nothing was tuned on the seeds from here on, and the search does not play them.
_FIRST_SEED = 9_000_000

Result = dict[str, Any]


def report(games: int) -> Iterator[str]:
    everything: list[Result] = []
    yield from _pairings(games, everything)
    yield ""
    yield from _campaign(max(games // 10, 1), everything)
    yield ""
    yield _between_equals(max(games // 4, 1))
    offered = [each for each in everything if each["offered"]]
    ended = [60 * each["length"] - each["offered"] for each in offered if each["side"] == 1]
    if ended:
        yield (
            f"Giving up was offered in {len(offered)} games, of which {_wins(offered)} were won."
            f" The castle fell a median {statistics.median(ended):.0f} s after the offer."
        )


def _play(player: str, level: int, games: int, *map_number: int) -> list[Result]:
    return run_on_micropython(SCRIPT, player, level, _FIRST_SEED, games, *map_number)


def _between_equals(games: int) -> str:
    results = [each for level in (1, 2, 3) for each in _play(str(level), level, games)]
    fair = [each["side"] == 0 for each in results if each["map"] != "The Stronghold"]
    brisk = [3 <= each["length"] <= 10 for each in results]
    return (
        f"Between equal levels, blue wins {statistics.mean(fair):.0%} of {len(fair)} games on the"
        f" symmetric maps, and {statistics.mean(brisk):.0%} of all {len(brisk)} last"
        " 3 to 10 minutes."
    )


def _wins(results: list[Result]) -> int:
    return sum(each["won"] for each in results)


def _row(results: list[Result]) -> str:
    undecided = sum(each["side"] is None for each in results)
    minutes = statistics.median(each["length"] for each in results)
    share = _wins(results) / len(results)
    return f"{len(results)} | {share:.0%} | {undecided} | {minutes:.1f} |"


def _against_hard(recipe: str, first_seed: int, count: int) -> list[Result]:
    print(".", end="", file=sys.stderr, flush=True)
    return run_on_micropython(SCRIPT, recipe, 3, first_seed, count)


def _pairings(games: int, everything: list[Result]) -> Iterator[str]:
    best, tried, played = best_recipe(_against_hard, (RUSH, *_PROVEN), max(games // 22, 1))
    print(file=sys.stderr)
    yield f"The best of {tried} recipes, in {played} games on other seeds: `{best}`"
    yield ""
    yield "| Player | Against level | Games | Wins | Undecided | Median minutes |"
    yield "|---|---|---|---|---|---|"
    half, quarter, few = (max(games // share, 1) for share in (2, 4, 20))
    for name, players, level, count in (
        ("The best recipe", [best], 3, games),
        ("The best recipe", [best], 2, quarter),
        ("The rush", [RUSH], 3, half),
        ("The beginner", [BEGINNER], 1, games),
        ("The beginner", [BEGINNER], 2, quarter),
        ("The rush, at the default tax", [MERGER], 1, half),
        ("One order, over and over", HABITS, 3, few),
        ("Doing nothing", ["nothing"], 1, 2 * few),
        ("Level 2", ["2"], 1, 4 * few),
        ("Level 3", ["3"], 2, 4 * few),
    ):
        results = [each for one in players for each in _play(one, level, count)]
        if not name.startswith("Level"):
            everything += results
        yield f"| {name} | {level} | {_row(results)}"


def _campaign(games: int, everything: list[Result]) -> Iterator[str]:
    yield "| Chapter | Against level | Games | Wins | Undecided | Median minutes |"
    yield "|---|---|---|---|---|---|"
    for number, level, recipe in zip(MAPS, LEVELS, _BY_CHAPTER, strict=True):
        results = _play(recipe, level, games, number)
        everything += results
        yield f"| {maps.title(atlas.entries()[number])[0]} | {level} | {_row(results)}"
