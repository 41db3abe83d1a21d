"""What shogi keeps in flash: the game in play, finished games, results and preferences."""

import shutil
import sys
import time
from pathlib import Path

import pytest
from shogi_player import MATE_IN_ONE, ShogiPlayer

from tenohira import files
from tenohira.games.shogi.playing.results import Results
from tenohira.games.shogi.records.library import Library
from tenohira_tools.emulator.scenes import random_game

SAMPLES = Path(__file__).parent / "samples"


def library(folder):
    entries = Library(str(folder / "data" / "library")).entries()
    return [(entry.sente, entry.gote, entry.plies, entry.ending[1]) for entry in entries]


def test_a_power_cut_loses_no_move_even_while_the_computer_thinks():
    with ShogiPlayer(seed=3) as uncut:
        uncut.move("7g7f 2g2f")
        expected = uncut.moves
    with ShogiPlayer(seed=3) as player:
        player.move("7g7f")
        player.taps("2g 2f")
        player.restart()
        assert player.moves == expected[:3]
        player.idle()
        assert player.moves == expected


@pytest.mark.parametrize(
    ("old", "new", "resealed"),
    [
        ("7g7f", "7g7e", False),
        ("7g7f", "7g7e", True),
        ("gote_level -1", "gote_level 99", True),
        ("clock_ms", "clock", True),
        ("text undone ", "text undone zz", True),
    ],
)
def test_a_damaged_save_is_set_aside_with_a_message(tmp_path, old, new, resealed):
    with ShogiPlayer(tmp_path, opponent="human") as player:
        player.move("7g7f")
    save = tmp_path / "data" / "shogi.txt"
    damaged = save.read_bytes().replace(old.encode(), new.encode())
    assert damaged != save.read_bytes()
    if resealed:
        damaged = files.seal("shogi", 1, damaged.decode().split("\n", 1)[1])
    save.write_bytes(damaged)
    with ShogiPlayer(tmp_path) as player:
        assert (player.state()["screen"], player.moves) == ("notice", [])
        player.tap("@ok")
        player.move("2g2f")
    assert [path.read_bytes() for path in tmp_path.glob("data/shogi.damaged*")] == [damaged]


def test_the_samples_of_this_version_load(tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "data")
    with ShogiPlayer(tmp_path) as player:
        state = player.state()
        assert (state["screen"], len(state["moves"]), state["paused"]) == ("shogi", 2, True)
        assert 590_000 < state["clock_ms"][0] < 600_000
        assert player.status[0].startswith("2. △") and player.status[0][4:].isascii()
        player.tap("@redo")
        assert player.moves[2] == "2g2f"
        player.taps("@menu @results")
        assert player.state()["results"][3] == [0, 0, 1]
        player.taps("@back @menu @problems @mates-3")
        assert player.state()["problem"]["index"] == 2
        player.taps("@back @mates-mine")
        assert player.state()["problem"]["start"] == MATE_IN_ONE


def test_finished_and_abandoned_games_go_to_the_library_once(tmp_path):
    with ShogiPlayer(tmp_path, sfen=MATE_IN_ONE, level="2") as player:
        player.move("G*5b")
        player.tap("@undo")
        player.move("G*5b")
        player.restart()
        player.taps("@undo @menu @new-game @start")
        player.move("7g7f")
    ShogiPlayer(tmp_path, seed=9).close()
    assert library(tmp_path) == [
        ("You", "Level 3", 2, "interrupted"),
        ("You", "Level 2", 1, "checkmate"),
    ]


def test_three_losses_suggest_the_level_below():
    with ShogiPlayer(level="3") as player:
        player.taps("@menu @resign @yes @undo")  # a result counts once
        for _ in range(3):
            player.taps("@menu @resign @yes @new-game @start")
        player.taps("@menu @results")
        assert (player.state()["results"][3], player.state()["suggested"]) == ([0, 0, 3], 2)
        player.taps("@suggested @start")
        assert player.play.table.match.levels == (-1, 2)


@pytest.mark.parametrize(
    ("level", "games", "suggested"),
    [(5, "", 1), (5, "W", 5), (5, "WLW", 6), (5, "WWL", 5), (10, "WW", 10), (1, "LLL", 1)],
)
def test_the_suggested_level(level, games, suggested):
    results = Results()
    for result in games:
        results.add(level, result)
    assert Results(results.text()).suggested_level() == suggested


@pytest.mark.parametrize(
    ("options", "message"),
    [({"level": "11"}, "1 to 10"), ({"sfen": "9/9 b"}, "SFEN"), ({"opponent": "cat"}, "cat")],
)
def test_a_bad_option_is_refused_and_spares_the_saved_game(tmp_path, options, message):
    with ShogiPlayer(tmp_path, opponent="human") as player:
        player.move("7g7f")
    with pytest.raises(ValueError, match=message):
        ShogiPlayer(tmp_path, **options)
    with ShogiPlayer(tmp_path) as player:
        assert player.moves == ["7g7f"]


def test_a_board_without_a_calendar_takes_the_date_from_the_settings(monkeypatch):
    monkeypatch.setattr(time, "localtime", lambda: (2021, 1, 1, 0, 0, 0, 4, 1))
    with ShogiPlayer() as player:
        assert player.play.table.match.date == ""
        player.taps("@menu @settings @date @year @year @month @day-previous @back")
        player.new_game()
        assert player.play.table.match.date == "2026-02-28"


def test_a_long_game_resumes_with_its_times():
    with ShogiPlayer(opponent="human") as player:
        with player.running():
            table = player.play.table
            for ply, move in enumerate(random_game(120)):
                table.match.clock.turn_ms = ply * 1000
                table.match.play(move)
            table.save_match()
        moves = player.moves
        player.restart()
        assert (player.moves, list(player.play.table.match.times)) == (moves, list(range(120)))


@pytest.mark.parametrize("way_out", ["home", "power cut"])
def test_a_game_that_ends_under_the_menu_is_not_lost(tmp_path, way_out):
    with ShogiPlayer(tmp_path, sfen="4k4/9/9/9/9/9/P3g4/9/4K4 b g 1", level="7") as player:
        player.taps("9g 9f @menu")
        player.idle()
        assert (player.ending, library(tmp_path)) == (("gote", "checkmate"), [])
        if way_out == "home":
            player.run("tap @home\nidle")
            assert player.state()["screen"] == "launcher" and len(library(tmp_path)) == 1
    ShogiPlayer(tmp_path, level="3").close()
    assert [game[3] for game in library(tmp_path)] == ["checkmate"]


def test_the_code_that_files_a_game_does_not_stay_in_memory(tmp_path):
    with ShogiPlayer(tmp_path, sfen=MATE_IN_ONE, level="2") as player:
        sys.modules.pop("tenohira.games.shogi.playing.filing", None)
        player.move("G*5b")
        assert "tenohira.games.shogi.playing.filing" not in sys.modules
        assert player.ending == ("sente", "checkmate")
        assert "result" in player.state()["widgets"]
        assert library(tmp_path) == [("You", "Level 2", 1, "checkmate")]


def test_no_blank_screen_is_painted_while_a_game_is_filed():
    with ShogiPlayer(sfen=MATE_IN_ONE, level="2") as player:
        flush, painted = player.shell.canvas.flush, []
        player.shell.canvas.flush = lambda at: (painted.append(player.shell.top.name), flush(at))
        player.move("G*5b")
        assert "result" in player.state()["widgets"] and set(painted) == {"shogi"}
