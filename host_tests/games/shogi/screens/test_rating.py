"""The rating: which games count, where it settles, and what it suggests."""

import random
import shutil
from pathlib import Path
from statistics import mean

import pytest
from shogi_player import ShogiPlayer

from tenohira.games.shogi.handicaps import HANDICAPS, handicap_sfen
from tenohira.games.shogi.playing.rating import Rating
from tenohira.games.shogi.playing.strengths import (
    HANDICAP_COSTS,
    LEVEL_ELO,
    opposition,
    weakest_first,
)
from tenohira_tools.match.statistics import score_of
from tenohira_tools.soak.inspection import check_screen


def rating_of(elo):
    return Rating(f"9 0 90\n{elo}\n")


def standing(player):
    player.taps("@menu @results")
    state = player.state()
    player.tap("@back")
    return state


def test_a_result_moves_it_by_glickos_rule():
    rating = Rating("5 0 200\n1550 1500\n")
    rating.add(1400, 1)
    # With q = ln 10 / 400 and E = 0.640, 1 / RD² = 1 / (200² + 25²) + q² E (1 - E).
    assert (rating.history, rating.doubt) == ([1550, 1500, 1564], 176)


@pytest.mark.parametrize("strength", [350, 900, 1700, 3000])
def test_it_finds_a_players_strength_within_twenty_suggested_games(strength):
    luck, errors = random.Random(strength), []
    for _ in range(40):
        rating = Rating()
        for game in range(20):
            opponent = opposition(*rating.handicap_game() if game & 1 else [rating.even_game()])
            rating.add(opponent, luck.random() < score_of(strength - opponent))
        errors.append(abs(Rating(rating.text()).history[-1] - strength))
    assert mean(errors) < 120


def test_the_suggestions_are_near_the_rating():
    assert len(HANDICAP_COSTS) == len(HANDICAPS)
    for level in range(1, 11):
        assert rating_of(LEVEL_ELO[level] + 40).even_game() == level
    for elo in range(300, LEVEL_ELO[-1] + 400, 50):
        assert abs(opposition(*rating_of(elo).handicap_game()) - elo) < 130, elo


@pytest.mark.parametrize(
    ("help", "rated"),
    [
        ("@flip", 1),
        ("@hint", 0),
        ("@undo", 0),
        ("@menu @review @next", 1),
        ("@menu @review @menu @engine", 0),
        ("@menu @analysis", 0),
        ("@menu @editor @mate", 0),
        ("@menu @editor @menu @problem @mate", 1),
    ],
)
def test_a_game_with_help_is_kept_but_not_rated(help, rated):
    with ShogiPlayer(level="1") as player:
        player.move("7g7f")
        player.taps(help)
        player.idle()
        player.restart()
        player.taps("@menu @resign @yes")
        player.idle()
        assert player.play.status.remark.startswith("Rating" if rated else "Not rated")
        state = standing(player)
        assert (state["rated"], state["unrated"]) == (rated, 1 - rated)
        assert state["results"][1] == [0, 0, 1] and (state["rating"] is None) == (not rated)


def test_a_loss_costs_more_the_larger_the_handicap_taken():
    ratings = []
    for id in ("HIRATE", "2", "10"):
        with ShogiPlayer(level="4", sfen=handicap_sfen(id)) as player:
            player.idle()
            player.taps("@menu @resign @yes")
            ratings.append(standing(player)["rating"])
    assert ratings[0] > ratings[1] > ratings[2]


@pytest.mark.parametrize(("language", "landscape"), [("en", True), ("ja", False)])
def test_a_stored_rating_leads_to_a_handicap_game(tmp_path, language, landscape):
    shutil.copytree(Path(__file__).parent / "learner-1", tmp_path / "data")
    with ShogiPlayer(tmp_path, seed=1) as player:
        if landscape:
            player.settings("look", landscape="Landscape")
        player.speak(language)
        player.taps("@menu @results")
        assert (player.state()["rating"], player.state()["rated"]) == (1088, 3)
        check_screen(player)
        player.tap("@view")
        check_screen(player)
        player.taps("@suggested-handicap @start")
        level, handicap, _ = rating_of(1088).handicap_game()
        match = player.play.table.match
        assert (match.levels, match.game.start) == (
            (-1, level),
            handicap_sfen(HANDICAPS[handicap][0]),
        )


def test_classic_is_listed_by_its_strength_and_stored_as_before():
    with ShogiPlayer(level="1") as player:
        player.new_game(level="Classic")
        assert player.play.table.preferences["level"] == player.play.table.match.levels[1] == 0
        player.taps("@menu @new-game @level @start")
        assert player.play.table.match.levels[1] == weakest_first()[weakest_first().index(0) + 1]
        assert weakest_first()[0] == 1
