"""The balance figures of Castles, as Markdown tables."""

import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tenohira.games.castles import atlas, maps
from tenohira_tools.balance.trials import run_on_micropython

SCRIPT = Path(__file__).with_name("castles_trials.py")
HABITS = ("charge", "charge-all", "rally", "village", "fence", "bridge", "no-tax", "top-tax")
_SHORTEST, _LONGEST = 3, 10  # minutes

Result = dict[str, Any]


def _share(results: list[Result], key: str, value: object) -> str:
    return f"{sum(each[key] == value for each in results) / len(results):.1%}"


def _lengths(results: list[Result]) -> str:
    minutes = [each["length"] for each in results]
    within = sum(_SHORTEST <= each <= _LONGEST for each in minutes) / len(minutes)
    return f"{statistics.median(minutes):.1f} | {within:.1%}"


def report(games: int) -> Iterator[str]:
    yield from _maps(games)
    yield ""
    yield from _pairings(games)


def _maps(games: int) -> Iterator[str]:
    yield "| Map, equal levels | Blue wins | Median minutes | 3 to 10 minutes |"
    yield "|---|---|---|---|"
    everything = []
    for number, entry in enumerate(atlas.entries()):
        results = []
        for level in (1, 2, 3):
            count = (games + level - 1) // 3
            first_seed = (3 * number + level) * games
            results += run_on_micropython(SCRIPT, level, level, first_seed, count, number)
        everything += results
        yield f"| {maps.title(entry)[0]} | {_share(results, 'side', 0)} | {_lengths(results)} |"
    yield f"| All | {_share(everything, 'side', 0)} | {_lengths(everything)} |"


def _pairings(games: int) -> Iterator[str]:
    yield "| Player | Against | Games | Wins | Undecided | Median minutes | 3 to 10 minutes |"
    yield "|---|---|---|---|---|---|---|"
    few = max(games // 8, 1)  # the eight habits share one pairing's games
    pairings = [("2", 1, games), ("3", 2, games), ("nothing", 1, games), ("nothing", 3, few)]
    for player, level, count in pairings + [(habit, 3, few) for habit in HABITS]:
        results = run_on_micropython(SCRIPT, player, level, 0, count)
        outcomes = f"{_share(results, 'won', True)} | {_share(results, 'side', None)}"
        yield f"| {player} | {level} | {count} | {outcomes} | {_lengths(results)} |"
