"""`inspect`, `convert` and `games`, as a user runs them."""

import json

from sample_records import annotated_game, contents

from tenohira.games.shogi.handicaps import handicap_sfen
from tenohira.games.shogi.records.library import LIBRARY_FOLDER, Library
from tenohira.games.shogi.records.record import Record
from tenohira_tools.records.formats import read_file


def test_inspect_finds_an_ending_that_the_file_does_not_name(tenohira, tmp_path):
    path = tmp_path / "line.usi"
    path.write_text("sfen 8k/9/9/9/9/9/9/9/K6R1 b - 77 moves" + " 2i1i 1a2a 1i2i 2a1a" * 3)
    assert json.loads(tenohira("inspect", path, "--json").stdout) == {
        "start": "8k/9/9/9/9/9/9/9/K6R1 b - 1",
        "moves": ["2i1i", "1a2a", "1i2i", "2a1a"] * 3,
        "final": "8k/9/9/9/9/9/9/9/K6R1 b - 13",
        "winner": "gote",
        "reason": "perpetual-check",
        "castles": {"sente": [], "gote": []},
        "openings": {"sente": [], "gote": []},
    }


def test_failures_are_one_line_and_leave_the_output_alone(run, kif, tmp_path):
    bad, out = tmp_path / "bad.kif", tmp_path / "out.csa"
    bad.write_text("A title\n1 ７六歩(77)\n2 ３五歩(33)\n3 ２六歩(27)", encoding="utf-8")
    out.write_text("precious")
    assert "bad.kif: line 3" in run("convert", bad, "-o", out, fails=True)[1]
    assert out.read_text() == "precious"
    assert ".csa" in run("convert", kif, "-o", tmp_path / "out.pgn", fails=True)[1]
    assert "cannot write" in run("convert", kif, "-o", tmp_path / "no" / "x.kif", fails=True)[1]
    run("inspect", tmp_path / "absent.kif", fails=True)
    run("inspect", tmp_path, fails=True)
    run("games", "list", "--data", tmp_path / "absent", fails=True)
    run("games", "list", "--data", tmp_path, "--port", "x", fails=True)
    run("games", "push", kif, bad, "--data", tmp_path, fails=True)
    assert run("games", "list", "--json", "--data", tmp_path)[0] == "[]\n"


def test_convert_follows_the_extension_and_warns(run, kif, tmp_path):
    assert (
        "CSA cannot hold all of the variations" in run("convert", kif, "-o", tmp_path / "A.CSA")[1]
    )
    assert "+8822UM" in (tmp_path / "A.CSA").read_text(encoding="utf-8")


def push_list_and_pull(run, kif, out, *place):
    run("games", "push", kif, *place)
    assert "Skipped 1 game " in run("games", "push", kif, *place)[0]
    run("games", "push", kif, "--force", *place)
    facts = {"sente": "先手の人", "gote": "Second Player", "date": "2026-04-01 19:30:00"}
    facts |= {"plies": 6, "winner": "gote"}
    listed = json.loads(run("games", "list", "--json", *place)[0])
    assert listed == [{"id": 1, **facts}, {"id": 2, **facts}]
    run("games", "pull", "--out", out, *place)
    pulled = [contents(read_file(path, [])[0]) for path in out.glob("*.kif")]
    assert pulled == [contents(annotated_game())] * 2


def test_games_in_a_simulator(run, kif, tmp_path):
    push_list_and_pull(run, kif, tmp_path / "out", "--data", tmp_path / "flash")


def test_games_on_real_micropython(run, kif, tmp_path, unix_board):
    push_list_and_pull(run, kif, tmp_path / "out", "--port", unix_board.port)
    assert [path.name for path in (unix_board.root / LIBRARY_FOLDER).iterdir()] == ["000001.txt"]


def test_real_records_survive_a_push_and_a_pull(run, real_records, tmp_path):
    run("games", "push", "--force", *real_records, "--data", tmp_path)
    run("games", "pull", "--data", tmp_path, "--out", tmp_path / "out")
    for path, pulled in zip(real_records, sorted((tmp_path / "out").iterdir()), strict=True):
        assert contents(read_file(pulled, [])[0]) == contents(read_file(path, [])[0]), path.name


def test_a_game_played_on_the_board_is_pulled_in_japanese_with_its_clock(run, tmp_path):
    record = Record(handicap_sfen("KA"))
    record.sente, record.gote, record.settings["sente_level"] = "You", "Level 8", -1
    record.settings["clock"] = "1200 30 0"
    Library(f"{tmp_path}/{LIBRARY_FOLDER}").add(record)
    assert run("games", "pull", "--data", tmp_path, "--out", tmp_path)[1] == ""
    (pulled,) = tmp_path.glob("*.kif")
    rows = set(pulled.read_text("cp932").splitlines())
    assert {"持ち時間：20分", "秒読み：30秒", "下手：あなた", "上手：レベル8"} <= rows
    assert "Skipped 1" in run("games", "push", pulled, "--data", tmp_path)[0]


def test_a_name_chooses_no_path_and_an_edited_file_is_kept(run, tmp_path):
    source, out = tmp_path / "in.jkf", tmp_path / "deep" / "out"
    header = {"先手": "../../evil\n\x1b[2J", "後手": "C:\\x/" + "長" * 500}
    source.write_text(json.dumps({"header": header, "moves": [{}]}))
    run("games", "push", source, "--data", tmp_path)
    assert "\x1b" not in run("games", "list", "--data", tmp_path)[0]
    pull = ("games", "pull", "--data", tmp_path, "--out", out, "--format", ".JKF")
    run(*pull)
    run(*pull)
    (pulled,) = (tmp_path / "deep").rglob("*.jkf")
    assert pulled == out / f"0001_evil2J_Cx{'長' * 18}.jkf"
    pulled.write_text("my notes")
    run(*pull)
    assert (pulled.read_text(), len(list(out.iterdir()))) == ("my notes", 2)


def test_damage_is_reported_and_a_newer_library_is_left_alone(run, kif, tmp_path):
    run("games", "push", "--force", kif, kif, "--data", tmp_path)
    shelf = tmp_path / LIBRARY_FOLDER / "000001.txt"
    shelf.write_bytes(shelf.read_bytes().replace(b"Before", b"Bofore", 1))
    out, err = run("games", "list", "--json", "--data", tmp_path)
    assert [game["id"] for game in json.loads(out)] == [2]
    assert "game 1" in err
    shelf.write_bytes(b"tenohira library 9 \n")
    assert "newer" in run("games", "push", kif, "--data", tmp_path, fails=True)[1]
    assert shelf.read_bytes() == b"tenohira library 9 \n"
