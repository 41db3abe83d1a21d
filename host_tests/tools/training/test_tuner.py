"""The tuner's kernel is the shipped one, and its regression finds what is there."""

import random
from itertools import islice

import pytest

from tenohira.games.shogi.engine.driver import Engine
from tenohira.games.shogi.engine.kernel import pruning
from tenohira.games.shogi.game import Game
from tenohira_tools.kernel.backends import load_backend, python_backend
from tenohira_tools.kernel.host import adjustable_module
from tenohira_tools.match.statistics import elo_of
from tenohira_tools.training import accuracy, tuner


def search_with(kernel):
    engine = Engine(kernel=kernel)
    engine.start(Game(), depth=6)
    while engine.step():
        pass
    return engine.nodes, engine.score


def test_a_setting_stands_for_its_constant():
    before = pruning._LATE_BASE
    kernel = adjustable_module(python_backend(), [(pruning, "_LATE_BASE")])
    assert list(kernel.settings) == [before] == [pruning._LATE_BASE]
    assert search_with(kernel) == search_with(load_backend("native"))
    kernel.settings[0] = 3 * before
    assert search_with(kernel) != search_with(load_backend("native"))


def test_a_margin_that_cuts_off_every_reply_loses_its_games():
    steps = tuner.STEPS | {"pruning._SURE_CUTOFF_MARGIN": 5000}
    rows = list(islice(tuner.play_pairs(steps, 20000, 1), 16))
    raised = list(steps).index("pruning._SURE_CUTOFF_MARGIN")
    assert sum(row[raised] * (row[-1] - 0.5) for row in rows) / len(rows) > 0.2


def test_the_regression_tells_a_margin_that_matters_from_the_rest():
    steps = dict(islice(tuner.STEPS.items(), 15))  # one idle margin in twenty seems to matter
    dice, rows = random.Random(1), []
    for _ in range(4000):
        signs = [dice.choice((-1, 1)) for _ in steps]
        rows.append([*signs, sum(dice.random() < 0.5 + 0.06 * signs[0] for _ in "ab") / 2])
    first, *rest = tuner.findings(steps, rows)
    assert first.elo == pytest.approx(elo_of(0.56), abs=first.error)
    assert first.advice == first.value + first.step
    assert sum(abs(found.elo) > found.error for found in rest) <= 2


def test_the_scores_stay_near_a_strong_engines(shared_data):
    pairs = list(accuracy.score_pairs(shared_data / "analysis.jsonl", 300))
    decided = [ours * theirs > 0 for ours, theirs in pairs if abs(theirs) > 500]
    assert sum(decided) > 0.9 * len(decided) > 100
