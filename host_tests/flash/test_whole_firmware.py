"""The real build, installed by the real command on real MicroPython, then started and examined."""

import json
import shutil
import subprocess

import pytest
from unix_board import UnixBoard

from tenohira_tools.cli import main
from tenohira_tools.paths import BOARD_SCRIPTS

CIRCUIT = "import machine, virtual.unix; circuit = virtual.unix.plug_in()\n"
# Makes the given taps, one each time that the board waits.
PATIENT_OWNER = (
    CIRCUIT
    + """
import time
from tenohira.drivers.board import Board

def idle(board, ms):
    stylus = circuit.stylus
    if stylus.is_down:
        stylus.release()
    elif taps:
        stylus.press(*taps.pop(0))
    time.sleep_ms(20)

Board.idle = idle
taps = %r
"""
)
CROSSES = [(30, 30), (210, 30), (30, 290), (210, 290)]


@pytest.fixture(scope="module")
def installed(micropython, tenohira, tmp_path_factory):
    board = UnixBoard(micropython, tmp_path_factory.mktemp("installed"))
    try:
        result = tenohira("flash", "--board", "unix", "--port", board.port)
    finally:
        board.close()
    assert result.returncode == 0, result.stderr
    return board.root


@pytest.fixture
def root(installed, tmp_path):
    return shutil.copytree(installed, tmp_path / "flash")


FASTER_MODES = ("Fast clock", "Second core", "Both cores")


def doctor(board, capsys, wait=5):
    status = main(["doctor", "--port", board.port, "--wait", wait])
    output, error = capsys.readouterr()
    return status, {line[:12].strip(): line[12:] for line in output.splitlines()}, error


def test_flash_installs_exactly_what_build_writes(installed, tmp_path):
    def contents(folder):
        files = (path for path in folder.rglob("*") if path.is_file())
        return {path.relative_to(folder): path.read_bytes() for path in files}

    assert main(["build", "--board", "unix", "--out", tmp_path / "built"]) == 0
    assert contents(tmp_path / "built") == contents(installed)


def test_the_installed_files_play(micropython, root):
    command = [micropython, "-X", "heapsize=4M", "play.py", "shogi", "level=1"]
    script = "tap 7g\ntap 7f\nidle\nstate\n"
    result = subprocess.run(command, cwd=root, input=script, capture_output=True, text=True)
    first, _ = json.loads(result.stdout)["moves"]
    assert first == "7g7f"


def test_main_runs_until_it_is_interrupted(micropython, root):
    watcher = """
from tenohira.drivers.board import Board
def idle(board, ms):
    if circuit.backlight:
        print('lit')
        raise KeyboardInterrupt
Board.idle = idle
try:
    import main
except KeyboardInterrupt:
    print("lit" if circuit.backlight else "dark")
"""
    command = [micropython, "-X", "heapsize=4M", "-c", CIRCUIT + watcher]
    result = subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=60)
    assert result.stdout + result.stderr == "lit\ndark\n"


@pytest.mark.parametrize("has_drivers", [True, False])
def test_an_unfinished_install_says_so(micropython, root, has_drivers):
    shutil.copy(BOARD_SCRIPTS / "unfinished.py", root / "main.py")
    for absent in root.glob("tenohira/games.*" if has_drivers else "tenohira/*"):
        absent.unlink()
    look = "import main; print(circuit.backlight > 0 and any(circuit.panel.picture()))"
    command = [micropython, "-X", "heapsize=4M", "-c", CIRCUIT + look]
    result = subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=60)
    assert result.stdout.endswith(f"run `tenohira flash` again.\n{has_drivers}\n"), result


def test_the_doctor_passes_a_sound_board(root, plug_in, capsys):
    board = plug_in(PATIENT_OWNER % [*CROSSES, (120, 70)])
    before = board.files()
    status, report, _ = doctor(board, capsys)
    assert status == 0, report
    for subject in ("Files", "Perft", "Signature", "Touch", "Colours", *FASTER_MODES):
        assert report[subject].startswith("ok"), report
    assert "nodes/s" in report["Speed"] and "bytes free" in report["Heap"]
    assert board.files() == before


def test_the_doctor_finds_a_mirrored_touch_sheet(root, plug_in, capsys):
    board = plug_in(PATIENT_OWNER % [(239 - x, y) for x, y in CROSSES])
    status, report, error = doctor(board, capsys)
    assert (status, error) == (1, "tenohira: the board failed these checks: touch\n")
    assert "follow the set-up" in report["Touch"]


def test_the_doctor_finds_a_damaged_file_and_shows_the_log(root, plug_in, capsys):
    (root / "tenohira/ui.fonts.bin").write_bytes(b"M")
    (root / "data").mkdir()
    (root / "data/errors.txt").write_text("first\n\nMemoryError\n\n")
    status, report, _ = doctor(plug_in(), capsys)
    assert status == 1
    assert "ui.fonts.bin: run `tenohira flash --board unix --port /dev/" in report["Files"]
    assert "the last of 2" in report["Error log"]


def test_the_doctor_on_a_board_without_tenohira(unix_board, capsys):
    assert "not installed on this board" in doctor(unix_board, capsys)[2]
