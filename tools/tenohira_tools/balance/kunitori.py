"""Kunitori's balance: its length, its levels, its clans, and whether habits can win."""

from collections import Counter
from collections.abc import Iterator
from statistics import median
from typing import Any

from tenohira.games.kunitori.clans import NAMES
from tenohira_tools.balance import kunitori_trials

_FIRST_SEED = 50_000  # The rules were tuned on lower seeds.


def report(games: int) -> Iterator[str]:
    atlas = kunitori_trials.load_atlas()

    def play(first: str, second: str) -> list[dict[str, Any]]:
        seeds = range(_FIRST_SEED, _FIRST_SEED + games)
        return [kunitori_trials.play(atlas, first, second, seed) for seed in seeds]

    def count(results: list[dict[str, Any]], key: str) -> str:
        return f"{sum(result[key] for result in results)} of {games}"

    for level in "123":
        results = play(level, level)
        lengths = [result["length"] for result in results]
        in_time = sum(30 <= length <= 60 for length in lengths)
        seen, empty, thin = map(sum, zip(*(result["seen"] for result in results)))
        wins = Counter(result["clan"] for result in results)
        yield (
            f"level {level}: {in_time} of {games} end in 30 to 60 turns "
            f"(shortest {min(lengths)}, median {median(lengths):g}, longest {max(lengths)}); "
            f"fought to the end, the same clan wins {count(results, 'upheld')}"
        )
        yield "  wins: " + ", ".join(f"{name[0]} {wins[clan]}" for clan, name in enumerate(NAMES))
        yield (
            f"  the leader at half time wins {count(results, 'led_at_half')}, "
            f"and at turn 30 {count(results, 'led_at_30')}; "
            f"{empty / seen:.0%} of provinces are empty, and {thin / seen:.0%} have under 5 troops"
        )
    rows = [(plan, "3") for plan in (*kunitori_trials.PLANS, *kunitori_trials.HABITS)]
    for player, level in *rows, ("sound", "3"), ("sound", "2"), ("sound", "1"), ("nothing", "1"):
        yield f"{player} against level {level}: wins {count(play(player, level), 'won')}"
