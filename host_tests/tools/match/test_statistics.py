import math
import random

import pytest

from tenohira_tools.match.statistics import Tally, score_of


def random_pair(chance, elo):
    return [float(chance.random() < score_of(elo)) for _ in range(2)]


def test_three_to_one_is_191_elo():
    assert Tally([[1, 1], [1, 0]] * 10).elo == pytest.approx(190.85, abs=0.01)


def test_a_sweep_is_finite_and_uncertain():
    tally = Tally([[1, 1]] * 5)
    assert math.isfinite(tally.elo) and tally.elo > 400 and tally.error > 100


def test_the_interval_holds_the_truth_95_times_in_100():
    chance = random.Random(1)
    tallies = [Tally([random_pair(chance, 80) for _ in range(40)]) for _ in range(400)]
    assert 0.92 < sum(abs(tally.elo - 80) <= tally.error for tally in tallies) / 400 < 0.985


@pytest.mark.parametrize("truth, verdict", [(0, "H0"), (150, "H1")])
def test_the_sequential_test_is_seldom_wrong(truth, verdict):
    chance = random.Random(2)
    right = 0
    for _ in range(100):
        tally = Tally([random_pair(chance, truth)])
        while not tally.verdict(0, 150):
            tally.pairs.append(random_pair(chance, truth))
        right += tally.verdict(0, 150) == verdict
    assert right >= 90
