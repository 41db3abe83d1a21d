import json
import shlex
import sys

import pytest

from tenohira_tools.cli import main
from tenohira_tools.match.openings import OWN_OPENINGS, read_openings

STUB_ENGINE = """
import sys
for line in sys.stdin:
    word = line.split()[0]
    if word == "go" and sys.argv[1] == "crash":
        break
    replies = {"usi": "usiok", "isready": "readyok", "go": "bestmove " + sys.argv[1]}
    print(replies.get(word, ""), flush=True)
    if word == "quit":
        break
"""


@pytest.fixture
def match(capsys, tmp_path):
    def run(*arguments, out="games"):
        assert main(["match", "--jobs", "1", *arguments, "--out", tmp_path / out, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.fixture
def openings(tmp_path):
    path = tmp_path / "openings.txt"
    path.write_text("# two\n7g7f 3c3d\n\nposition startpos moves 2g2f 8c8d\n")
    return path


def test_openings_are_paired_and_the_saved_games_read_back(match, openings, tmp_path, capsys):
    result = match("level:5@1000", "random", "--games", "4", "--openings", openings)
    assert (result["wins"], result["draws"], result["losses"]) == (4, 0, 0)
    assert result["elo"] > 0 and result["error"] > 0
    lines = [line.split()[3:] for line in (tmp_path / "games/games.usi").read_text().splitlines()]
    assert lines[0][:2] == lines[1][:2] != lines[2][:2] == lines[3][:2]
    for number, moves in enumerate(lines):
        assert main(["inspect", tmp_path / f"games/{number + 1:04}.csa", "--json"]) == 0
        record = json.loads(capsys.readouterr().out)
        assert (record["moves"], record["winner"]) == (moves, ("sente", "gote")[number % 2])


def test_the_games_depend_on_the_seed_and_not_on_the_cores(match, openings, tmp_path):
    games = []
    for name, more in enumerate([[], ["--jobs", "2"], ["--seed", "1"]]):
        match("level:1", "level:2", "--games", "3", "--openings", openings, *more, out=str(name))
        games.append((tmp_path / f"{name}/games.usi").read_text())
    assert games[0] == games[1] != games[2]


def test_the_engine_plays_alike_over_usi(match, openings, tmp_path):
    own = f"usi:{shlex.quote(sys.executable)} -m tenohira_tools usi@300"
    for name, player in (("inside", "level:10@300"), ("outside", own)):
        match(player, "level:2", "--games", "1", "--openings", openings, out=name)
    inside, outside = (tmp_path / f"{name}/games.usi" for name in ("inside", "outside"))
    assert inside.read_text() == outside.read_text()


def test_sequential_stop(match, openings):
    result = match("random", "level:3", "--sprt", "0,50", "--openings", openings)
    assert result["sprt"]["verdict"] == "H0" and result["games"] < 100


@pytest.mark.parametrize("answer, reason", [("1a1a", "foul"), ("win", "foul"), ("crash", "time")])
def test_a_faulty_engine_loses_and_is_named(match, openings, answer, reason):
    stub = "usi:" + shlex.join([sys.executable, "-S", "-c", STUB_ENGINE, answer])
    result = match(stub, "random", "--games", "2", "--openings", openings)
    assert result["losses"] == 2 and result["reasons"] == {reason: 2}
    assert len(result["forfeits"]) == 2


@pytest.mark.parametrize(
    "arguments, complaint",
    [
        (["level:11", "random"], "unknown player"),
        (["level:3@0", "random"], "node budget"),
        (["usi:no-such-engine", "random"], "cannot start"),
        (["usi:no-such-engine", "random", "--jobs", "2"], "cannot start"),
        (["classic", "random", "--sprt", "5"], "--sprt"),
        (["classic", "random", "--option-a", "Level=3"], "takes no options"),
        (["level:10", "random", "--option-a", "Threads=3"], "except Threads=1 or 2"),
        (["classic", "random", "--openings", __file__], "line 1"),
    ],
)
def test_bad_arguments(arguments, complaint, openings, tmp_path, capsys):
    common = ["--jobs", "1", "--openings", openings, "--out", tmp_path]
    assert main(["match", *common, *arguments]) == 1
    assert complaint in capsys.readouterr().err


def test_an_earlier_match_is_not_overwritten(tmp_path, capsys, openings):
    (tmp_path / "games.usi").write_text("kept")
    assert main(["match", "random", "random", "--openings", openings, "--out", tmp_path]) == 1
    assert (tmp_path / "games.usi").read_text() == "kept"


def test_the_own_openings_are_legal_and_distinct():
    assert len(set(read_openings(OWN_OPENINGS, 0))) == 500
