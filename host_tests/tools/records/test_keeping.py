"""No command loses or doubles a game: `convert` onto its input, `pull` and `push` in trouble."""

import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from sample_records import club_game, contents

from tenohira.games.shogi.records.library import LIBRARY_FOLDER, Library
from tenohira_tools import locking
from tenohira_tools.cli import main
from tenohira_tools.records.formats import read_file, write_bytes


def usi_file(path, seeds):
    path.write_bytes(b"".join(write_bytes(club_game(seed, 8), "usi", []) for seed in seeds))
    return path


def listed(run, data):
    return json.loads(run("games", "list", "--json", "--data", data)[0])


@pytest.mark.parametrize(
    "text", ["startpos\nstartpos moves 7g7f\n", "startpos moves resign\n", "# mine\nstartpos\n"]
)
def test_convert_never_replaces_its_input_with_less(run, tmp_path, text):
    path, link = tmp_path / "many.usi", tmp_path / "link.usi"
    path.write_text(text)
    link.hardlink_to(path)
    for out in (path, link):
        assert "replaced with less" in run("convert", path, "-o", out, fails=True)[1]
        assert out.read_text() == text


def test_convert_replaces_other_files_unless_they_are_read_only(run, kif, tmp_path):
    out = tmp_path / "out.kif"
    out.write_text("old")
    out.chmod(0o444)
    assert "read-only" in run("convert", kif, "-o", out, fails=True)[1]
    assert out.read_text() == "old"
    out.chmod(0o644)
    run("convert", kif, "-o", out)
    run("convert", out, "-o", out)
    assert out.read_bytes() == kif.read_bytes()
    assert set(tmp_path.iterdir()) == {kif, out}


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_convert_writes_into_a_pipe_and_leaves_it_one(run, kif, tmp_path):
    os.mkfifo(pipe := tmp_path / "out.kif")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        run("convert", kif, "-o", pipe)
        assert reader.read() == kif.read_bytes() and pipe.is_fifo()


def test_a_push_that_was_interrupted_is_completed(run, tmp_path):
    run("games", "push", usi_file(tmp_path / "half.usi", range(3)), "--data", tmp_path)
    out, _ = run("games", "push", usi_file(tmp_path / "all.usi", range(7)), "--data", tmp_path)
    assert "Pushed 4 games" in out and "Skipped 3 games" in out
    assert len(listed(run, tmp_path)) == 7


@pytest.mark.parametrize(
    ("old", "new", "games"),
    [
        ("先手の人", "別の人", 2),
        ("2026/04/01", "2026/04/02", 2),
        ("角交換", "新しい注釈", 2),
        ("*角交換", "", 1),
    ],
)
def test_only_a_game_with_nothing_new_is_skipped(run, kif, tmp_path, old, new, games):
    other, as_csa = tmp_path / "other.kif", tmp_path / "same.csa"
    other.write_text(kif.read_text("cp932").replace(old, new), "utf-8")
    run("convert", kif, "-o", as_csa)
    run("games", "push", kif, as_csa, other, "--data", tmp_path)
    assert len(listed(run, tmp_path)) == games


def test_two_pushes_at_once_both_arrive(run, tenohira, tmp_path):
    files = [usi_file(tmp_path / f"{n}.usi", range(n, n + 150)) for n in (0, 150)]
    with ThreadPoolExecutor() as pool:
        results = pool.map(lambda file: tenohira("games", "push", file, "--data", tmp_path), files)
        assert [result.stderr for result in results] == ["", ""]
    assert [game["id"] for game in listed(run, tmp_path)] == list(range(1, 301))


def test_a_flash_in_use_may_be_read_but_not_changed(run, kif, tmp_path, monkeypatch):
    monkeypatch.setattr(locking, "WAIT_SECONDS", 0.05)
    script = tmp_path / "script.txt"
    script.write_text("")
    with locking.sole_use(tmp_path):
        assert "in use" in run("games", "push", kif, "--data", tmp_path, fails=True)[1]
        assert "in use" in run("play", "--script", script, "--data", tmp_path, fails=True)[1]
        assert listed(run, tmp_path) == []
    run("games", "push", kif, "--data", tmp_path)


def pull(capsys, data, *options):
    status = main(["games", "pull", "--data", str(data), "--out", str(data / "out"), *options])
    games = [contents(read_file(path, [])[0]) for path in sorted((data / "out").iterdir())]
    return status, games, capsys.readouterr().err


def test_pull_names_each_game_that_it_cannot_write_and_writes_the_rest(capsys, tmp_path):
    library = Library(f"{tmp_path}/{LIBRARY_FOLDER}")
    for seed in range(14):
        record = club_game(seed, 6)
        if 0 < seed < 13:
            record.tags = [(f"key{number}", "x") for number in range(300)]
        library.add(record)
    status, games, errors = pull(capsys, tmp_path)
    assert (status, len(games)) == (1, 2)
    assert all(f"game {game_id} is left out" in errors for game_id in range(2, 14))


@pytest.mark.parametrize("name", ["000001.txt", "000001.damaged-1.txt"])
@pytest.mark.parametrize(
    ("damage", "saved", "message"),
    [
        (lambda data: b"x" + data[1:], 4, None),
        (lambda data: data.replace(b"resignation\t", b"resignatiom\t", 1), 4, None),
        (lambda data: data.replace(b"\n2\t", b"\n2 ", 1), 4, "1 of them with no checksum"),
        (lambda data: data[:-9], 3, "game 4 is left out"),
        (lambda data: data[:50], 0, "too damaged"),
    ],
)
def test_pull_saves_what_is_sound_on_a_damaged_shelf(
    capsys, tmp_path, name, damage, saved, message
):
    library, records = Library(f"{tmp_path}/{LIBRARY_FOLDER}"), [club_game(n, 9) for n in range(4)]
    for record in records:
        library.add(record)
    shelf = (tmp_path / LIBRARY_FOLDER / "000001.txt").rename(tmp_path / LIBRARY_FOLDER / name)
    shelf.write_bytes(damage(shelf.read_bytes()))
    status, games, errors = pull(capsys, tmp_path)
    assert sorted(games) == sorted(map(contents, records[:saved]))
    assert status == (message is not None)
    assert name in errors and (message or "") in errors


@pytest.mark.parametrize("size", [0, -9])
def test_nothing_is_missed_or_doubled_once_a_sound_copy_is_put_back(capsys, tmp_path, size):
    folder = tmp_path / LIBRARY_FOLDER
    for seed in range(3):
        Library(str(folder)).add(club_game(seed, 9))
    (folder / "000001.damaged-1.txt").write_bytes((folder / "000001.txt").read_bytes()[:size])
    status, games, _ = pull(capsys, tmp_path)
    assert (status, len(games)) == (0, 3)
