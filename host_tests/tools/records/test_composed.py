"""Mate problems with several of the defender's pawns on a file."""

import json

import pytest
from sample_records import club_game

from tenohira.games.shogi.position import Position
from tenohira_tools.records.composed import ComposedPosition, game_from
from tenohira_tools.records.formats import read_bytes

START = "7pk/7p1/7p1/9/9/9/9/9/7p1 b RLg 1"


@pytest.mark.parametrize("extension", ["kif", "ki2", "csa", "jkf", "usi"])
def test_one_is_converted_but_never_pushed(run, tmp_path, extension):
    source, out = tmp_path / "problem.txt", tmp_path / f"out.{extension}"
    source.write_text(f"sfen {START} moves R*1c G*1b 1c1b 1a1b L*1i")
    assert "two pawns" in run("convert", source, "-o", out)[1]
    facts = json.loads(run("inspect", out, "--json")[0])
    assert (facts["start"], facts["final"]) == (START, "7p1/7pk/7p1/9/9/9/9/9/7pL w Gr 6")
    assert "two unpromoted pawns" in run("games", "push", out, "--data", tmp_path, fails=True)[1]


@pytest.mark.parametrize(
    "line",
    [
        "7pk/7p1/9/9/9/9/9/9/K8 b R 1",  # a game, not a problem
        "8k/9/7P1/7P1/9/9/9/9/9 b R 1",  # the attacker's pawns
        "7pk/7p1/9/9/9/9/9/9/9 b 3R 1",
        "7pk/7p1/8R/9/9/9/9/9/9 b - 1",
        START + " moves R*1c 1a1b",
    ],
)
def test_other_faults_are_still_refused(line):
    with pytest.raises(ValueError, match="illegal"):
        read_bytes(f"sfen {line}".encode(), [])


def test_its_referee_agrees_with_the_kernel_where_both_can_judge():
    game, other = game_from(Position().sfen()), ComposedPosition()
    for move in club_game(1, 120).main.moves:
        position = game.position
        other.load(position.board, position.hands, position.side)
        assert other._legal == set(position.legal_moves())
        assert other.in_check() == position.in_check()
        game.push(move)
