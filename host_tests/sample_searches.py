"""Searches on which every back end must agree with the PC's machine code."""

from tenohira.games.shogi.engine.levels import CLASSIC, TOP_LEVEL
from tenohira.games.shogi.sfen import START_SFEN, parse_move
from tenohira_tools.bench.positions import bench_positions
from tenohira_tools.board_scripts.thinker import Thinker
from tenohira_tools.kernel.backends import load_backend

MATSURI = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1"
MOST_MOVES = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1"
REPEATING = [parse_move(move) for move in ["5i5h", "5a5b", "5h5i", "5b5a"] * 2]
# start, moves, level, nodes
SHORT_SEARCHES = [
    (START_SFEN, REPEATING, TOP_LEVEL, 800),
    (MATSURI, [], TOP_LEVEL, 1500),
    (MOST_MOVES, [], TOP_LEVEL, 300),
    (MATSURI, [], 3, 300),
    (START_SFEN, [], CLASSIC, 400),
]
LONG_SEARCHES = [(sfen, [], TOP_LEVEL, 4000) for sfen in bench_positions()[5::20]]
MATE_IN_THREE = "3sks3/9/4S4/9/9/8B/9/9/9 b S 1"


def reports(thinker, searches, finish=lambda thinker: thinker.finish()):
    """One table serves all the searches, so what each leaves in it is compared too."""
    found = []
    for start, moves, level, nodes in searches:
        thinker.search(start, moves, level, nodes, 0, 7)
        finish(thinker)
        found.append(thinker.report())
    thinker.seek_mate(MATE_IN_THREE, 600)
    thinker.finish()
    return [*found, thinker.report()]


def on_native(searches):
    found = reports(Thinker(kernel=load_backend("native")), searches)
    assert found[0]["nodes"] == 800 and all(report["line"] for report in found[:-1])
    return found
