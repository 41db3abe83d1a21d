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

    Moves = tuple[int, ...]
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
_MARK_HEAD = const(8)


class Mark:
    """`better` is a line from the position before the move, `refutation` one from after it."""

    def __init__(
        self, grade: int, why: "Why", better: "Sequence[int]", refutation: "Sequence[int]"
    ) -> None:
        self.grade = grade
        self.why = why
        self.better = tuple(better)
        self.refutation = tuple(refutation)


class Findings:
    """`scores` are sente's, from the start. `marks` has the moves played before each mark.

    The first pass appends the scores. The second goes back from the end, and has `waiting` moves
    left to judge. The marks share one buffer: an object for each would scatter a small heap.
    """

    def __init__(self, start: str, moves: "Sequence[int]") -> None:
        self.plies = self.waiting = len(moves)
        self.scores = array("h")
        self.marks: dict[int, int] = {}  # where each begins in `_packed`
        self._packed = b""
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
        return self._packed[self.marks[ply] + 2]

    def add_mark(
        self, ply: int, grade: int, why: "Why", better: "Moves", refutation: "Moves"
    ) -> None:
        head = (ply & 255, ply >> 8, grade) + why + (len(better), len(refutation))
        start = len(self._packed)
        self._packed += bytes(head) + bytes(array("H", better + refutation))
        self.marks[ply] = start

    def mark(self, ply: int) -> Mark:
        start = self.marks[ply]
        data = self._packed[start : _end_of_mark(self._packed, start)]
        moves = array("H", data[_MARK_HEAD:])
        return Mark(data[2], (data[3], data[4], data[5]), moves[: data[6]], moves[data[6] :])

    def text(self) -> str:
        data = bytearray(struct.pack(_HEAD, len(self.scores), self.waiting, self.spent))
        for score in self.scores:
            data.append(_compress(score))
        return self._label + b2a_base64(bytes(data) + self._packed, newline=False).decode()

    def adopt(self, text: str) -> bool:
        """Go on from a stored text, if it is of this game, sound and further on."""
        if not text.startswith(self._label):
            return False
        try:
            data = a2b_base64(text[len(self._label) :])
        except ValueError:
            return False
        first = struct.calcsize(_HEAD)
        if len(data) < first:
            return False
        count, waiting, spent = struct.unpack_from(_HEAD, data)
        packed, marks, at = data[first + count :], {}, 0
        while at + _MARK_HEAD <= len(packed) and packed[at + 6]:
            marks[packed[at] | packed[at + 1] << 8] = at
            at = _end_of_mark(packed, at)
        is_sketched = count == self.plies + 1 and waiting <= self.plies
        is_whole = first + count + at == len(data)
        if not (is_whole and (is_sketched or count <= waiting == self.plies)):
            return False
        if marks and not waiting <= min(marks) <= max(marks) < self.plies:
            return False
        if count - waiting <= len(self.scores) - self.waiting:
            return False
        self.scores = array("h", map(_expand, data[first : first + count]))
        self.waiting, self.spent, self.marks, self._packed = waiting, spent, marks, packed
        return True


def _end_of_mark(packed: bytes, start: int) -> int:
    return start + _MARK_HEAD + 2 * (packed[start + 6] + packed[start + 7])


def _compress(score: int) -> int:
    """A byte, whose steps grow with the lead: 16 at one pawn, and 50 at ten."""
    size = abs(score)
    root = 127 if size >= DECIDED else min(int((size * 1.6) ** 0.5 + 0.5), 126)
    return 128 + root if score > 0 else 128 - root


def _expand(code: int) -> int:
    root = code - 128
    size = min(root * root * 5 // 8, DECIDED)
    return size if root > 0 else -size
