"""Kunitori's balance: its length, its levels, its clans, and whether habits can win."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from tenohira.games.kunitori.clans import NAMES
from tenohira_tools.balance.kunitori_trials import HABITS
from tenohira_tools.balance.trials import run_on_micropython

SCRIPT = Path(__file__).with_name("kunitori_trials.py")
_FIRST_SEED = 10_000  # The rules were tuned on lower seeds.


def report(games: int) -> Iterator[str]:
    def play(first: str, second: str) -> list[dict[str, Any]]:
        return run_on_micropython(SCRIPT, first, second, _FIRST_SEED, games)

    def count(results: list[dict[str, Any]], key: str) -> str:
        return f"{sum(result[key] for result in results)} of {games}"

    for level in "123":
        results = play(level, level)
        lengths = [result["length"] for result in results]
        in_time = sum(30 <= length <= 60 for length in lengths)
        wins = Counter(result["clan"] for result in results)
        yield (
            f"level {level}: {in_time} of {games} end in 30 to 60 turns "
            f"(shortest {min(lengths)}, median {median(lengths):g}, longest {max(lengths)}); "
            f"fought to the end, the same clan wins {count(results, 'upheld')}"
        )
        yield "  wins: " + ", ".join(f"{name[0]} {wins[clan]}" for clan, name in enumerate(NAMES))
    for higher, lower in ("2", "1"), ("3", "2"):
        yield f"level {higher} against level {lower}: wins {count(play(higher, lower), 'won')}"
    yield f"nothing against level 1: wins {count(play('nothing', '1'), 'won')}"
    for habit in HABITS:
        yield f"only {habit} against level 3: wins {count(play(habit, '3'), 'won')}"
