"""Searches the settings of a Castles recipe for the one that does best against a level.

A pool of recipes plays every map once a round, on new seeds. The best third stay and keep their
results; the rest make way for changed copies of those. The last survivors then play off.
"""

import random
import statistics
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

Result = dict[str, Any]
Play = Callable[[str, int, int], list[Result]]  # a recipe, the first seed, the number of games

# `Recipe`, in castles_trials.py, says what each means.
SETTINGS = {
    "tax": (10, 20, 30, 40, 50),
    "cut": (30, 45, 60, 75, 90, 120),
    "later": (0, 10, 20),
    "every": (1, 2, 5, 10),
    "merge": (1, 2, 3),
    "start": (30, 45, 60, 90, 120),
    "charge": (410, 450, 500, 600, 700, 800, 950),
    "wait": (0, 1, 2, 3),
    "villages": (0, 60, 90, 120, 180),
}
FIRST_SEED = 1_000_000  # far from the seeds that are reported on
_POOL, _SURVIVORS = 18, 6
_MAPS = 9


def _settings(recipe: str) -> dict[str, int]:
    return {key: int(value) for key, value in (each.split("=") for each in recipe.split(","))}


def _changed(recipe: str, count: int, rng: random.Random) -> str:
    settings = _settings(recipe)
    for key in rng.sample(list(SETTINGS), count):
        settings[key] = rng.choice(SETTINGS[key])
    return ",".join(f"{key}={settings[key]}" for key in SETTINGS)


def _merit(results: list[Result]) -> float:
    """Wins are too rare to steer by alone, so coming close counts. So does having played more."""
    scores = [each["won"] + each["share"] / 100 for each in results]
    return float(statistics.mean(scores) - 0.3 / len(scores) ** 0.5)


def best_recipe(play: Play, known: Sequence[str], rounds: int) -> tuple[str, int, int]:
    """The winner, how many recipes were tried, and in how many games."""
    rng = random.Random(1)
    played: dict[str, list[Result]] = defaultdict(list)
    pool = [*known]
    for number in range(rounds):
        parents = pool[:]
        while len(pool) < _POOL:
            child = _changed(rng.choice(parents), 2 if number else len(SETTINGS), rng)
            if child not in pool:
                pool.append(child)
        for recipe in pool:
            played[recipe] += play(recipe, FIRST_SEED + number * _MAPS, _MAPS)
        pool = sorted(pool, key=lambda each: -_merit(played[each]))[:_SURVIVORS]
    for recipe in pool:
        played[recipe] += play(recipe, FIRST_SEED + rounds * _MAPS, rounds // 2 * _MAPS)
    best = max(pool, key=lambda each: _merit(played[each]))
    return best, len(played), sum(map(len, played.values()))
