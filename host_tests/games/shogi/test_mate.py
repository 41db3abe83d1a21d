import random
from collections import Counter

import cshogi
import pytest

from tenohira.games.shogi.engine.mate import MATE, NO_MATE, UNKNOWN, MateSolver
from tenohira.games.shogi.position import Position, PositionError
from tenohira.games.shogi.sfen import START_SFEN, format_move
from tenohira_tools.bench.cortex_m0 import CLOCK_HZ, ShippedKernel
from tenohira_tools.bench.positions import bench_positions
from tenohira_tools.kernel.backends import load_backend
from tenohira_tools.problems.checker import Exhaustive
from tenohira_tools.problems.diagram import random_diagram

MATE_IN_THREE = "3sks3/9/4S4/9/9/8B/9/9/9 b S 1"


def solve(sfen, nodes=100_000, solver=None, **options):
    solver = solver or MateSolver()
    solver.start(Position(sfen), nodes, **options)
    while solver.step():
        pass
    return solver


def checked_line(sfen, solver):
    """The solver's line, once cshogi has seen that it is all checks and ends in mate."""
    board = cshogi.Board(sfen)
    line = [format_move(move) for move in solver.line()]
    for ply, move in enumerate(line):
        assert move in map(cshogi.move_to_usi, board.legal_moves), sfen
        board.push_usi(move)
        assert ply % 2 or board.is_check(), sfen
    assert len(line) % 2 and not list(board.legal_moves), sfen
    return line


def test_the_outside_mates_within_100000_nodes(shared_data):
    solver = MateSolver()
    asked, solved = Counter(), Counter()
    for row in (shared_data / "mates.tsv").read_text().splitlines()[1:]:
        sfen, plies = row.split("\t")[0], int(row.split("\t")[1])
        asked[plies] += 1
        assert solve(sfen, solver=solver).result != NO_MATE
        if solver.result == MATE:
            solved[plies] += 1
            line = checked_line(sfen, solver)
            if solver.shortest and len(line) != plies:  # the file misses one shorter mate
                assert len(line) < plies and Exhaustive(sfen).takes(len(line)), sfen
    assert all(solved[plies] >= asked[plies] * (1 if plies <= 7 else 0.9) for plies in asked)
    assert asked.total() == 210


def small_positions(count):
    chance = random.Random(3)
    while count:
        diagram = random_diagram(chance)
        try:
            if diagram.fits():
                yield Position(diagram.sfen()).sfen()
                count -= 1
        except PositionError:
            pass


@pytest.mark.parametrize("table_bytes", [256, 24_000])
def test_it_agrees_with_exhaustive_search_however_small_its_table(table_bytes):
    solver = MateSolver([bytearray(), bytearray(16_000), bytearray(table_bytes)])
    found = 0
    for sfen in [*small_positions(220), *bench_positions()]:
        solve(sfen, solver=solver, max_plies=3)
        search = Exhaustive(sfen)
        assert (solver.result == MATE) == search.has_mate(3), sfen
        if solver.result == MATE:
            found += 1
            assert solver.shortest and search.takes(len(checked_line(sfen, solver)))
    assert found >= 15


def test_no_verdict_on_game_positions_is_contradicted_by_cshogi():
    solver = MateSolver()
    results = Counter()
    for sfen in bench_positions():
        results[solve(sfen, 10_000, solver).result] += 1
        if solver.result == MATE:
            checked_line(sfen, solver)
        elif solver.result == NO_MATE and not Position(sfen).in_check():
            assert not cshogi.Board(sfen).mate_move(7), sfen
    assert results[MATE] and results[NO_MATE] > 50


@pytest.mark.parametrize(
    "sfen",
    [
        START_SFEN,
        "7nk/9/7G1/9/9/9/9/9/9 b P 1",  # only a pawn drop would mate
        "9/9/9/9/9/9/9/9/4K4 b 2R 1",  # no king to mate
        "8k/9/9/9/9/9/9/9/K8 b N 1",
    ],
)
def test_no_mate(sfen):
    assert solve(sfen).result == NO_MATE


def test_a_limit_is_no_proof():
    assert solve(MATE_IN_THREE, max_plies=1).result == UNKNOWN
    spent = solve(MATE_IN_THREE, nodes=3)
    assert (spent.result, spent.nodes, spent.line()) == (UNKNOWN, 3, [])


def test_full_hands_stay_inside_the_buffers():
    checked = MateSolver(kernel=load_backend("python"))
    sfen = "9/9/9/9/4k4/9/9/9/9 b 2R2B2G2S2N2L9P2g2s2n2l9p 1"
    assert solve(sfen, 400, checked).nodes == solve(sfen, 400).nodes == 400


def test_a_slice_on_the_pico_is_under_20_ms():
    kernel = ShippedKernel()
    solver = MateSolver(kernel=kernel)
    solver.start(Position("9/9/9/9/4k4/9/9/9/9 b 2R2B2G2S2N2L9P2g2s2n2l9p 1"), 1500)
    totals = [kernel.cycles]
    while solver.step():
        totals.append(kernel.cycles)
    assert 0 < max(after - before for before, after in zip(totals, totals[1:])) < CLOCK_HZ * 0.02
