"""Installs through the real mpremote, onto real MicroPython."""

import random

import pytest

from tenohira_tools.build.manifest import MANIFEST, Manifest
from tenohira_tools.cli import main
from tenohira_tools.errors import ToolError
from tenohira_tools.flash.connection import Connection, connect

FIRST = {
    "main.py": b"import tenohira.game",
    "board.mpy": b"wiring",
    "tenohira/game.mpy": random.Random(1).randbytes(7000),
    "tenohira/old/gone.mpy": b"old",
    "tenohira/art/gone.spr": b"old art",
    "tenohira/empty.txt": b"",
}
SECOND = {path: data for path, data in FIRST.items() if "gone" not in path} | {
    "board.mpy": b"new wiring",
    "tenohira/new/module.mpy": b"new",
}


@pytest.fixture
def install(flash, unix_board):
    def run(files, board=unix_board, **options):
        return flash("--board", "unix", "--port", board.port, files=files, **options)

    return run


def put(board, files):
    for path, data in files.items():
        (board.root / path).parent.mkdir(parents=True, exist_ok=True)
        (board.root / path).write_bytes(data)


def contents(board):
    return {path: data for path, data in board.files().items() if path != MANIFEST}


def test_an_upgrade_keeps_the_pushed_problems(install, unix_board, tmp_path):
    source = tmp_path / "club.sfen"
    source.write_text("7lk/7p1/7G1/9/4R4/9/9/9/9 b r2b3g4s4n3l17p 1")
    install(FIRST)
    assert main(["problems", "push", str(source), "--port", unix_board.port]) == 0
    pushed = contents(unix_board)["data/problems-100.txt"]
    install(SECOND)
    assert contents(unix_board)["data/problems-100.txt"] == pushed


def test_a_second_run_sends_nothing(install, unix_board):
    assert "6 of 6 files sent" in install(FIRST)
    assert contents(unix_board) == FIRST
    written = {path: path.stat().st_mtime_ns for path in unix_board.root.rglob("*")}
    assert "none sent" in install(FIRST)
    assert written == {path: path.stat().st_mtime_ns for path in unix_board.root.rglob("*")}


def test_an_update_sends_what_changed_and_removes_only_its_own(install, unix_board):
    install(FIRST)
    others = {
        "data/shogi.txt": b"a game",
        "boot.py": b"# mine",
        "lib/other.mpy": b"a library",
        "tenohira/art/mine.spr": b"my art",
    }
    put(unix_board, others)
    output = install(SECOND)
    assert contents(unix_board) == SECOND | others
    assert "game.mpy" not in output
    assert "2 stale removed" in output
    assert not (unix_board.root / "tenohira/old").exists()


def test_a_damaged_or_missing_file_is_sent_again(install, unix_board):
    install(FIRST)
    put(unix_board, {"board.mpy": b"wirinG"})
    (unix_board.root / "tenohira/game.mpy").unlink()
    install(FIRST)
    assert contents(unix_board) == FIRST


def test_other_peoples_scripts_are_kept_as_backups(install, unix_board):
    put(unix_board, {"main.py": b"blink()", "main.py.bak": b"older", "board.py": b"PINS = 1"})
    assert "main.py as main.py.bak2" in install(FIRST)
    put(unix_board, {"main.py": b"edited()"})
    install(FIRST)
    assert contents(unix_board) == FIRST | {
        "main.py.bak": b"older",
        "main.py.bak2": b"blink()",
        "main.py.bak3": b"edited()",
        "board.py.bak": b"PINS = 1",
    }


def test_a_file_that_only_has_the_manifests_name_is_kept(install, unix_board):
    put(unix_board, {MANIFEST: b"Plug it in.\n"})
    install(FIRST)
    assert contents(unix_board) == FIRST | {MANIFEST + ".bak": b"Plug it in.\n"}


def test_an_install_from_a_newer_version_is_left_alone(install, unix_board):
    put(unix_board, {MANIFEST: b"tenohira install 2 unix\n", "main.py": b"newer()"})
    before = unix_board.files()
    assert "newer Tenohira" in install(FIRST, fails=True)
    assert unix_board.files() == before


def test_the_first_manifest_format_still_reads():
    sample = b"tenohira install 1 pico-restouch\n0123456789abcdef tenohira/ui/fonts.bin\n"
    manifest = Manifest.parse(sample + b"0123456789abcdef ../outside\n\xff\xfe\n")
    assert manifest.board == "pico-restouch"
    assert manifest.entries == {("tenohira/ui/fonts.bin", "0123456789abcdef")}
    assert manifest.format() == sample


def test_too_little_space_is_found_before_anything_is_written(install, unix_board, monkeypatch):
    put(unix_board, {"main.py": b"blink()"})
    monkeypatch.setattr(Connection, "free_space", lambda self: (4096, 3))
    assert "has 12 KB free" in install(FIRST, fails=True)
    assert unix_board.files() == {"main.py": b"blink()"}


def test_a_garbled_transfer_is_caught_by_its_hash(install, unix_board):
    faults = [b"d2lyaW5n"]  # "wiring", as it travels

    def flip_once(data):
        return data.replace(faults.pop(), b"d2lyaW5o") if faults and faults[0] in data else data

    unix_board.tamper = flip_once
    install(FIRST)
    assert not faults
    assert contents(unix_board) == FIRST

    unix_board.tamper = lambda data: data.replace(b"bmV3IHdp", b"bmV3IHdq")
    assert "board.mpy keeps arriving damaged" in install(SECOND, fails=True)
    assert contents(unix_board)["board.mpy"] == b"wiring"


def test_a_pulled_cable_is_reported_and_a_second_run_mends_it(install, unix_board, plug_in):
    unix_board.unplug_after = 12_000
    assert "stopped answering" in install(FIRST, fails=True)
    assert b"`tenohira flash` again" in contents(unix_board)["main.py"]
    install(FIRST, plug_in())
    assert contents(unix_board) == FIRST


def test_files_can_be_listed_read_written_and_removed(unix_board):
    data = random.Random(2).randbytes(4000)
    with connect(unix_board.port) as board:
        assert board.listdir("data/games") == []
        board.write("data/games/1.txt", data)
        assert board.listdir("data/games") == ["1.txt"]
        assert board.read("data/games/1.txt") == data
        board.remove("data/games/1.txt")
        with pytest.raises(FileNotFoundError):
            board.read("data/games/1.txt")
        with pytest.raises(ToolError, match="ZeroDivisionError"):
            board.run("1 // 0")
