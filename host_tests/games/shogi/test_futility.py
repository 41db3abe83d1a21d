"""Futile interpositions: no defence in a composed problem, and one like any other elsewhere."""

import random

import pytest

from tenohira.games.shogi.engine.mate import MateSolver
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.sfen import format_move, parse_move
from tenohira.games.shogi.studying.futility import LineSearch
from tenohira.games.shogi.studying.problems import FAILED, SOLVED, SOLVING, Attempt, Problem
from tenohira_tools.kernel.on_micropython import run_with_kernel
from tenohira_tools.problems.checker import Customary, Exhaustive
from tenohira_tools.problems.diagram import Diagram

DISTANT_ROOK = "7lk/7p1/7G1/9/4R4/9/9/9/9 b r2b3g4s4n3l17p 1"


def line_of(sfen, plies):
    position = Position(sfen)
    search = LineSearch(position, MateSolver(), plies, 1_000_000, True)
    while search.step():
        pass
    assert position.sfen() == sfen
    return " ".join(map(format_move, search.line or ()))


def attempt(sfen, line, answer, composed=True):
    run = Attempt(Problem(sfen, list(map(parse_move, line.split())), composed), MateSolver())
    run.play(parse_move(answer))
    while run.step():
        pass
    return run


def test_a_distant_rook_mates_in_one_but_not_by_the_strict_rule():
    assert line_of(DISTANT_ROOK, 7) == "5e1e"
    assert Customary(DISTANT_ROOK).has_mate(1) and not Exhaustive(DISTANT_ROOK).has_mate(1)
    solver = MateSolver()
    solver.start(Position(DISTANT_ROOK), 100_000)
    while solver.step():
        pass
    assert solver.shortest and len(solver.line()) > 1


@pytest.mark.parametrize(
    "sfen, line",
    [
        # A piece that is moved in the way, only to be taken, is as futile as one that is dropped.
        ("7lk/7p1/7G1/7+p1/9/4R4/9/9/9 b - 1", "5f1f"),
        # With pieces in hand, one can be dropped where that same piece guards it.
        ("7lk/7p1/7G1/7+p1/9/4R4/9/9/9 b r2b3g4s4n3l16p 1", ""),
        # With the gold gone, the king would take the rook next to him: no mate at all.
        ("7lk/7p1/9/9/4R4/9/9/9/9 b r2b4g4s4n3l17p 1", ""),
    ],
)
def test_what_is_futile(sfen, line):
    assert line_of(sfen, 1) == line
    assert Customary(sfen).has_mate(1) == bool(line)


def test_the_search_agrees_with_the_rule_written_out_over_cshogi():
    """On random changes to problems that have futile interpositions."""
    chance, with_futile = random.Random(7), [Diagram.of(DISTANT_ROOK)]
    for _ in range(60):
        diagram = chance.choice(with_futile).changed(chance)
        try:
            sfen = Position(diagram.sfen()).sfen()
        except ValueError:
            continue
        line, plain = line_of(sfen, 3).split(), Customary(sfen)
        assert (plain.has_mate(1), plain.has_mate(3)) == (len(line) == 1, bool(line)), sfen
        if line and not Exhaustive(sfen).has_mate(min(len(line), 3)):
            with_futile.append(diagram)
    assert len(with_futile) > 15


def test_a_distant_mate_beside_the_solution_ends_a_composed_problem_only():
    sfen = "7lk/7n1/7+P1/9/9/9/9/9/9 b L2r2b4g4s3n2l17p 1"
    run = attempt(sfen, "L*1b", "L*1c")
    assert (run.state, len(run.moves)) == (SOLVED, 1)
    run = attempt(sfen, "L*1b", "L*1i")  # the knight guards 1d
    assert (run.state, format_move(run.moves[1])[1:]) == (FAILED, "*1d")
    run = attempt(sfen, "L*1b", "L*1c", composed=False)
    assert run.state == SOLVING and "*" in format_move(run.moves[1])


def test_undoing_in_the_middle_of_the_judging_restores_the_position():
    for steps in range(8):
        run = Attempt(Problem(DISTANT_ROOK, [0], True), MateSolver())
        run.play(parse_move("5e1e"))
        for _ in range(steps):
            run.step()
        run.undo()
        assert (run.state, run.position.sfen()) == (SOLVING, DISTANT_ROOK)


def test_the_search_on_real_micropython(micropython):
    script = f"""
from tenohira.games.shogi.engine.mate import MateSolver
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.studying.futility import LineSearch
search = LineSearch(Position({DISTANT_ROOK!r}), MateSolver(), 3, 100000)
while search.step():
    pass
print(search.line)
"""
    assert run_with_kernel(script, "native") == f"{[parse_move('5e1e')]}\n"
