"""Mate problems: judging a try at one. The shipped ones can be loaded through here too."""

from micropython import const

from tenohira.games.shogi.codes import NO_MOVE, is_drop, origin_of, target_of
from tenohira.games.shogi.engine.mate import MATE
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.sfen import ShogiError, parse_sfen
from tenohira.games.shogi.studying.futility import SPARE_PLIES, LineSearch, interposes
from tenohira.games.shogi.studying.problem_file import HEADER as HEADER
from tenohira.games.shogi.studying.problem_file import LENGTHS as LENGTHS
from tenohira.games.shogi.studying.problem_file import PROBLEMS_FILE as PROBLEMS_FILE
from tenohira.games.shogi.studying.problem_file import Problem as Problem
from tenohira.games.shogi.studying.problem_file import count as count
from tenohira.games.shogi.studying.problem_file import load as load
from tenohira.games.shogi.studying.problem_file import set_up as set_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tenohira.games.shogi.engine.mate import MateSolver

LAYOUT = ">16s4s7H"  # of a record in version 1 of the file

SOLVING = const(0)
JUDGING = const(1)
SOLVED = const(2)
FAILED = const(3)

_JUDGING_NODES = const(40000)
_FUTILITY_NODES = const(6000)
_PLAINER_NODES = const(1000)


class Attempt:
    """One try at a problem. Any check that still forces mate is right, and is answered.

    After play(), call step() while it returns True; the position is in use until then. A wrong
    move sets `state` to FAILED and `fault` to "not-check" or "escapes", and a reply that escapes
    is played if one is known. `position` is one to reuse in place of a new one.
    """

    judging_nodes = _JUDGING_NODES
    state: int

    def __init__(
        self, problem: Problem, solver: "MateSolver", position: Position | None = None
    ) -> None:
        self.position = position or Position()
        self.moves: list[int] = []
        self._problem = problem
        self._solver = solver
        self._lines = [problem.line]  # the rest of the mate, before each of the attacker's moves
        self._rewind(0)

    def hint(self) -> int:
        return self._lines[-1][0] if self.state == SOLVING else NO_MOVE

    def play(self, move: int) -> None:
        position = self.position
        if self.state != SOLVING or not position.is_legal(move):
            raise ShogiError("that move cannot be played now")
        line = self._lines[-1]
        self._push(move)
        if not position.in_check():
            self.state, self.fault = FAILED, "not-check"
        elif not position.has_legal_move():
            self.state = SOLVED
        elif move == line[0] and not self._may_be_futile(line[1:]):
            self._defend(line[1:])
        else:
            self.state = JUDGING
            self._judging = self._judge(line[1:] if move == line[0] else [], len(line) - 1)

    def step(self) -> bool:
        """One slice of the judging. Returns whether there is more to do."""
        if self.state == JUDGING:
            for _ in self._judging:
                break
        return self.state == JUDGING

    def undo(self) -> None:
        """Take back the attacker's last move, and its answer."""
        self._solver.stop()
        self._rewind(max(len(self.moves) - 1, 0) // 2)

    def _rewind(self, turns: int) -> None:
        del self.moves[2 * turns :]
        del self._lines[turns + 1 :]
        self.position.load(*parse_sfen(self._problem.sfen)[:3])
        for move in self.moves:
            self.position.push(move)
        self.state, self.fault = SOLVING, ""

    def _may_be_futile(self, line: "list[int]") -> bool:
        """Of a line's first move. The problem's own solution has been seen to."""
        if not (line and self._problem.composed) or self.moves + line == self._problem.line:
            return False
        return interposes(self.position, line[0])

    def _judge(self, line: "list[int]", plies: int) -> "Iterator[None]":
        """`line` is a mate by the strict rule, if one is known. The solution takes `plies`."""
        position, solver = self.position, self._solver
        if self._problem.composed:
            search = LineSearch(position, solver, 0, _FUTILITY_NODES)
            while search.step():
                yield
            if search.line is not None:
                self.state = SOLVED
                return
        if not line:
            solver.start(position, self.judging_nodes, plies + SPARE_PLIES, defending=True)
            while solver.step():
                yield
            if solver.result != MATE:
                escape = solver.escape
                for plainer in self._plainer_than(escape):
                    captured = position.push(plainer)
                    solver.start(position, _PLAINER_NODES, plies + SPARE_PLIES - 1, False)
                    while solver.step():
                        yield
                    position.pop(plainer, captured)
                    if solver.result != MATE and solver.nodes < _PLAINER_NODES:
                        escape = plainer
                        break
                self.state, self.fault = FAILED, "escapes"
                if escape:
                    self._push(escape)
                return
            line = solver.line()
        if self._may_be_futile(line):
            search = LineSearch(position, solver, len(line), _FUTILITY_NODES)
            while search.step():
                yield
            line = search.line or line
        self._defend(line)

    def _plainer_than(self, escape: int) -> "list[int]":
        """A piece thrown in far from the king explains nothing: moves, then nearer drops."""
        if not (escape and is_drop(escape)):
            return []
        king = self.position.king(self.position.side)
        ranked = [
            (is_drop(move) * abs(target_of(move) - king), move)
            for move in self.position.legal_moves()
            if not is_drop(move) or origin_of(move) == origin_of(escape)
        ]
        return [move for far, move in sorted(ranked) if far < abs(target_of(escape) - king)]

    def _push(self, move: int) -> None:
        self.moves.append(move)
        self.position.push(move)

    def _defend(self, line: "list[int]") -> None:
        self.state = SOLVING if line else SOLVED
        if line:
            self._push(line[0])
            self._lines.append(line[1:])
