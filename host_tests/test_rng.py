"""The seeded generator. Its sameness on MicroPython is tested with the drawing."""

from collections import Counter

import pytest

from tenohira.rng import Random


def chi_square(values, kinds):
    counts = Counter(values)
    expected = sum(counts.values()) / kinds
    assert len(counts) == kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_a_seed_means_the_same_in_every_release():
    rng = Random(1)
    assert [rng.below(1000) for _ in range(5)] == [376, 254, 409, 818, 396]


@pytest.mark.parametrize("seed", [0, 1, -5, 2**30 - 1, 10**30])
def test_the_state_stays_small_and_restores_the_sequence(seed):
    rng = Random(seed)
    for _ in range(2000):
        rng.below(7)
        assert 0 < rng.state < 2**30
    copy = Random(0)
    copy.restore(rng.state)
    assert [copy.below(99) for _ in range(9)] == [rng.below(99) for _ in range(9)]


@pytest.mark.parametrize("state", [0, 32_760 * 2**15 - 1, -1, True, "1"])
def test_a_state_that_would_stand_still_is_refused(state):
    with pytest.raises(ValueError):
        Random(1).restore(state)


def test_pairs_are_even_within_a_sequence_and_across_neighbouring_seeds():
    limit = 103  # chi-square with 63 degrees of freedom, at p = 0.001
    rng = Random(7)
    assert chi_square(((rng.below(8), rng.below(8)) for _ in range(20_000)), 64) < limit
    firsts = [Random(seed).below(8) for seed in range(20_000)]
    assert chi_square(zip(firsts[::2], firsts[1::2]), 64) < limit


def test_shuffle_favours_no_order():
    rng = Random(3)

    def shuffled():
        items = [0, 1, 2, 3]
        rng.shuffle(items)
        return tuple(items)

    assert chi_square((shuffled() for _ in range(6000)), 24) < 50


@pytest.mark.parametrize("limit", [0, -1, 32769])
def test_a_limit_out_of_range_is_refused(limit):
    with pytest.raises(ValueError):
        Random(1).below(limit)
