"""The questions that the coach asks of the engine and the mate solver, a slice at a time.

Each is about the position after `ply` moves of the record and then `line`. A score is for the side
whose turn it is at `ply`.
"""

from micropython import const

from tenohira.games.shogi.coaching.chances import DECIDED
from tenohira.games.shogi.engine.mate import MATE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from tenohira.games.shogi.coaching.trail import Trail
    from tenohira.games.shogi.engine.driver import Engine
    from tenohira.games.shogi.engine.mate import MateSolver

    Moves = tuple[int, ...]
    Opinion = tuple[int, Moves]  # a score, and the line that is expected, from `ply`

_LONGEST_MATE = const(41)
_FEWEST_NODES = const(100)
_TRUSTED = const(4)  # of the moves that a search expects


class Probes:
    """The engine and the solver share their buffers. `nodes` counts the work of both."""

    def __init__(
        self,
        trail: "Trail",
        engine: "Engine",
        solver: "MateSolver",
        slices: "Callable[[], int] | None" = None,
    ) -> None:
        """`slices` tells how long a search may go on before it yields."""
        self.trail = trail
        self.engine = engine
        self.solver = solver
        self.nodes = 0
        self._slices = slices
        self._overwritten = False  # whether the solver has had the hash table

    def search(
        self, ply: int, line: "Moves", nodes: int, without: "Moves" = ()
    ) -> "Generator[None, None, Opinion]":
        """The best move but those `without`. If there is no other, the line gains none."""
        engine, game = self.engine, self.trail.go(ply, line)
        if self._overwritten:
            self._overwritten = False
            engine.new_game()
        engine.start(game, nodes=max(nodes, _FEWEST_NODES))
        if without:
            engine.limit_root(game, without, False)
        while engine.step(self._slices() if self._slices else 1):
            yield
        self.nodes += engine.nodes
        expected = tuple(engine.variation()[:_TRUSTED])
        score = max(-DECIDED, min(engine.score, DECIDED)) if expected else -DECIDED
        if engine.declares:
            score = DECIDED
        return -score if len(line) & 1 else score, line + expected

    def mate(
        self, ply: int, line: "Moves", nodes: int, shortest: bool = False, defending: bool = False
    ) -> "Generator[None, None, Moves]":
        """The moves of a mate by checks for the side to move, or against it, or none."""
        solver = self.solver
        position = self.trail.go(ply, line).position
        if defending and not position.in_check():
            return ()
        solver.start(position, max(nodes, _FEWEST_NODES), _LONGEST_MATE, shortest, defending)
        self._overwritten = True
        while solver.step():
            yield
            self.trail.go(ply, line)  # a screen may have looked elsewhere meanwhile
        self.nodes += solver.nodes
        return tuple(solver.line()) if solver.result == MATE else ()

    def weigh(
        self, ply: int, line: "Moves", nodes: int, mate_nodes: int
    ) -> "Generator[None, None, Opinion]":
        """As a search, once the solver has looked for a mate by either side."""
        for defending in (False, True):
            if mate := (yield from self.mate(ply, line, mate_nodes, False, defending)):
                return DECIDED if defending == len(line) & 1 else -DECIDED, line + mate
        return (yield from self.search(ply, line, nodes))
