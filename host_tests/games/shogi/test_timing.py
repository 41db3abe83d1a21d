import itertools

import pytest

from tenohira.games.shogi.engine.timing import move_time_ms


def test_a_move_never_takes_all_that_it_may():
    amounts = (0, 1, 100, 1000, 30_000, 7_200_000)
    for main, extra, ply in itertools.product(amounts, amounts, (0, 60, 500)):
        for clock in ({"byoyomi_ms": extra}, {"increment_ms": extra}):
            usable = main + extra
            assert 0 <= move_time_ms(main, ply=ply, **clock) <= usable - min(150, usable // 2)


def test_byoyomi_is_nearly_all_used():
    assert 800 <= move_time_ms(0, byoyomi_ms=1000) < 1000
    assert move_time_ms(-30, byoyomi_ms=1000) == move_time_ms(0, byoyomi_ms=1000)


@pytest.mark.parametrize("increment", [0, 2000])
def test_the_clock_lasts_320_plies_with_lag_and_is_well_used(increment):
    left = 180_000
    for ply in range(0, 320, 2):
        left += increment - move_time_ms(left, increment_ms=increment, ply=ply) - 30
        assert left > 0
        if ply == 120:
            assert left < 90_000
