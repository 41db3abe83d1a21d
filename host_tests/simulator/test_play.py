"""`tenohira play`, as a user or another program calls it."""

import json
import os
import subprocess
import sys

import pytest
from PIL import Image

from tenohira_tools.cli import main


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    """Run a script in this process, and give the exit status, the states and the error text."""
    monkeypatch.chdir(tmp_path)

    def run(script, *arguments):
        (tmp_path / "script").write_bytes(script if isinstance(script, bytes) else script.encode())
        status = main(["play", "--script", "script", *arguments])
        out, error = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], error

    return run


def test_a_game_is_kept_in_the_data_folder_and_only_there(play):
    play("tap 7g\ntap 7f", "shogi", "--opponent", "human", "--data", "flash")
    assert play("state", "shogi", "--data", "flash")[1][0]["moves"] == ["7g7f"]
    assert play("state", "shogi")[1][0]["moves"] == []


def test_a_shot_lands_in_the_callers_folder(play, tmp_path):
    assert play("\ufeffshot new folder/a.png\r\n") == (0, [], "")
    assert Image.open(tmp_path / "new folder" / "a.png").size == (240, 320)


def test_the_first_screen(play):
    assert play("state")[1][0]["screen"] == "launcher"
    assert play("state", "--first-run")[1][0]["screen"] != "launcher"
    sfen = "4k4/9/9/9/9/9/9/9/4K4 b G 1"
    state = play("state", "--sfen", sfen)[1][0]
    assert (state["screen"], state["sfen"], state["over"]) == ("shogi", sfen, False)


@pytest.mark.parametrize(
    ("script", "arguments", "message"),
    [
        ("idle\njump", [], "line 2, 'jump': unknown command"),
        (b"\xff\xfe\0", [], "line 1"),
        ("", ["chess"], "there is no game 'chess'"),
        ("", ["--board", "zx81"], "there is no board 'zx81'"),
        ("", ["shogi", "--sfen", "nonsense"], "SFEN"),
        ("", ["shogi", "--level", "99"], "level"),
        ("", ["--opponent", "cat"], "cat"),
        ("", ["--data", "script"], "is a file"),
        ("", ["--script", "absent"], "cannot read the script absent"),
    ],
)
def test_bad_input_gets_one_clear_line(play, script, arguments, message):
    status, states, error = play(script, *arguments)
    assert status and not states
    assert message in error and len(error.splitlines()) == 1


def test_standard_input_is_run_line_by_line():
    command = [sys.executable, "-m", "tenohira_tools", "play", "--script", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for line, screen in (b"", "launcher"), (b"tap @settings\n", "settings"):
            process.stdin.write(line + b"state\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["screen"] == screen
        process.stdin.close()
        assert process.wait(30) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be left without a display")
def test_without_a_display_it_points_to_scripts(failure):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    assert "--script" in failure("play", env=environment)
