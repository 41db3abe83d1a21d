"""`tenohira problems`: pushing, listing and removing the user's collections."""

import json

import pytest
from shogi_player import ShogiPlayer

from tenohira_tools.cli import main

ONE = "7lk/7p1/7G1/9/4R4/9/9/9/9 b r2b3g4s4n3l17p 1"
THREE = "7gk/6+P1p/7P1/9/9/9/9/9/9 b 2r2b3g4s4n4l15p 1"
NO_MATE = "4k4/9/9/9/9/9/9/9/9 b G 1"
SOLUTIONS = [(ONE, "5e1e"), (THREE, "3b2a 1a2a G*2b")]
EMPTY_ROW = "| ・ ・ ・ ・ ・ ・ ・ ・ ・|"
KIF = f"""作品名：遠打
後手の持駒：残り全部
  ９ ８ ７ ６ ５ ４ ３ ２ １
+---------------------------+
| ・ ・ ・ ・ ・ ・ ・v香v玉|一
| ・ ・ ・ ・ ・ ・ ・v歩 ・|二
| ・ ・ ・ ・ ・ ・ ・ 金 ・|三
{EMPTY_ROW}四
| ・ ・ ・ ・ 飛 ・ ・ ・ ・|五
{EMPTY_ROW}六
{EMPTY_ROW}七
{EMPTY_ROW}八
{EMPTY_ROW}九
+---------------------------+
先手の持駒：なし
手数----指手---------消費時間--
   1 １五飛(55)
"""


@pytest.fixture
def push(tmp_path, capsys):
    def push(text, *options, name="club.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        status = main(["problems", "push", tmp_path / name, "--data", tmp_path, *options])
        return status, *capsys.readouterr()

    return push


@pytest.fixture
def stored(run, tmp_path):
    def stored():
        listed = json.loads(run("problems", "list", "--json", "--data", tmp_path)[0])
        return [(it["sfen"], " ".join(it["moves"])) for each in listed for it in each["problems"]]

    return stored


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE}\n{THREE}",
        f"\ufeff# 例会\r\n\r\nsfen {ONE}\r\nposition sfen {THREE} moves 3b2a 1a2a\r\nG*2b\r\n",
        f'番号,局面,手数\n1,"{ONE}",1\n2,{THREE[:-2]},3\n',
        f"#1 {ONE}\n# {NO_MATE}\n#REF!,{THREE}\n",
        f"第1問 {ONE} # 遠打\n2. {THREE}\t3b2a 1a2a G*2b\n",
        f"https://example.org/editor/{ONE.replace(' ', '_')}\n{THREE.replace(' ', '　')}",
        "7lk/7p1/7G1/9/4R4/9/9/9/9 b - 1\n7gk/6+P1p/7P1/9/9/9/9/9/9 b -",
        f"{ONE} moves 5e1e P*1d 1e1d P*1c 1d1c+ P*1b 1c1b\n{THREE} moves 3b2a",
    ],
)
def test_lines_of_sfen_as_people_keep_them(push, stored, text):
    assert push(text)[:2] == (0, "Pushed 2 problems to club.\n")
    assert stored() == SOLUTIONS


@pytest.mark.parametrize(
    "text", [KIF, KIF.replace("残り全部", "なし") + "   2 詰み\n", KIF[: KIF.index("手数")]]
)
def test_a_kif_with_a_futile_interposition_is_a_mate_in_one(push, stored, text):
    assert push(text, encoding="cp932") == (0, "Pushed 1 problem to club.\n", "")
    assert stored() == SOLUTIONS[:1]


def test_a_bad_problem_in_joined_kif_files_spoils_no_other(push, stored):
    other = KIF.replace("・ 飛 ・", "飛 ・ ・").replace("55", "65")
    status, _, err = push(KIF + KIF.replace("１五", "１六") + other)
    assert status == 1 and "problem 2, from line 18: line 34:" in err
    assert [moves for _, moves in stored()] == ["5e1e", "6e1e"]


def test_each_bad_one_is_named_and_the_rest_are_added(push, stored):
    bad = {
        NO_MATE: "no mate by checks",
        ONE.replace("4R4", "4R5"): "bad SFEN",
        ONE.replace("/9/9 b", "/9 b"): "8 ranks",
        "4k4/9/9 b G 1": "3 ranks",
        ONE.replace("7lk", "7l1"): "no king",
        ONE.replace("4R4", "8R"): "could take the king",
        THREE + " moves 3b4b": "move 1, 3b4b, is not a check",
        THREE + " moves 3b2b": "after 2a2b there is no mate",
        THREE + " moves 3b1b": "is illegal",
        THREE + " moves 3b2z": "no USI move",
    }
    status, out, err = push("\n".join([ONE, *bad, THREE]))
    assert (status, out, stored()) == (1, "Pushed 2 problems to club.\n", SOLUTIONS)
    *named, summary = err.splitlines()
    for number, (line, reason) in enumerate(zip(named, bad.values(), strict=True), 2):
        assert f"club.txt: line {number}: " in line and reason in line
    assert "10 of 12" in summary


def test_an_interposed_piece_that_the_mate_needs_is_a_defence(push, stored):
    sfen = "8k/8p/7P1/9/4R4/9/9/9/9 b g 1"
    push(sfen)
    ((start, moves),) = stored()
    assert (start, moves.split()[1::3]) == (sfen, ["G*2a", "G*2b"])


def test_files_of_one_problem_join_under_their_folder_s_name(tmp_path, capsys):
    (folder := tmp_path / "例会").mkdir()
    (folder / "1.kif").write_text(KIF, encoding="cp932")
    (folder / "2.sfen").write_text(THREE)
    files = [*sorted(folder.iterdir()), folder / "gone.kif"]
    assert main(["problems", "push", *files, "--data", tmp_path]) == 1
    out, err = capsys.readouterr()
    assert out == "Pushed 2 problems to 例会.\n" and "gone.kif: No such file" in err


def test_marks_outlast_a_second_push_and_go_with_their_collection(push, run, tmp_path):
    push(ONE)
    with ShogiPlayer(tmp_path) as player:
        player.taps("@menu @problems @collections @mates-own-1")
        player.move("5e1e")
    assert "Skipped 1 problem" in push(f"{THREE}\n{ONE}")[1]
    assert run("problems", "list", "--data", tmp_path)[0].split()[3:] == ["2", "1", "club"]
    run("problems", "remove", "club", "other", "--data", tmp_path, fails=True)
    run("problems", "remove", "club", "--data", tmp_path)
    push(THREE, "--name", "new")
    assert run("problems", "list", "--data", tmp_path)[0].split()[3:] == ["1", "0", "new"]


def test_damage_is_mended_by_a_push_and_a_newer_file_is_left_alone(push, stored, tmp_path):
    push(f"{ONE}\n{THREE}")
    path = tmp_path / "data/problems-100.txt"
    path.write_bytes(path.read_bytes().replace(b"3b2a", b"3b2b"))
    push(f"{ONE}\n{THREE}")
    assert stored() == SOLUTIONS
    path.write_bytes(newer := path.read_bytes().replace(b"collection 1", b"collection 2"))
    assert "newer" in push(ONE)[2] and path.read_bytes() == newer


def test_too_many_are_refused_before_any_is_solved(push, stored):
    status, _, err = push(f"{NO_MATE}\n" * 2001)
    assert (status, len(err.splitlines()), stored()) == (1, 1, [])


def test_problems_on_real_micropython(run, tmp_path, unix_board):
    (tmp_path / "club.sfen").write_text(f"{ONE}\n{THREE}")
    run("problems", "push", tmp_path / "club.sfen", "--port", unix_board.port)
    assert run("problems", "list", "--port", unix_board.port)[0].split()[3:] == ["2", "0", "club"]
    run("problems", "remove", "club", "--port", unix_board.port)
    assert "no collections" in run("problems", "list", "--port", unix_board.port)[0]
