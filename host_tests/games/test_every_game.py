"""What every folder under games/ must do. A new game is tested here without being listed."""

import json
import random

import pytest

from tenohira import files
from tenohira.shell.launcher import installed_games
from tenohira_tools.boards import board_names
from tenohira_tools.simulator import Simulator
from tenohira_tools.soak import heap
from tenohira_tools.soak.inspection import check_screen
from tenohira_tools.soak.session import Soak, check_resumes
from tenohira_tools.soak.walker import Walker

GAMES = installed_games()
BOARDS = [name for name in board_names() if name != "unix"]
each_game = pytest.mark.parametrize("game", GAMES)


def played(game, data=None, events=12):
    sim = Simulator(data, game=game, options={"seed": 3})
    walker = Walker(sim, 1)
    for _ in range(events):
        walker.play(sim.state())
    return sim


def test_the_five_games_are_found():
    assert GAMES[:5] == ["shogi", "marubatsu", "swap", "castles", "kunitori"]


@each_game
def test_it_opens_in_play_with_a_menu_that_leads_home(game):
    with Simulator(game=game) as sim:
        state = json.loads(json.dumps(sim.state()))
        assert (state["screen"], state["over"]) == (game, False)
        assert "game" in state or "sfen" in state
        assert len(set(state["widgets"])) == len(state["widgets"])
        sim.run("tap @menu\ntap @home")
        assert sim.state()["screen"] == "launcher"
        check_screen(sim)


@each_game
def test_the_same_seed_and_taps_give_the_same_game_which_resumes(game):
    with played(game) as first, played(game) as second:
        assert first.state() == second.state() and first.pixels() == second.pixels()
        check_resumes(first)


@each_game
def test_a_bad_option_is_a_value_error(game):
    for options in ({"level": "nonsense"}, {"level": "99"}, {"sfen": "nonsense"}):
        with pytest.raises(ValueError):
            Simulator(game=game, options=options)


@each_game
def test_a_damaged_save_is_set_aside_and_a_newer_one_left_alone(game, tmp_path):
    save = tmp_path / f"data/{game}.txt"
    save.parent.mkdir()
    for content, kept in [
        (files.seal(game, 1, "nonsense"), save.with_suffix(".damaged-1.txt")),
        (files.seal(game, 999, "from the future"), save),
    ]:
        save.write_bytes(content)
        with Simulator(tmp_path, game=game) as sim:
            assert sim.state()["screen"] == "notice"
            sim.run("tap @ok\ntap @menu\ntap @home")
        assert kept.read_bytes() == content


@each_game
def test_a_fuzzed_save_opens_or_is_set_aside(game, tmp_path):
    """The checksum is made right again, so that the game's own parser meets the damage."""
    rng = random.Random(1)
    with played(game, tmp_path) as sim:
        sim.shut_down()
        save = tmp_path / f"data/{game}.txt"
        header, text = save.read_text(encoding="utf-8").split("\n", 1)
        for _ in range(20):
            at = rng.randrange(len(text))
            noise = rng.choice(["", "0", "9", "99999999999", "-", "null", "[]", '"', "\n", "歩"])
            fuzzed = text[:at] + noise + text[at + rng.randrange(3) :]
            with sim.running():
                sim.shell.close_down_to(0)
                save.write_bytes(files.seal(game, int(header.split()[2]), fuzzed))
                sim.shell.launch(game)
            sim.step()
            if sim.state()["screen"] == "notice":
                sim.tap("@ok")
        assert list(save.parent.glob(f"{game}.damaged-*"))


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("game", ["", *GAMES], ids=["shell", *GAMES])
def test_a_short_soak(game, language):
    """Games and languages take the boards in turn; the long soak tries every pairing."""
    turn = 2 * ["", *GAMES].index(game) + (language == "ja")
    with Simulator(board=BOARDS[turn % len(BOARDS)], seed=turn) as sim:
        with sim.running():
            sim.shell.change("language", language)
            sim.shell.relayout()
        soak = Soak(sim, turn)
        soak.run(game, 120 if game == "shogi" else 80)
    assert len(soak.seen) > 1


def test_rounds_through_every_game_lose_no_heap_on_micropython(micropython):
    rounds = heap.run_rounds(heap.Plan(rounds=10, events=12))
    assert heap.growth(rounds) < 1024, rounds
