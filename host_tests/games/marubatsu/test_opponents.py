"""The opponents, walked over the whole game tree and judged by a minimax search."""

from collections import Counter
from functools import cache

import pytest

from tenohira.games.marubatsu import opponents, rules
from tenohira.games.marubatsu.opponents import reach, scoring, unbeatable
from tenohira.games.marubatsu.rules import CROSS, NOUGHT, START, empty_squares, play


@cache
def minimax(grid):
    """1, 0 or -1 for the side to move."""
    if rules.is_over(grid):
        return -1 if rules.winner(grid) else 0
    return max(-minimax(play(grid, square)) for square in empty_squares(grid))


def walk(opponent, side, grid=START, moves=()):
    """Every (grid, moves so far) that can arise with the opponent playing the side."""
    yield grid, moves
    if not rules.is_over(grid):
        for square in opponent(grid) if rules.to_move(grid) == side else empty_squares(grid):
            yield from walk(opponent, side, play(grid, square), (*moves, square))


def endings(opponent, side):
    return {
        moves: rules.winner(grid) for grid, moves in walk(opponent, side) if rules.is_over(grid)
    }


def turns(opponent, side):
    grids = {grid for grid, _ in walk(opponent, side)}
    return {grid for grid in grids if not rules.is_over(grid) and rules.to_move(grid) == side}


def safe_squares(grid):
    return [s for s in empty_squares(grid) if -minimax(play(grid, s)) == minimax(grid)]


def slips(opponent, side):
    return {g for g in turns(opponent, side) if not set(opponent(g)) <= set(safe_squares(g))}


def is_trap(grid):
    """Whether a player who sees every two in a row can still go wrong."""
    return not rules.is_over(grid) and not set(reach(grid)) <= set(safe_squares(grid))


def missed_traps(opponent, side):
    return {
        grid
        for grid in turns(opponent, side)
        if minimax(grid) == 0
        and any(is_trap(play(grid, square)) for square in safe_squares(grid))
        and not is_trap(play(grid, opponent(grid)[0]))
    }


@cache
def every_grid():
    grids = frontier = {START}
    while frontier:
        frontier = {play(g, s) for g in frontier if not rules.is_over(g) for s in empty_squares(g)}
        grids = grids | frontier
    return grids


def test_the_rules_give_the_published_counts():
    @cache
    def games(grid):
        if rules.is_over(grid):
            return Counter([rules.winner(grid)])
        return sum((games(play(grid, square)) for square in empty_squares(grid)), Counter())

    assert len(every_grid()) == 5478
    assert games(START) == {NOUGHT: 131184, CROSS: 77904, None: 46080}


@pytest.mark.parametrize(
    ("grid", "square"), [("o........", 0), (START, 9), (START, -1), ("oooxx....", 5)]
)
def test_an_illegal_move_is_refused(grid, square):
    with pytest.raises(ValueError, match="cannot be played"):
        play(grid, square)


def test_reach_wins_else_blocks_else_plays_anywhere():
    for grid in every_grid():
        if rules.is_over(grid):
            continue
        own, free = rules.to_move(grid), empty_squares(grid)
        wins, blocks = (
            [s for s in free if rules.winner(grid[:s] + mark + grid[s + 1 :])]
            for mark in (own, rules.other(own))
        )
        assert reach(grid) == (wins or blocks or free)
        if wins or blocks:
            assert scoring(grid) == (wins or blocks)[:1]


@pytest.mark.parametrize(
    ("grid", "expected"),
    [
        (START, {0: 1, 1: 0, 4: 0}),
        ("o........", {1: -10, 2: -9, 4: 40, 5: 0, 8: -9}),
        ("o.......x", {1: 10, 2: 16, 4: 0, 5: -10}),
        ("o...x...o", {1: 0, 2: -9}),
    ],
)
def test_scores_follow_the_recipe(grid, expected):
    assert {square: opponents.scores(grid)[square] for square in expected} == expected


def test_scoring_passes_over_zero_unless_it_holds_the_centre():
    assert scoring("o...x...o") == [1]
    assert [opponents.scores("..o.o.x..")[square] for square in (0, 3)] == [-9, 0]
    assert scoring("..o.o.x..") == [0]


def test_scoring_plays_at_random_when_every_square_is_passed_over():
    assert scoring("oxo...xox") == [3, 4, 5]


def test_scoring_as_noughts():
    results = endings(scoring, NOUGHT)
    assert Counter(results.values()) == {NOUGHT: 72, None: 4}
    assert {moves[0] for moves in results} == {0}
    assert {moves[1] for moves, winner in results.items() if winner != NOUGHT} == {4}


def test_scoring_as_crosses():
    results = endings(scoring, CROSS)
    assert Counter(results.values()) == {CROSS: 378, None: 71, NOUGHT: 8}
    assert results[1, 4, 3, 8, 0, 2, 6] == NOUGHT
    assert slips(scoring, CROSS) == {".o.ox....", ".o..xo...", "...ox..o.", "....xo.o."}


@pytest.mark.parametrize("side", [NOUGHT, CROSS])
def test_unbeatable_never_loses_and_never_lowers_the_value(side):
    assert rules.other(side) not in endings(unbeatable, side).values()
    assert not slips(unbeatable, side)


@pytest.mark.parametrize("side", [NOUGHT, CROSS])
def test_unbeatable_sets_a_trap_wherever_a_safe_move_can(side):
    assert missed_traps(scoring, side)
    assert not missed_traps(unbeatable, side)
