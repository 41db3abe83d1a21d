"""The castles and strategies of the library's games, worked out once and kept in a file.

After its first line, the file has a row for each game: its first checksum, and a byte for each
name of each side. It is only a cache. One that is damaged, stale or missing is made again.
"""

from array import array
from binascii import a2b_base64, crc32

from micropython import const

from tenohira.files import write_atomically
from tenohira.games.shogi.records.save_rows import read_rows
from tenohira.games.shogi.records.shelf import RESERVED_BYTES, free_bytes
from tenohira.games.shogi.sfen import START_SFEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.records.shelf import Span
    from tenohira.games.shogi.studying.names import Namer

INDEX_FILE = "data/shogi-shapes.txt"
VERSION = const(1)
_MOST_BYTES = const(12_200)  # three blocks of flash
_FIRST_LETTER = const(48)
_MOST_STALE = const(100)  # rows of deleted games


class ShapeIndex:
    """It lies in a lent buffer. `games` is the number in the library."""

    def __init__(self, namer: "Namer", buffer: bytearray, games: int) -> None:
        self._namer, self._buffer = namer, buffer
        self._view = memoryview(buffer)[:_MOST_BYTES]
        try:
            with open(INDEX_FILE, "rb") as file:
                head = file.readline(60)
                self._end = file.readinto(self._view)
            is_sound = head == self._head()
        except OSError:
            is_sound = False
        if not is_sound or buffer.count(b"\n", 0, self._end) > games + _MOST_STALE:
            self._end = 0
        self._saved = self._end

    def _head(self) -> bytes:
        crc = crc32(self._view[: self._end])
        return (
            "tenohira shogi-shapes %d %08x %06x\n" % (VERSION, crc, self._namer.stamp)
        ).encode()

    def number(self, id: bytes) -> int:
        return [label[0] for label in self._namer.labels()].index(id.decode())

    def of(self, crc: bytes, span: "Span") -> "list[int]":
        """For each name reached, twice its number plus the side. Empty if the game is damaged."""
        key, buffer = b"\n" + crc, self._buffer
        at = buffer.find(key, 0, self._end)
        if at >= 0:
            end = buffer.find(b"\n", at + 1, self._end)
            letters = buffer[at + len(key) : end if end > 0 else self._end]
            return [letter - _FIRST_LETTER for letter in letters]
        try:
            numbers = [2 * number + side for _, side, number in self._namer.find(*_opening(span))]
        except (ValueError, IndexError):
            return []
        row = key + bytes([_FIRST_LETTER + number for number in numbers])
        if self._end + len(row) <= len(self._view):
            self._view[self._end : self._end + len(row)] = row
            self._end += len(row)
        return numbers

    def save(self) -> None:
        if self._end != self._saved and free_bytes("data") > RESERVED_BYTES + _MOST_BYTES:
            try:
                write_atomically(INDEX_FILE, (self._head(), self._view[: self._end]))  # type: ignore[arg-type]
                self._saved = self._end
            except OSError:
                pass


def _opening(span: "Span") -> "tuple[str, array[int]]":
    """A record's start and its first row of moves, which is more than a name can need."""
    start, moves = "", b""
    with open(span[0], "rb") as file:
        for row, _ in read_rows(file, span[1], span[1] + span[2]):
            start = start or row[len("start ") :].decode()
            if row.startswith(b"moves64 "):
                moves = a2b_base64(row[len("moves64 ") :])
            if moves or row.startswith(b"variation "):
                break
    return START_SFEN if start == "startpos" else start, array("H", moves)
