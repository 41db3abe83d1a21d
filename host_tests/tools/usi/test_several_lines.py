"""MultiPV and searchmoves."""

import re

import cshogi
import pytest

EXCHANGE = "position startpos moves 7g7f 3c3d 8h2b+"
MOST_MOVES = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1"


def last_lines(replies):
    """The last report: each line's score, and its first move."""
    found = re.findall(r"multipv (\d+) score (\w+ -?\d+) pv (\S+)", "\n".join(replies))
    found = found[-int(found[-1][0]) :]
    assert [int(rank) for rank, _, _ in found] == list(range(1, len(found) + 1))
    return [(score, move) for _, score, move in found]


@pytest.mark.parametrize("limit", ["nodes 30000", "depth 5", "movetime 100", "nodes 1"])
@pytest.mark.parametrize("threads", [1, 2])
def test_the_best_lines_come_in_order_within_the_limit(script, limit, threads):
    options = f"setoption name Threads value {threads}", "setoption name MultiPV value 3"
    replies = script(*options, EXCHANGE, "go " + limit)
    lines = last_lines(replies)
    scores = [int(score.split()[1]) for score, _ in lines]
    assert {lines[0][1], lines[1][1]} == {"3a2b", "8b2b"} and len(lines) == 3
    assert scores[0] >= scores[1] > scores[2] + 500
    assert replies[-1].split()[1] == lines[0][1]
    if limit == "nodes 30000":
        assert 30000 <= int(re.search(r"nodes (\d+)", replies[-2])[1]) < 31000
    if limit == "depth 5":
        assert replies[-2].startswith("info depth 5 ")


@pytest.mark.parametrize("sfen", [cshogi.STARTING_SFEN, "4k4/9/9/9/9/9/9/4r4/4K4 b - 1"])
def test_there_are_no_more_lines_than_moves(script, sfen):
    replies = script("setoption name USI_MultiPV value 600", "position sfen " + sfen, "go depth 2")
    legal = sorted(map(cshogi.move_to_usi, cshogi.Board(sfen).legal_moves))
    assert sorted(move for _, move in last_lines(replies)) == legal


def test_the_search_ends_when_every_line_mates(script):
    position = "position sfen 4k4/9/4G4/9/9/9/9/9/4K4 b G 1"
    replies = script("setoption name MultiPV value 2", position, "go nodes 30000")
    assert [score for score, _ in last_lines(replies)] == ["mate 1", "mate 3"]
    assert int(re.search(r"nodes (\d+)", replies[-2])[1]) < 15000


def test_analysis_goes_on_until_it_is_stopped(gui):
    gui.send("setoption name MultiPV value 2", EXCHANGE, "go infinite searchmoves 1c1d 9c9d 3a2b")
    gui.until("info depth 4")
    gui.send("stop")
    replies = gui.until("bestmove")
    assert [move for _, move in last_lines(replies)] in (["3a2b", "1c1d"], ["3a2b", "9c9d"])


def test_searchmoves_outranks_the_book_and_a_mate_and_names_a_bad_move(script):
    replies = script("position startpos", "go searchmoves 9g9f 5e5d nodes 500")
    assert "'5e5d' is no legal move" in replies[0] and replies[-1].startswith("bestmove 9g9f")
    moves = [*map(cshogi.move_to_usi, cshogi.Board(MOST_MOVES).legal_moves)]
    for some in (moves[:290], moves[-310:], ["9a9b"]):
        go = "go nodes 9000 searchmoves " + " ".join(some)
        assert script("position sfen " + MOST_MOVES, go)[-1].split()[1] in some


def test_a_bad_count_is_refused_and_a_mated_side_resigns(script):
    assert "1 to 600" in script("setoption name MultiPV value 0")[0]
    mated = "position sfen 4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1"
    assert script("setoption name MultiPV value 2", mated, "go")[-1] == "bestmove resign"
