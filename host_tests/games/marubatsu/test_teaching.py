"""What Teach shows agrees with what each opponent does, in every position."""

import pytest

from tenohira.games.marubatsu import rules
from tenohira.games.marubatsu.opponents import OPPONENTS
from tenohira.games.marubatsu.teaching import lessons
from tenohira_tools.simulator import Simulator
from tenohira_tools.soak.inspection import check_screen


def positions():
    found, grids = [], {rules.START}
    while grids := {grid for grid in grids if not rules.is_over(grid)}:
        found += grids
        grids = {rules.play(grid, at) for grid in grids for at in rules.empty_squares(grid)}
    return found


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_the_lit_squares_are_the_opponents_own_and_score_highest(level):
    grids = positions()
    assert len(grids) == 4520
    for grid in grids:
        taught = lessons(grid, level)
        lit = [square for square in taught if taught[square][2]]
        assert lit == OPPONENTS[level - 1](grid)
        best = max(score for score, reason, _ in taught.values() if reason != "skipped")
        assert all(taught[square][0] == best and taught[square][1] for square in lit)
        assert all(score == 0 for score, reason, _ in taught.values() if reason == "skipped")


def test_a_win_and_a_block_have_their_own_scores():
    taught = lessons("oo.xx....", 3)
    assert (taught[2], taught[5]) == ((100, "win", True), (80, "block", False))
    assert lessons("oo.xx....", 1)[2] == (0, "any", True)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_unbeatable_plays_the_square_that_it_lit(language):
    with Simulator(game="marubatsu", options={"level": "4"}) as sim:
        with sim.running():
            sim.shell.change("language", language)
            sim.shell.relayout()
        sim.run("tap @teach\ntap @cell-1\nidle")
        check_screen(sim)
        sim.run("tap @cell-3\nwait 500")
        game = sim.state()["game"]
        assert (game["lit"], game["reasons"][0], game["scores"][0]) == ([0], "safe", 60)
        check_screen(sim)
        sim.idle()
        assert sim.state()["game"]["moves"] == [1, 4, 3, 0]
