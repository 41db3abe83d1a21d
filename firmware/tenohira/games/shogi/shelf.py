"""One file of the library: a sealed catalogue, a blank line, and the records that it lists.

A game is filed while it is still in memory, so a shelf is rewritten from the catalogue's plain
text and from spans of the old file, never from an object for each game.
"""

from binascii import crc32

from micropython import const

from tenohira.files import DamagedError, seal, unseal, write_atomically

from .game import SIDE_NAMES
from .save_format import VERSION, escape, format_ending

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .record import Record

    Span = tuple[str, int, int]  # a path, an offset and a length

# littlefs spends whole blocks on a file. These fill four, and take a moment to write anew.
SHELF_BYTES = const(16300)
SHELF_GAMES = const(24)
_NAME_CHARACTERS = const(14)  # as much as a list shows; the record has the whole name
_CATALOGUE_BYTES = const(4608)  # the most that SHELF_GAMES rows can come to
_CHUNK_BYTES = const(512)


def catalogue_row(game_id: int, record: "Record", text: bytes) -> str:
    ending = record.main.ending
    return "%d\t%d\t%08x\t%d\t%s\t%s\t%s\t%s\n" % (
        game_id,
        len(text),
        crc32(text),
        len(record.main.moves),
        format_ending(ending) if ending else "",
        escape(record.date[:10]),
        escape(record.sente[:_NAME_CHARACTERS]),
        escape(record.gote[:_NAME_CHARACTERS]),
    )


def read_span(span: "Span") -> "Iterator[bytes]":
    path, offset, length = span
    with open(path, "rb") as file:
        file.seek(offset)
        for done in range(0, length, _CHUNK_BYTES):
            yield file.read(min(length - done, _CHUNK_BYTES))


class Entry:
    """A game's row in the catalogue, and the span of its record.

    The names are shortened and escaped. An `ending` of (None, "") means that there is none.
    """

    def __init__(self, row: str, path: str, offset: int) -> None:
        game_id, length, self._crc, plies, ending, self.date, self.sente, self.gote = row.split(
            "\t"
        )
        self.id, self.length, self.plies = int(game_id), int(length), int(plies)
        self.span = path, offset, self.length
        winner, _, reason = ending.partition(" ")
        self.ending = (SIDE_NAMES.index(winner) if winner in SIDE_NAMES else None, reason)

    def is_sound(self) -> bool:
        crc = 0
        for chunk in read_span(self.span):
            crc = crc32(chunk, crc)
        return "%08x" % crc == self._crc


class Shelf:
    """Holds the games with ids from `number` up to, but not including, `end`."""

    def __init__(self, folder: str, number: int) -> None:
        self.folder = folder
        self.number = self.end = number
        self.count = self.size = 0

    def path(self) -> str:
        return "%s/%06d.txt" % (self.folder, self.number)

    def read(self) -> "tuple[str, Span]":
        """The catalogue's rows and the span of all the records, or DamagedError or NewerError.

        It also learns `end`, `count` and `size`.
        """
        with open(self.path(), "rb") as file:
            head = file.read(2048)
            if b"\n\n" not in head:
                head += file.read(_CATALOGUE_BYTES - 2048)
            size = file.seek(0, 2)
        start = head.find(b"\n\n") + 2
        head = head[: start - 1 or None]
        totals, _, rows = unseal("library", VERSION, head).partition("\n")
        end, _, length = totals.partition(" ")
        if length != str(size - start) or not end.isdigit():
            raise DamagedError("the library file is not as long as it says")
        self.end, self.count, self.size = int(end), rows.count("\n"), size
        return rows, (self.path(), start, size - start)

    def entries(self) -> "Iterator[Entry]":
        """Oldest first."""
        rows, (path, offset, _) = self.read()
        for row in rows.split("\n")[:-1]:
            entry = Entry(row, path, offset)
            offset += entry.length
            yield entry

    def has_room(self, games: int, size: int) -> bool:
        return self.count + games <= SHELF_GAMES and self.size + size <= SHELF_BYTES

    def add(self, row: str, text: bytes, end: int) -> None:
        rows, span = self.read() if self.size else ("", ("", 0, 0))
        self._write(rows + row, (span,), end, text)

    def remove(self, game_id: int) -> None:
        spans = [entry.span for entry in self.entries() if entry.id == game_id]
        if spans:
            rows, (path, start, total) = self.read()
            _, offset, length = spans[0]
            after = offset + length
            cut = ("\n" + rows).find("\n%d\t" % game_id)
            rows = rows[:cut] + rows[rows.find("\n", cut) + 1 :]
            kept = (path, start, offset - start), (path, after, start + total - after)
            self._write(rows, kept, self.end)

    def absorb(self, newer: "Shelf") -> None:
        (rows, span), (newer_rows, newer_span) = self.read(), newer.read()
        self._write(rows + newer_rows, (span, newer_span), newer.end)

    def _write(self, rows: str, spans: "tuple[Span, ...]", end: int, text: bytes = b"") -> None:
        """Replace the file in one step."""
        length = sum([span[2] for span in spans]) + len(text)
        head = seal("library", VERSION, "%d %d\n%s" % (end, length, rows))

        def chunks() -> "Iterator[bytes]":
            yield head
            yield b"\n"
            for span in spans:
                if span[2]:
                    yield from read_span(span)
            yield text

        write_atomically(self.path(), chunks())
        self.end, self.count, self.size = end, rows.count("\n"), len(head) + 1 + length
