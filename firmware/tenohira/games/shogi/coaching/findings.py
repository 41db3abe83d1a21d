"""What analysis has found in a game so far, and the short text in which that is stored.

docs/coach.md has the format.
"""

import struct
from array import array
from binascii import a2b_base64, b2a_base64, crc32

from micropython import const

from tenohira.games.shogi.coaching.chances import DECIDED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Why = tuple[int, int, int]  # a reason and its two details

VERSION = const(1)
KEY = "analysis"  # in a record's settings
FILE = "shogi-analysis"  # the checkpoint: the latest analysis, of whichever game

INACCURACY = const(0)
MISTAKE = const(1)
BLUNDER = const(2)

UNEXPLAINED = const(0)
# With the mate's plies, or 0 if a shorter one may exist.
MISSES_MATE = const(1)
ALLOWS_MATE = const(2)
# With the piece that is taken, and the one that is given for it, or 0.
LOSES = const(3)
MISSES_WINNING = const(4)
MISSES_RETAKING = const(5)

_HEAD = "<HHI"  # the scores' number, `waiting`, `spent`
_MARK_HEAD = const(6)


class Mark:
    """`better` is a line from the position before the move, `refutation` one from after it."""

    def __init__(
        self, grade: int, why: "Why", better: "Sequence[int]", refutation: "Sequence[int]"
    ) -> None:
        self.grade = grade
        self.why = why
        self.better = tuple(better)
        self.refutation = tuple(refutation)

    def packed(self) -> bytes:
        head = (self.grade,) + self.why + (len(self.better), len(self.refutation))
        return bytes(head) + bytes(array("H", self.better + self.refutation))


class Findings:
    """`scores` are sente's, from the start. `marks` are packed, by the moves played before each.

    The first pass appends the scores. The second goes back from the end, and has `waiting` moves
    left to judge.
    """

    def __init__(self, start: str, moves: "Sequence[int]") -> None:
        self.plies = self.waiting = len(moves)
        self.scores = array("h")
        self.marks: dict[int, bytes] = {}
        self.spent = 0  # nodes
        checksum = crc32(array("H", moves), crc32(start.encode()))
        self._label = "%d %08x " % (VERSION, checksum)

    def finished(self) -> bool:
        return len(self.scores) > self.plies and not self.waiting

    def set_score(self, ply: int, score: int) -> None:
        """It is rounded as it will be stored, so that nothing changes with a restart."""
        if ply == len(self.scores):
            self.scores.append(0)
        self.scores[ply] = _expand(_compress(score))

    def grade(self, ply: int) -> int:
        return self.marks[ply][0]

    def mark(self, ply: int) -> Mark:
        data = self.marks[ply]
        moves = array("H", data[_MARK_HEAD:])
        return Mark(data[0], (data[1], data[2], data[3]), moves[: data[4]], moves[data[4] :])

    def text(self) -> str:
        data = bytearray(struct.pack(_HEAD, len(self.scores), self.waiting, self.spent))
        for score in self.scores:
            data.append(_compress(score))
        for ply in sorted(self.marks):
            data += struct.pack("<H", ply) + self.marks[ply]
        return self._label + b2a_base64(bytes(data)).decode().strip()

    def adopt(self, text: str) -> bool:
        """Go on from a stored text, if it is of this game, sound and further on."""
        if not text.startswith(self._label):
            return False
        try:
            data = a2b_base64(text[len(self._label) :])
        except ValueError:
            return False
        first = at = struct.calcsize(_HEAD)
        if len(data) < first:
            return False
        count, waiting, spent = struct.unpack_from(_HEAD, data)
        at += count
        marks = {}
        while at + 2 + _MARK_HEAD <= len(data) and data[at + 6]:
            end = at + 2 + _MARK_HEAD + 2 * (data[at + 6] + data[at + 7])
            marks[data[at] | data[at + 1] << 8] = data[at + 2 : end]
            at = end
        is_sketched = count == self.plies + 1 and waiting <= self.plies
        if at != len(data) or not (is_sketched or count <= waiting == self.plies):
            return False
        if marks and not waiting <= min(marks) <= max(marks) < self.plies:
            return False
        if count - waiting <= len(self.scores) - self.waiting:
            return False
        self.scores = array("h", map(_expand, data[first : first + count]))
        self.waiting, self.spent, self.marks = waiting, spent, marks
        return True


def _compress(score: int) -> int:
    """A byte, whose steps grow with the lead: 16 at one pawn, and 50 at ten."""
    size = abs(score)
    root = 127 if size >= DECIDED else min(int((size * 1.6) ** 0.5 + 0.5), 126)
    return 128 + root if score > 0 else 128 - root


def _expand(code: int) -> int:
    root = code - 128
    size = min(root * root * 5 // 8, DECIDED)
    return size if root > 0 else -size
