"""The lessons, read a step at a time from lessons.bin, and which of their tasks are done.

The file is "TL", a version, and records. A record is a length of two bytes and then *parts*, each
led by its own length: one byte, or two with the top bit set. The records are the alphabets; the
lessons' entries; and for each lesson its word after a wrong try, and its steps.

A text is two parts, English and Japanese. A byte below 128 is ASCII. The others count through that
language's alphabet, and from FIRST_PAIR up take a second byte. Its entries are three bytes of
UTF-8, padded with zeros: a character, or a common run of letters.
"""

import struct

from micropython import const

from tenohira.files import beside
from tenohira.games.shogi import codes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from tenohira.games.shogi.position import Position
    from tenohira.ui.host import Saves

LESSONS_FILE = beside(__file__, "lessons.bin")
VERSION = const(1)
FIRST_PAIR = const(240)
_PROGRESS_FILE = "shogi-lessons"
_PROGRESS_VERSION = const(1)
_ANSWER = const(5)  # bytes: the move, the reply, and the next turn


def _split(data: bytes) -> "list[bytes]":
    parts, at = [], 0
    while at < len(data):
        size, at = data[at], at + 1
        if size > 127:
            size, at = (size - 128 << 8) + data[at], at + 1
        parts.append(data[at : at + size])
        at += size
    return parts


def _record(file: "BinaryIO", skipped: int = 0) -> "list[bytes]":
    for _ in range(skipped):
        file.seek(int.from_bytes(file.read(2), "big"), 1)
    return _split(file.read(int.from_bytes(file.read(2), "big")))


class Course:
    """`language` is 0 for English and 1 for Japanese."""

    def __init__(self, language: int) -> None:
        self._language = language
        with open(LESSONS_FILE, "rb") as file:
            if file.read(3) != b"TL" + bytes((VERSION,)):
                raise ValueError("lessons.bin is of another version")
            self._alphabet = _record(file)[language]
            self._entries = _record(file)
            self._body = file.tell()
        self.count = len(self._entries)

    def keep_only(self, lesson: int) -> None:
        """Frees the other entries' memory. That lesson is then number 0."""
        self._entries, self.count = [self._entries[lesson]], 1

    def outline(self, lesson: int) -> "tuple[str, bytes]":
        """A lesson's id, and for each of its steps 1 for a task or 0 for a page."""
        id, tasks = _split(self._entries[lesson])[:2]
        return id.decode(), tasks

    def title(self, lesson: int) -> str:
        return self._spell(_split(self._entries[lesson])[3 + self._language])

    def step(self, lesson: int, index: int) -> "Step":
        with open(LESSONS_FILE, "rb") as file:
            file.seek(self._body + int.from_bytes(_split(self._entries[lesson])[2], "big"))
            usual = _record(file)[self._language]
            parts = _record(file, index)
        texts = [parts[at] for at in range(4 + self._language, len(parts), 2)]
        texts[2] = texts[2] or usual
        return Step(parts, [self._spell(text) for text in texts])

    def _spell(self, data: bytes) -> str:
        text, first = bytearray(), 0
        for byte in data:
            if first:
                at, first = 3 * ((first - FIRST_PAIR << 8) + byte + FIRST_PAIR - 128), 0
            elif byte >= FIRST_PAIR:
                first = byte
                continue
            elif byte < 128:
                text.append(byte)
                continue
            else:
                at = 3 * (byte - 128)
            text.extend(self._alphabet[at : at + 3])
        return bytes(text).replace(b"\0", b"").decode()


class Step:
    """A page to read, or a task. The PC has worked out every right move, so no engine is needed.

    A *turn* numbers one of the task's positions with the learner to move; 0 is the first.
    """

    def __init__(self, parts: "list[bytes]", texts: "list[str]") -> None:
        self._pieces = parts[0]  # pairs of a square and its piece, or a hand's place and a count
        self._side, self.shown = parts[1][:2]
        self.stars = parts[1][2:]
        self._turns = _split(parts[2])
        self.is_task = bool(self._turns)
        self.text, self.right, self._wrong = texts[:3]
        self._slips = dict(zip(struct.unpack(">%dH" % (len(texts) - 3), parts[3]), texts[3:]))

    def set_up(self, position: "Position") -> None:
        board = bytearray([piece * (piece == codes.WALL) for piece in position.board])
        hands, pieces = bytearray(16), self._pieces
        for at in range(0, len(pieces), 2):
            (hands if pieces[at] < 16 else board)[pieces[at]] = pieces[at + 1]
        position.load(board, hands, self._side)

    def answer(self, turn: int, move: int) -> "tuple[int, int] | None":
        """For a right move: the reply or NO_MOVE, and the next turn, or 0 if the task is done."""
        for at in range(0, len(self._turns[turn]), _ANSWER):
            right, reply, following = struct.unpack_from(">HHB", self._turns[turn], at)
            if right == move:
                return reply, following
        return None

    def hint(self, turn: int) -> int:
        return int.from_bytes(self._turns[turn][:2], "big")

    def slip(self, turn: int, move: int) -> str:
        """What the teacher says of just this first move, or of any later one, if anything."""
        return self._slips.get(codes.NO_MOVE if turn else move, "")

    def advice(self) -> str:
        return self._wrong


class Progress:
    """As text, a row for each lesson that has been begun: its id, and 0 or 1 for each task."""

    def __init__(self, text: str = "") -> None:
        self._done: dict[str, str] = {}
        for row in text.splitlines():
            id, self._done[id] = row.split(" ")

    def text(self) -> str:
        return "".join(["%s %s\n" % (id, self._done[id]) for id in sorted(self._done)])

    def flags(self, id: str, tasks: int) -> str:
        return (self._done.get(id, "") + "0" * tasks)[:tasks]

    def mark_done(self, id: str, task: int) -> None:
        self._done[id] = self.flags(id, task) + "1" + self._done.get(id, "")[task + 1 :]


def load_progress(storage: "Saves") -> Progress:
    return storage.read(_PROGRESS_FILE, _PROGRESS_VERSION, Progress) or Progress()


def record_task(storage: "Saves", id: str, task: int) -> None:
    progress = load_progress(storage)
    progress.mark_done(id, task)
    storage.save(_PROGRESS_FILE, _PROGRESS_VERSION, progress.text())
