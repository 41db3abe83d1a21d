"""Runs the board's own analyser on a record."""

from collections.abc import Iterator

from tenohira.games.shogi.coaching.analyser import PICO_NODES, Analyser
from tenohira.games.shogi.coaching.findings import Findings
from tenohira.games.shogi.coaching.probes import Probes
from tenohira.games.shogi.coaching.trail import Trail
from tenohira.games.shogi.engine.book import book_moves
from tenohira.games.shogi.engine.driver import PICO_BUFFER_SIZES, Engine
from tenohira.games.shogi.engine.mate import MateSolver
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.records.record import Record


def analyse(record: Record, nodes: int = PICO_NODES) -> tuple[Findings, Iterator[object]]:
    """Findings of the main line, and the `steps_of` it that fill them in as they are taken."""
    game = Game(record.start, points_rule=record.points_rule)
    buffers = [bytearray(size) for size in PICO_BUFFER_SIZES]
    probes = Probes(Trail(game, record.main.moves), Engine(buffers), MateSolver(buffers))
    findings = Findings(game.start, record.main.moves)
    return findings, filter(None, Analyser(probes, findings, book_moves, nodes).work())


def steps_of(record: Record) -> int:
    """Each position is sketched, and each move judged."""
    return 2 * len(record.main.moves) + 1
