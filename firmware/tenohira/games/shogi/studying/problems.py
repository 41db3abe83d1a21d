"""Mate problems: reading the shipped ones from flash, and judging a try at one.

After HEADER the file holds a count for each of LENGTHS, a byte each, and then the problems in
that order. A problem is eight pairs of square and piece, four kinds in the attacker's hand and
seven moves (high byte first), each part padded with zeros. The defender holds all other pieces.
"""

import struct

from micropython import const

from tenohira.files import beside
from tenohira.games.shogi.codes import KIND, NO_MOVE, SENTE
from tenohira.games.shogi.engine.mate import MATE
from tenohira.games.shogi.position import PIECES_IN_A_SET, Position
from tenohira.games.shogi.sfen import ShogiError, format_sfen, parse_sfen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.engine.mate import MateSolver

PROBLEMS_FILE = beside(__file__, "problems.bin")
HEADER = b"tenohira problems 1\n"
LAYOUT = ">16s4s7H"
LENGTHS = (1, 3, 5, 7)

SOLVING = const(0)
JUDGING = const(1)
SOLVED = const(2)
FAILED = const(3)

_EMPTY_BOARD = parse_sfen("9/9/9/9/9/9/9/9/9 b -")[0]
_JUDGING_NODES = const(40000)
# A mate may take this much longer than the solution and still be one. It leaves room for a
# distant check, against which the defender can only throw pieces in the way.
_SPARE_PLIES = const(14)


class Problem:
    """The attacker is to move in `sfen`. `line` is the solution against the longest defence."""

    def __init__(self, sfen: str, line: "list[int]") -> None:
        self.sfen = sfen
        self.line = line
        self.plies = len(line)


def set_up(pieces: bytes, hand: bytes) -> "tuple[bytearray, bytearray, int]":
    """Board, hands and side, from pairs of square and piece and the kinds that sente holds."""
    board, hands = bytearray(_EMPTY_BOARD), bytearray(16)
    hands[9:] = PIECES_IN_A_SET[1:]
    for index in range(0, len(pieces), 2):
        if piece := pieces[index + 1]:
            board[pieces[index]] = piece
            hands[8 + (piece & KIND)] -= piece & KIND != 0
    for kind in hand:
        if kind:
            hands[kind] += 1
            hands[8 + kind] -= 1
    return board, hands, SENTE


def _read(path: str, offset: int, size: int) -> bytes:
    with open(path, "rb") as file:
        known = file.read(len(HEADER)) == HEADER
        file.seek(len(HEADER) + offset)
        data = file.read(size)
    if not known or len(data) != size:
        raise ShogiError("the file of mate problems is damaged or of another version")
    return data


def count(plies: int, path: str = PROBLEMS_FILE) -> int:
    return _read(path, LENGTHS.index(plies), 1)[0]


def load(plies: int, index: int, path: str = PROBLEMS_FILE) -> Problem:
    """The problems of one length are numbered from 0, the easier first."""
    counts = _read(path, 0, len(LENGTHS))
    group = LENGTHS.index(plies)
    if not 0 <= index < counts[group]:
        raise IndexError("no such problem")
    size = struct.calcsize(LAYOUT)
    offset = len(LENGTHS) + (sum(counts[:group]) + index) * size
    fields = struct.unpack(LAYOUT, _read(path, offset, size))
    return Problem(format_sfen(*set_up(fields[0], fields[1])), list(fields[2 : 2 + plies]))


class Attempt:
    """One try at a problem. Any check that still forces mate is right, and is answered.

    After play(), call step() while it returns True. A wrong move sets `state` to FAILED and
    `fault` to "not-check" or "escapes", and a reply that escapes is played if one is known.
    `position` is one to reuse in place of a new one.
    """

    def __init__(
        self, problem: Problem, solver: "MateSolver", position: Position | None = None
    ) -> None:
        self.position = position or Position()
        self.position.load(*parse_sfen(problem.sfen)[:3])
        self.moves: list[int] = []
        self.state = SOLVING
        self.fault = ""
        self._solver = solver
        self._captures: list[int] = []
        self._lines = [problem.line]  # the rest of the mate, before each of the attacker's moves

    def hint(self) -> int:
        return self._lines[-1][0] if self.state == SOLVING else NO_MOVE

    def play(self, move: int) -> None:
        if self.state != SOLVING or not self.position.is_legal(move):
            raise ShogiError("that move cannot be played now")
        line = self._lines[-1]
        self._push(move)
        if not self.position.in_check():
            self.state, self.fault = FAILED, "not-check"
        elif not self.position.has_legal_move():
            self.state = SOLVED
        elif move == line[0]:
            self._defend(line[1:])
        else:
            self.state = JUDGING
            limit = len(line) - 1 + _SPARE_PLIES
            self._solver.start(self.position, _JUDGING_NODES, limit, defending=True)

    def step(self) -> bool:
        """One slice of the judging. Returns whether there is more to do."""
        solver = self._solver
        if self.state == JUDGING and not solver.step():
            if solver.result == MATE:
                self._defend(solver.line())
            else:
                self.state, self.fault = FAILED, "escapes"
                if solver.escape:
                    self._push(solver.escape)
        return self.state == JUDGING

    def undo(self) -> None:
        """Take back the attacker's last move, and its answer."""
        self._solver.stop()
        turn = max(len(self.moves) - 1, 0) // 2
        while len(self.moves) > 2 * turn:
            self.position.pop(self.moves.pop(), self._captures.pop())
        del self._lines[turn + 1 :]
        self.state, self.fault = SOLVING, ""

    def _push(self, move: int) -> None:
        self.moves.append(move)
        self._captures.append(self.position.push(move))

    def _defend(self, line: "list[int]") -> None:
        self._push(line[0])
        self._lines.append(line[1:])
        self.state = SOLVING
