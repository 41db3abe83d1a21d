"""What the engine makes of one position: its best lines, and whether mate is threatened.

The search alone misses long mates, so the solver looks for the mover's, and checks each line.
"""

from micropython import const

from tenohira.games.shogi.codes import NO_MOVE
from tenohira.games.shogi.engine import backend
from tenohira.games.shogi.engine.mate import MateSolver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator, Sequence

    from tenohira.games.shogi.engine.driver import Engine
    from tenohira.games.shogi.game import Game
    from tenohira.games.shogi.position import Position

    Line = tuple[int, int, list[int]]  # the score and `mate_in` for the mover, and the moves

LINES = const(3)
ROUNDS = (1500, 8000, 40_000)  # the nodes for each line
_DEPTH = const(30)  # asked for, or a forced move would hardly be searched
_SOLVER_NODES = const(12_000)
_STAY = const(-1)  # in place of a move, or of NO_MOVE for a pass


class Insight:
    """`lines` has the best first. `threat` is the mate by checks that would follow a pass."""

    def __init__(self, engine: "Engine", buffers: "Sequence[bytearray]") -> None:
        self._engine = engine
        self._solver = MateSolver(buffers)
        self.lines: list[Line] = []
        self.threat: list[int] = []
        self.percent = 0

    def look(self, game: "Game") -> "Iterator[bool]":
        """Yields after each slice whether there is news. It may be dropped there."""
        self.lines, self.threat, self.percent = [], [], 0
        return self._rounds(game)

    def _rounds(self, game: "Game") -> "Iterator[bool]":
        engine, position = self._engine, game.position
        proved: list[Line] = []
        checked: list[int] = []
        done, total = 0, LINES * sum(ROUNDS)
        for nodes in () if game.outcome() else ROUNDS:
            engine.new_game()  # after the solver, and so that a position always reads the same
            lines: list[Line] = []
            while len(lines) + len([line for line in proved if line[0] > 0]) < LINES:
                engine.start(game, nodes=nodes, depth=_DEPTH)
                engine.limit_root(game, [line[2][0] for line in proved + lines], False)
                while engine.step():
                    self.percent = min(100 * (done + engine.nodes) // total, 99)
                    yield False
                if not engine.best_move:
                    break
                lines.append((engine.score, engine.mate_in, self._legal_part(position)))
                done += nodes
            yield self._publish(proved + lines)
            if nodes == ROUNDS[0]:
                if mate := (yield from self._solve(position, _STAY)):
                    proved.append((backend.MATE - len(mate), len(mate), mate))
                    checked.append(mate[0])
                if not position.in_check():
                    self.threat = yield from self._solve(position, NO_MOVE)
            for _, _, moves in lines:
                if moves[0] not in checked:
                    checked.append(moves[0])
                    if mate := (yield from self._solve(position, moves[0])):
                        plies = len(mate) + 1
                        proved.append((plies - backend.MATE, -plies, moves[:1] + mate))
            settled = [line[2][0] for line in proved]
            yield self._publish(proved + [line for line in lines if line[2][0] not in settled])

    def _publish(self, lines: "list[Line]") -> bool:
        """A later search may see more than an earlier one, so they are sorted. True if new."""
        old, self.lines = self.lines, sorted(lines, key=lambda line: -line[0])[:LINES]
        return self.lines != old

    def _legal_part(self, position: "Position") -> "list[int]":
        played = []
        for move in self._engine.variation():
            if not position.is_legal(move):
                break
            played.append((move, position.push(move)))
        for move, captured in reversed(played):
            position.pop(move, captured)
        return [move for move, _ in played]

    def _solve(self, position: "Position", move: int) -> "Generator[bool, None, list[int]]":
        """The mate after a move, which stands only within a slice: the screen has the position."""
        solver, has_begun, is_busy = self._solver, False, True
        while is_busy:
            yield False
            captured = position.push(move) if move > 0 else 0
            if move == NO_MOVE:
                position.pass_turn()
            if not has_begun:
                solver.start(position, _SOLVER_NODES)
            has_begun, is_busy = True, solver.step()
            if move > 0:
                position.pop(move, captured)
            elif move == NO_MOVE:
                position.pass_turn()
        return solver.line()
