"""`tenohira analyse`."""

import json

import cshogi.KIF
import pytest
from PIL import Image
from sample_records import LOSES_A_BISHOP

from tenohira_tools.records.formats import read_file


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "game.usi"
    path.write_text("position startpos moves " + LOSES_A_BISHOP)
    return path


def test_the_json_has_sente_s_scores_and_the_marks(run, game):
    out, err = run("analyse", game, "--json")
    facts = json.loads(out)
    assert len(facts["scores"]) == 7 and facts["scores"][3] < -500 < facts["scores"][2]
    mark = facts["marks"][0]
    assert (mark["ply"], mark["grade"], mark["why"]) == (3, "blunder", "Loses a bishop")
    assert mark["line"][0] == mark["better"] != "7i6h"
    assert facts["turning_point"] == 3 and "100%" in err
    assert run("analyse", game, "--json")[0] == out


def test_the_record_and_the_graph_are_written_and_a_second_run_adds_nothing(run, game, tmp_path):
    kif, png = tmp_path / "out.kif", tmp_path / "graph.PNG"
    assert "Loses a bishop" in run("analyse", game, "--nodes", 3000, "-o", kif, "--graph", png)[0]
    (record,) = read_file(kif, [])
    assert "角を損します" in record.main.comments[3] and 2 in [line.ply for line in record.lines]
    moves = cshogi.KIF.Parser.parse_str(kif.read_text("cp932").split("変化")[0]).moves
    assert " ".join(map(cshogi.move_to_usi, moves)) == LOSES_A_BISHOP
    assert Image.open(png).size == (1000, 440)
    first = kif.read_bytes()
    run("analyse", kif, "--nodes", 3000, "-o", kif)
    assert kif.read_bytes() == first


def test_a_record_s_own_comments_and_variations_stay(run, kif, tmp_path):
    run("analyse", kif, "--nodes", 1, "-o", tmp_path / "out.jkf", "--language", "en")
    (old,), (new,) = read_file(kif, []), read_file(tmp_path / "out.jkf", [])
    assert all(new.main.comments[ply].startswith(text) for ply, text in old.main.comments.items())
    assert {bytes(line.moves) for line in old.lines} <= {bytes(line.moves) for line in new.lines}


@pytest.mark.parametrize(
    ("position", "scores"),
    [
        ("startpos", 1),
        ("sfen 4k4/9/4G4/9/9/9/9/9/9 b G 1 moves G*5b", 2),
        ("startpos moves" + " 5i5h 5a5b 5h5i 5b5a" * 3, 13),
    ],
)
def test_odd_games_have_scores_and_no_marks(run, game, tmp_path, position, scores):
    game.write_text("position " + position)
    out, _ = run("analyse", game, "--json", "--nodes", 3000, "--graph", tmp_path / "graph.png")
    assert (len(json.loads(out)["scores"]), json.loads(out)["marks"]) == (scores, [])


@pytest.mark.parametrize(
    "arguments", ["--nodes 0", "-o out.pdf", "-o nowhere/out.kif", "--graph graph.jpg"]
)
def test_a_bad_argument_is_refused_before_the_work(run, game, arguments):
    run("analyse", game, *arguments.split(), fails=True)
