"""Noughts and crosses, played by taps in the simulator."""

import json
import shutil
from pathlib import Path

import pytest

from tenohira.games.marubatsu.match import Match, format_match, parse_match
from tenohira_tools.simulator import Simulator

SAMPLE = Path(__file__).parent / "samples" / "marubatsu-1.txt"


def play(sim, *steps):
    """Tap cells by number and widgets by id, and return the game."""
    for step in steps:
        sim.tap(f"@cell-{step}" if isinstance(step, int) else f"@{step}")
        sim.idle()
    return sim.state()["game"]


def is_ink(sim, x, y):
    return max(sim.image().getpixel((x, y))) < 40


def test_scoring_is_beaten_by_its_known_loss():
    with Simulator(game="marubatsu", options={"level": "3"}) as sim:
        play(sim, 1, 3, 0)
        assert not is_ink(sim, 52, 156)
        game = play(sim, 6)
        assert game["moves"] == [1, 4, 3, 8, 0, 2, 6]
        assert (game["winner"], game["lines"], game["wins"]) == ("o", [[0, 3, 6]], 1)
        assert is_ink(sim, 52, 156), "the winning line is not drawn"
        assert sim.state()["over"]
        assert sim.state()["widgets"] == ["menu", "teach", "again"]
        game = play(sim, "again")
        assert (game["grid"], game["wins"]) == ("." * 9, 1)


def test_two_people_keep_a_running_score():
    with Simulator(game="marubatsu", options={"opponent": "human"}) as sim:
        assert play(sim, 0, 4, 8, 1, 7, 6, 2, 5, 3)["winner"] is None
        assert play(sim, "again", 0, 2, 1, 4, 8, 6)["winner"] == "x"
        game = play(sim, "again", 0, 1, 2, 3, 6, 5, 8, 7, 4)
        assert game["lines"] == [[0, 4, 8], [2, 4, 6]]
        assert (game["wins"], game["draws"], game["losses"]) == (1, 1, 1)
        assert play(sim, "menu", "clear", "yes")["draws"] == 0


def test_changing_side_keeps_the_score_and_changing_opponent_clears_it():
    with Simulator(game="marubatsu", options={"level": "3"}) as sim:
        game = play(sim, 1, 3, 0, 6, "menu", "new-game", "side", "start")
        assert (game["side"], game["grid"], game["wins"]) == ("x", "o........", 1)
        game = play(sim, "menu", "new-game", "level", "start", 4)
        assert (game["level"], game["grid"], game["wins"]) == (4, "o...x...o", 0)


def test_taps_on_a_mark_or_out_of_turn_or_slid_away_do_nothing():
    with Simulator(game="marubatsu", options={"level": "3"}) as sim:
        sim.tap("@cell-0")
        sim.tap(188, 224)
        sim.idle()
        sim.tap(52, 88)
        sim.drag(188, 88, 188, 224)
        sim.idle()
        assert sim.state()["game"]["moves"] == [0, 4]


def test_teaching_shows_the_scores_and_leaves_no_trace():
    with Simulator(game="marubatsu", options={"opponent": "human"}) as sim:
        assert play(sim, 0)["scores"] is None
        plain = sim.image()
        assert play(sim, "teach")["scores"] == [None, -10, -9, -10, 40, 0, -9, 0, -9]
        for square in range(1, 9):
            x, y = sim.locate(f"@cell-{square}")
            box = x - 20, y - 20, x + 20, y + 20
            assert sim.image().crop(box).tobytes() != plain.crop(box).tobytes()
        play(sim, "teach")
        assert sim.image().tobytes() == plain.tobytes()


def test_a_power_cut_loses_nothing_and_counts_no_round_twice():
    with Simulator(game="marubatsu", options={"level": "3"}) as sim:
        for steps in ((1, "teach", 3), (0, 6)):
            game, picture = play(sim, *steps), sim.pixels()
            sim.restart()
            assert (sim.state()["game"], sim.pixels()) == (game, picture)


def test_the_first_save_format_still_loads(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(SAMPLE, tmp_path / "data" / "marubatsu.txt")
    with Simulator(data=tmp_path, game="marubatsu") as sim:
        game = sim.state()["game"]
        assert (game["grid"], game["level"], game["wins"]) == ("o...x....", 3, 1)


@pytest.mark.parametrize(
    "damage",
    [{"level": 5}, {"side": "z"}, {"moves": [0, 0]}, {"moves": [1.0]}, {"score": [1, 2]}],
)
def test_an_impossible_save_is_refused(damage):
    with pytest.raises(ValueError):
        parse_match(json.dumps(json.loads(format_match(Match(1))) | damage))


@pytest.mark.parametrize(
    ("options", "message"), [({"level": "5"}, "1 to 4"), ({"sfen": "9"}, "no --sfen")]
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        Simulator(game="marubatsu", options=options)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_help_is_one_screen(language):
    with Simulator(game="marubatsu") as sim:
        with sim.running():
            sim.shell.change("language", language)
        play(sim, "menu", "help")
        assert sim.state()["pages"] == 1
