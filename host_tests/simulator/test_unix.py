"""The built firmware and the chip models on real MicroPython."""

import dataclasses
import json
import shutil
import subprocess

import cshogi
import pytest

from tenohira_tools.boards import board_names, load_board
from tenohira_tools.build.image import Image, build_image, image_for
from tenohira_tools.simulator import Simulator
from tenohira_tools.simulator.unix import support_files


@pytest.fixture(scope="module")
def image():
    return build_image("unix")


@pytest.fixture
def flash(image, tmp_path):
    image.write(tmp_path / "flash")
    return tmp_path / "flash"


def start(micropython, flash, *arguments):
    command = [micropython, "-X", "heapsize=4M", "play.py", *arguments]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=flash, stdin=pipe, stdout=pipe, text=True)


NO_ROOM_FOR_NATIVE_CODE = """
import tenohira
native, load = open("tenohira/native.txt").read().split(), tenohira.load
def load_unless_native(name):
    if name in native:
        native.remove(name)
        raise MemoryError
    return load(name)
tenohira.load = load_unless_native
"""


@pytest.fixture(scope="module")
def esp32_image():
    """The ESP32's linking, around the unix board's own files."""
    unix = load_board("unix")
    scripts = support_files(unix)
    board = dataclasses.replace(unix, port="esp32", heap_bytes=135_000)
    files = image_for(board, script=b"\n".join(scripts.values())).files | scripts
    files["play.py"] = NO_ROOM_FOR_NATIVE_CODE.encode() + files["play.py"]
    return Image(unix, files)


@pytest.mark.parametrize(
    "game, script",
    [("shogi", "tap 7g\ntap 7f\nidle"), ("swap", "idle"), ("castles", "wait 2500")],
)
def test_the_games_with_native_code_also_run_without_it(
    micropython, esp32_image, tmp_path, game, script
):
    esp32_image.write(tmp_path)
    with start(micropython, tmp_path, game, "seed=1", "level=1") as process:
        printed = process.communicate(f"wait 100\nstate\ntap @ok\n{script}\nstate\n")[0]
    assert [json.loads(line)["screen"] for line in printed.splitlines()] == ["notice", game]


def test_a_damaged_page_is_not_blamed_on_the_saved_game(micropython, image, flash):
    with start(micropython, flash, "shogi", "opponent=human") as process:
        process.communicate("tap 7g\ntap 7f\nidle\n")
    pages = flash / "tenohira/modules.pack"
    code = pages.read_bytes()
    at = image.page_places["tenohira.games.shogi.records.save_reader:add_entries"]
    assert code[at : at + 2] == b"M\x06"
    pages.write_bytes(code[:at] + b"?" + code[at + 1 :])
    with start(micropython, flash) as process:
        process.communicate("state\n")
    assert "ImportError" in (flash / "data/errors.txt").read_text()
    assert (flash / "data/shogi.txt").exists()


def test_a_whole_game_is_played_by_taps(micropython, flash):
    with start(micropython, flash, "shogi", "seed=1", "level=3") as process:

        def run(script):
            print(script + "\nstate", file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        state, referee = run("idle"), cshogi.Board()
        while not state["over"]:
            # Dropping, promoting and capturing whenever it can loses soon enough.
            move = max(
                referee.legal_moves,
                key=lambda move: (
                    cshogi.move_is_drop(move),
                    cshogi.move_is_promotion(move),
                    cshogi.move_cap(move),
                    -cshogi.move_to(move) % 9,
                    move,
                ),
            )
            usi = cshogi.move_to_usi(move)
            state = run(f"tap {usi[:2]}\ntap {usi[2:4]}")
            if "promote" in state["widgets"]:
                run("tap @promote" if usi.endswith("+") else "tap @no-promote")
            state = run("idle")
            assert state["moves"][len(referee.history)] == usi
            for played in state["moves"][len(referee.history) :]:
                assert played in map(cshogi.move_to_usi, referee.legal_moves)
                referee.push_usi(played)
        process.stdin.close()
        assert process.wait(30) == 0
    assert (state["reason"], list(referee.legal_moves)) == ("checkmate", [])
    assert any("*" in move for move in state["moves"])
    assert any("+" in move for move in state["moves"])


def test_it_draws_the_same_pixels_as_cpython(micropython, flash):
    script = "tap 7g\ntap 7f\ntap 3c\nidle\n"
    with start(micropython, flash, "shogi", "opponent=human") as process:
        process.communicate(script + "shot panel.raw\n", timeout=60)
    with Simulator(board="unix", game="shogi", options={"opponent": "human"}) as sim:
        sim.run(script)
        assert (flash / "panel.raw").read_bytes() == sim.pixels()


TRY_DRIVERS = """
import sys
from virtual import clock, machine, unix
sys.modules["machine"], sys.modules["time"] = machine, clock.Clock()
circuit = unix.plug_in(sys.modules["time"])
import board
board = board.build()
board.display.set_rotation(1)
board.display.fill(0, 0, 1, 1, 0xF800)
board.display.sleep()
circuit.usb = False
assert not board.sleep_until_touch(100)
circuit.stylus.press(0, 0)
assert board.sleep_until_touch(100)
board.display.wake()
board.speaker and board.speaker.click()
assert not (board.battery and board.battery.is_empty())
_, left, _, top, _ = board.touch.default_calibration
x, y = board.touch.read()
print(board.name, abs(x - left) + abs(y - top) < 30, circuit.panel.picture()[478:480].hex())
"""


@pytest.mark.parametrize("name", board_names())
def test_every_boards_drivers_run(micropython, repository, tmp_path, name):
    spec = load_board(name)
    (tmp_path / "virtual").mkdir()
    for path, data in support_files(spec).items():
        (tmp_path / path).write_bytes(data)
    for module in spec.modules:
        shutil.copy(module, tmp_path)
    shutil.copytree(repository / "firmware/tenohira/drivers", tmp_path / "tenohira/drivers")
    shutil.copy(repository / "firmware/tenohira/paging.py", tmp_path / "tenohira")
    command = [micropython, "-c", TRY_DRIVERS]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert result.stdout + result.stderr == f"{name} True f800\n"
