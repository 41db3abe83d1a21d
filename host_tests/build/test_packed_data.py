"""On a small flash, data shares the pack and some is deflated, but no game can tell."""

import dataclasses
import json
import subprocess

import pytest

from tenohira_tools.boards import load_board
from tenohira_tools.build import image
from tenohira_tools.build.packs import PAGES
from tenohira_tools.paths import FIRMWARE_PACKAGE
from tenohira_tools.simulator import Simulator

GAME = "tenohira/games/probe/"
TEXT = "一行目\nsecond\n"
DATA = {
    "help.ja.txt": TEXT.encode(),
    "icon.spr": b"plain",
    "art/icon.spr": b"(but not deflated)",
    "empty.en.txt": b"",
    "art/small.spr": bytes(range(250)) * 12,
    "large.spr": bytes(range(250)) * 12 + b"!",
    "scores.txt": b"1\n",
}
APP = b"""
import os
from tenohira.files import beside, exists

def attempt(name, mode, act):
    try:
        with open(beside(__file__, name), mode) as file:
            return act(file)
    except OSError as error:
        return error.args[0]

def read_middle(file):
    into = bytearray(3)
    return [file.seek(-5, 2), file.readinto(into), list(into), file.tell(), len(file.read())]

def report(names):
    return [
        [os.stat(beside(__file__, name))[6] for name in names],
        [list(attempt(name, "rb", lambda file: file.read())) for name in names],
        attempt("art/small.spr", "rb", read_middle),
        attempt("help.ja.txt", "r", lambda file: [file.read(2), list(file)]),
        [exists(beside(__file__, name)) for name in ("help.ja.txt", "help.en.txt")],
        attempt("help.en.txt", "rb", len),
        attempt("scores.txt", "a", lambda file: file.write("2")),
        attempt("scores.txt", "r", lambda file: file.read()),
        attempt("empty.en.txt", "w", lambda file: file.write("new")),
        attempt("empty.en.txt", "r", lambda file: file.read()),
    ]
"""


@pytest.fixture(scope="module")
def built():
    board = dataclasses.replace(load_board("unix"), flash_bytes=1 << 20)
    game = [(GAME + name, data) for name, data in (DATA | {"app.py": APP}).items()]
    sources = [*image._sources(board), *game]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(image, "_sources", lambda _: sources)
        return image.image_for(board, script=b"report, read_weights")


def test_only_small_sheets_and_help_texts_go_in_the_pack(built):
    loose = {path.split("probe.")[1] for path in built.files if "games.probe." in path}
    assert loose == {"large.spr", "scores.txt"}


def test_a_game_reads_them_as_files_of_their_own(built, micropython, tmp_path):
    built.write(tmp_path)
    app = "tenohira.load('tenohira.games.probe.app')"
    script = f"import json, tenohira; print(json.dumps({app}.report({list(DATA)})))"
    done = subprocess.run([micropython, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert json.loads(done.stdout) == [
        [len(data) for data in DATA.values()],
        [list(data) for data in DATA.values()],
        [2995, 3, [245, 246, 247], 2998, 2],
        ["一行", ["目\n", "second\n"]],
        [True, False],
        2,
        1,
        "1\n2",
        3,
        "new",
    ]


def test_an_engine_with_smaller_buffers_still_finds_its_weights(built, micropython, tmp_path):
    built.write(tmp_path)
    script = """
import sys, tenohira
weights = bytearray(20_000)
tenohira.load("tenohira.games.shogi.engine.weights_file").read_weights(weights, %d)
sys.stdout.buffer.write(weights)
"""
    small = (FIRMWARE_PACKAGE / "games/shogi/engine/weights_small.bin").read_bytes()
    command = [micropython, "-c", script % small[0]]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert done.stdout[: len(small)] == small
    assert not [path for path in built.files if "weights_small" in path]


@pytest.mark.parametrize("game", ["castles", "kunitori"])
def test_a_deflated_game_and_its_help_look_as_in_the_simulator(built, micropython, tmp_path, game):
    assert built.modules[f"tenohira/games/{game}/app.mpy"] not in built.files[PAGES]
    built.write(tmp_path)
    script = "wait 100\nshot {}-1.raw\ntap @menu\ntap @help\nshot {}-2.raw\n"
    command = [micropython, "-X", "heapsize=4M", "play.py", game, "seed=1", "level=1"]
    subprocess.run(command, cwd=tmp_path, input=script.format(game, game).encode(), check=True)
    with Simulator(board="unix", game=game, options={"seed": 1, "level": "1"}) as sim:
        sim.run("wait 100")
        assert (tmp_path / f"{game}-1.raw").read_bytes() == sim.pixels()
        sim.run("tap @menu\ntap @help")
        assert (tmp_path / f"{game}-2.raw").read_bytes() == sim.pixels()
