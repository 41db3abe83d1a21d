"""What a program could use in a release still works. The folders here were written for one."""

import dataclasses
import importlib
import inspect
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from shogi_player import MATE_IN_ONE, ShogiPlayer

import tenohira.games
from tenohira.former import CURRENT_PATHS
from tenohira.shell import modules
from tenohira_tools import boards
from tenohira_tools.build import image
from tenohira_tools.simulator import Simulator
from tenohira_tools.simulator.bench import Bench

HERE = Path(__file__).parent
LISTED = [row.split() for path in HERE.glob("interface-*.txt") for row in path.open()]
NOT_LOOKED_FOR = (
    "tenohira_tools.emulator.peripherals ",  # subclasses of rp2040py's, which went with it
    "tenohira_tools.emulator.pico Pico.busy_us",  # a property then, and set on the instance now
)
GAMES = ("dice", "viewer")
VIEWED = "start startpos\nnumber sente_level -1\nnumber gote_level -1\nmoves 7g7f\ntimes -1\n"


def takes(function, listed, is_method):
    """Whether calls with the listed parameters bind: by position, by name, and the fewest."""
    before, _, after = listed.partition("*")
    names, keywords = (list(filter(None, part.split(","))) for part in (before, after))
    plain = [name.rstrip("=") for name in names]
    fewest = [name for name in names if not name.endswith("=")]
    named = dict.fromkeys(plain[is_method:] + [name.rstrip("=") for name in keywords])
    signature = inspect.signature(function)
    try:
        signature.bind(*plain, **{name.rstrip("="): 0 for name in keywords})
        signature.bind(*plain[:is_method], **named)
        signature.bind_partial(*fewest) if keywords else signature.bind(*fewest)
    except TypeError:
        return False
    return [name for name in signature.parameters if name in plain] in (plain, plain[1:])


def test_every_released_name_is_there_and_takes_its_arguments():
    broken = []
    with Bench():  # for the drivers' `machine`
        sys.modules.setdefault("esp32", sys)
        for module, *entries in LISTED:
            for entry in entries:
                if f"{module} {entry}".startswith(NOT_LOOKED_FOR):
                    continue
                name, _, parameters = entry.rstrip(")").partition("(")
                try:
                    found = importlib.import_module(module)
                    for part in name.split("."):
                        found = getattr(found, part)
                except (ImportError, AttributeError):
                    broken.append(f"{module} {name} is gone")
                    continue
                if "(" in entry and not takes(found, parameters, "." in name):
                    broken.append(f"{module} {entry} is now {inspect.signature(found)}")
    assert len(LISTED) > 300
    assert not broken, "\n".join(broken)


def test_a_moved_module_is_the_same_by_either_path():
    for old, new in CURRENT_PATHS.items():
        sys.modules.pop(old, None)
        assert importlib.import_module(old) is importlib.import_module(new)


def test_the_opponent_drives_an_engine_whose_step_takes_nothing():
    from tenohira.games.shogi.clock import Clock
    from tenohira.games.shogi.match import Match
    from tenohira.games.shogi.opponent import Opponent

    from tenohira.games.shogi.engine.driver import Engine
    from tenohira.games.shogi.game import Game

    class Counting(Engine):
        steps = 0

        def step(self):
            self.steps += 1
            return super().step()

    match, opponent = Match(Game(), (2, 2), Clock(), 1), Opponent(Counting())
    opponent.think(match, 1)
    while opponent.step(0):
        pass
    assert opponent.move() in match.game.position.legal_moves()
    match.play(opponent.move())
    thought = opponent.engine.steps
    opponent.ponder(match, 1)
    opponent.step(0)
    assert opponent.engine.steps == thought + 1


def test_shogi_s_screens_can_be_driven_by_their_names():
    with ShogiPlayer(sfen=MATE_IN_ONE, opponent="human") as player:
        from tenohira.games.shogi.screens.relay import switch

        from tenohira.games.shogi.screens import commands

        player.move("5i5h")
        table = player.play.table
        with player.running():
            commands.undo(player.play)
            assert not table.match.game.moves
            commands.redo(player.play)
            switch(table, "analysis", table.match.record(), ("editor",))
        player.idle()
        assert len(player.state()["analysis"]["scores"]) == 2
        player.run("tap @back\nidle\ntap @back\nidle")
        assert player.state()["screen"] == "editor"
        with player.running():
            switch(table, "play")
        player.idle()
        with player.running():
            player.play.obey("menu")
        assert player.state()["screen"] == "menu"


def test_a_review_opened_by_name_can_be_handed_to_the_list_and_the_graph():
    screens = "tenohira.games.shogi.screens."
    with ShogiPlayer(opponent="human") as player:
        player.move("7g7f")
        table = player.play.table
        with player.running():
            tenohira.load(screens + "relay").switch(table, "review", table.match.record())
        player.idle()
        review = player.shell.top
        for module, name in (("move_list", "moves"), ("graph", "analysis")):
            with player.running():
                player.shell.open(screens + module, review)
            player.idle()
            assert player.state()["screen"] == name
            player.tap("@back")
        assert len(review.desk.scores) == 2
        assert review.mistakes is review.desk.mistakes


@pytest.fixture
def released_games(tmp_path, monkeypatch):
    for game in GAMES:
        shutil.copytree(HERE / game, tmp_path / "games" / game)
    folder = str(tmp_path / "games")
    monkeypatch.setattr(tenohira.games, "__path__", [*tenohira.games.__path__, folder])
    monkeypatch.setattr(modules, "GAMES_FOLDER", folder)
    yield
    modules.release([name for name in sys.modules if not set(GAMES) & set(name.split("."))])


def test_the_released_games_play_in_the_simulator(released_games, tmp_path):
    with Simulator(tmp_path / "flash", game="dice") as sim:
        sim.run("tap @roll\ntap @roll\nrestart")
        assert sim.state()["game"] == {"rolls": 2}
        sim.run("tap @menu\ntap @home\ntap @viewer\ntap @undo\ntap @menu")
        state = sim.state()
        assert (state["screen"], state["text"], state["same"]) == ("settings", VIEWED, True)


def test_the_released_games_play_in_a_small_board_s_build(micropython, tmp_path, monkeypatch):
    files = [path for game in GAMES for path in (HERE / game).glob("*.*")]
    added = [(f"tenohira/games/{p.parent.name}/{p.name}", p.read_bytes()) for p in files]
    board = dataclasses.replace(boards.load_board("unix"), heap_bytes=200_000)
    sources = [*image._sources(board), *added]
    monkeypatch.setattr(image, "_sources", lambda _: sources)
    image.image_for(board, script=b"Library").write(tmp_path)

    def run(*arguments, script=""):
        command = [micropython, "-X", "heapsize=4M", *arguments]
        done = subprocess.run(command, cwd=tmp_path, input=script, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run("play.py", "dice", script="tap @roll\n")
    assert json.loads(run("play.py", script="state\n"))["game"] == {"rolls": 1}
    state = json.loads(run("play.py", "viewer", script="tap @undo\ntap @menu\nstate\n"))
    assert (state["screen"], sorted(state["text"].split("\n")), state["same"]) == (
        "settings",
        sorted(VIEWED.split("\n")),  # MicroPython's dictionaries keep no order
        True,
    )
    by_old_paths = f"""
from tenohira.games.shogi.library import Library
import tenohira
print(len(Library()), all([tenohira.load(name) for name in {list(CURRENT_PATHS)}]))
"""
    assert run("-c", by_old_paths) == "0 True\n"


def test_the_released_board_plays(tmp_path, monkeypatch):
    shutil.copytree(boards.BOARDS, tmp_path / "boards")
    shutil.copytree(HERE / "breadboard", tmp_path / "boards/breadboard")
    monkeypatch.setattr(boards, "BOARDS", tmp_path / "boards")
    with ShogiPlayer(board="breadboard", level="1") as player:
        player.move("7g7f")
        assert len(player.moves) == 2
