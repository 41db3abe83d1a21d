"""One file of the library: a sealed row of totals, a catalogue, and the records that it lists.

With a game in memory, a Pico's heap may not have 2 KB in one piece. So nothing here holds more
than a row or a small chunk, and a shelf is rewritten from spans of the old file.
"""

import os
from binascii import crc32

from micropython import const

from tenohira.files import DamagedError, seal, unseal, write_atomically
from tenohira.games.shogi.records.save_format import escape, format_ending
from tenohira.games.shogi.records.save_rows import CHUNK_BYTES, parse_ending, read_rows, unescape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from tenohira.games.shogi.records.record import Record

    Span = tuple[str, int, int]  # a path, an offset and a length
    Pieces = tuple[Span | bytes, ...]

VERSION = const(2)  # of a shelf and the records on it
FAVOURITE = "*"
# littlefs spends whole blocks on a file. These fill four, and take a moment to write anew.
SHELF_BYTES = const(16300)
MAX_RECORD_BYTES = const(262144)
MAX_VARIATIONS = const(500)
# Left free for the saved games, and for the copy of a shelf that deleting a game needs.
RESERVED_BYTES = const(40960)
NAME_CHARACTERS = const(14)  # as much as a list shows; the record has the whole name
_START_BYTES = const(96)  # more than the row of any handicap takes
_HEAD_BYTES = const(96)  # more than the seal and the totals take


def catalogue_row(game_id: int, record: "Record", text: bytes) -> bytes:
    ending = record.main.ending
    row = "%d\t%d\t%08x\t%d\t%s\t%s\t%s\t%s\n" % (
        game_id,
        len(text),
        crc32(text),
        len(record.main.moves),
        format_ending(ending) if ending else "",
        escape(record.date[:10]),
        escape(record.sente[:NAME_CHARACTERS]),
        escape(record.gote[:NAME_CHARACTERS]),
    )
    return row.encode()


def free_bytes(folder: str) -> int:
    if not hasattr(os, "statvfs"):  # a PC with Windows
        return 1 << 29
    status = os.statvfs(folder)
    return status[1] * status[4]


def chunks(*pieces: "Span | bytes") -> "Iterator[bytes]":
    for piece in pieces:
        if isinstance(piece, bytes):
            yield piece
        elif piece[2]:
            path, offset, length = piece
            with open(path, "rb") as file:
                file.seek(offset)
                for done in range(0, length, CHUNK_BYTES):
                    yield file.read(min(length - done, CHUNK_BYTES))


def checksum(*pieces: "Span | bytes") -> str:
    crc = 0
    for chunk in chunks(*pieces):
        crc = crc32(chunk, crc)
    return "%08x" % crc


def length_of(pieces: "Pieces") -> int:
    return sum([len(piece) if isinstance(piece, bytes) else piece[2] for piece in pieces])


def spliced(whole: "Span", offset: int, length: int, *new: "Span | bytes") -> "Pieces":
    path, start, total = whole
    after = offset + length
    return ((path, start, offset - start),) + new + ((path, after, start + total - after),)


def catalogue_rows(catalogue: "Span") -> "Iterator[tuple[bytes, int, int]]":
    """Each row, its offset, and its record's. Only reading them all closes the file."""
    path, start, length = catalogue
    offset = start + length
    with open(path, "rb") as file:
        for row, at in read_rows(file, start, offset):
            yield row, at, offset
            offset += _record_length(row)


class Entry:
    """A game's row in the catalogue, with shortened names, and the span of its record.

    `first_crc` is the checksum that the record had before it was amended, if it ever was.
    """

    def __init__(self, row: bytes, path: str, offset: int) -> None:
        fields = row.decode().split("\t")
        game_id, length, self.crc, plies, ending, self.date, sente, gote = fields[:8]
        marks = "".join(fields[8:])
        self.favourite = FAVOURITE in marks
        self.first_crc = marks.strip(FAVOURITE) or self.crc
        self.id, self.length, self.plies = int(game_id), int(length), int(plies)
        self.sente, self.gote = unescape(sente), unescape(gote)
        self.span = path, offset, self.length
        self.ending = parse_ending(ending) if ending else None

    def is_sound(self) -> bool:
        return checksum(self.span) == self.crc

    def start(self) -> str:
        """As the record's first row has it: an SFEN, or startpos. Empty if that is damaged."""
        return starts_of((self,))[0]


def starts_of(entries: "Sequence[Entry]") -> list[str]:
    """Each one's `start`. A file is opened once for a run of them, since that is slow."""
    starts: list[str] = []
    while len(starts) < len(entries):
        path = entries[len(starts)].span[0]
        with open(path, "rb") as file:
            for entry in entries[len(starts) :]:
                if entry.span[0] != path:
                    break
                file.seek(entry.span[1])
                row = file.read(min(entry.length, _START_BYTES)).split(b"\n")[0]
                starts.append(row[6:].decode() if row and max(row) < 128 else "")
    return starts


class Shelf:
    """Holds the games with ids from `number` up to, but not including, `end`."""

    def __init__(self, folder: str, number: int) -> None:
        self.folder = folder
        self.number = self.end = number
        self.count = self.size = 0

    def path(self) -> str:
        return "%s/%06d.txt" % (self.folder, self.number)

    def read(self, path: str = "") -> "tuple[Span, Span]":
        """The spans of the catalogue and of all the records, or DamagedError or NewerError.

        It also learns `count`, `size` and `end`, the last even if only the totals are sound.
        """
        path = path or self.path()
        with open(path, "rb") as file:
            head = file.read(_HEAD_BYTES)
            size = file.seek(0, 2)
        start = head.find(b"\n", head.find(b"\n") + 1) + 1 or len(head)
        totals = unseal("library", VERSION, head[:start]).split()
        try:
            self.end, count, listed, stored = map(int, totals[:-1])
        except ValueError:
            raise DamagedError("the library file has no totals")
        if start + listed + stored != size or checksum((path, start, listed)) != totals[-1]:
            raise DamagedError("the library file is cut short, or its catalogue is damaged")
        self.count, self.size = count, size
        return (path, start, listed), (path, start + listed, stored)

    def entries(self, first: int, stop: int) -> list[Entry]:
        """A range of its games, counted from the oldest."""
        return self.entries_at(range(first, stop))

    def entries_at(self, indexes: "Sequence[int]") -> list[Entry]:
        found, path = [], self.path()  # by a plain loop: this is near the bottom of a Pico's stack
        for index, (row, _, offset) in enumerate(catalogue_rows(self.read()[0])):
            if index in indexes:
                found.append(Entry(row, path, offset))
        return found

    def find(self, game_id: int) -> "Entry | None":
        found = _row_of(game_id, self.read()[0])
        return Entry(found[0], self.path(), found[2]) if found else None

    def add(self, row: bytes, text: bytes, end: int) -> None:
        catalogue, records = self.read() if self.size else (b"", b"")
        self.write((catalogue, row), (records, text), end, self.count + 1)

    def remove(self, game_id: int) -> None:
        self.replace(game_id, b"", b"")

    def replace(self, game_id: int, row: bytes, text: bytes) -> None:
        catalogue, records = self.read()
        if found := _row_of(game_id, catalogue):
            old, at, offset = found
            if row and Entry(old, "", 0).favourite:
                row = row[:-1] + ("\t%s\n" % FAVOURITE).encode()
            self.write(
                spliced(catalogue, at, len(old) + 1, row),
                spliced(records, offset, _record_length(old), text),
                self.end,
                self.count if row else self.count - 1,
            )

    def absorb(self, newer: "Shelf") -> None:
        own, other = self.read(), newer.read()
        self.write((own[0], other[0]), (own[1], other[1]), newer.end, self.count + newer.count)

    def write(self, catalogue: "Pieces", records: "Pieces", end: int, count: int) -> None:
        """Replace the file in one step."""
        listed, stored = length_of(catalogue), length_of(records)
        totals = "%d %d %d %d %s\n" % (end, count, listed, stored, checksum(*catalogue))
        head = seal("library", VERSION, totals)
        write_atomically(self.path(), chunks(head, *(catalogue + records)))
        self.end, self.count, self.size = end, count, len(head) + listed + stored


def _row_of(game_id: int, catalogue: "Span") -> "tuple[bytes, int, int] | None":
    wanted, found = ("%d\t" % game_id).encode(), None
    for row in catalogue_rows(catalogue):
        if row[0].startswith(wanted):
            found = row
    return found


def _record_length(row: bytes) -> int:
    return int(row.split(b"\t", 2)[1].decode())
