"""One file of the library: a sealed catalogue, a blank line, and the records that it lists."""

from binascii import crc32

from micropython import const

from tenohira.files import DamagedError, seal, unseal, write_atomically

from .game import SIDE_NAMES
from .save_format import VERSION, escape, format_ending

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .record import Record

# littlefs spends whole blocks on a file. These fill four, and take a moment to write anew.
SHELF_BYTES = const(16300)
SHELF_GAMES = const(24)
_NAME_CHARACTERS = const(14)  # as much as a list shows; the record has the whole name
_CATALOGUE_BYTES = const(4608)  # the most that SHELF_GAMES rows can come to
_CHUNK_BYTES = const(512)


class Entry:
    """A game's row in the catalogue. Its record lies at `offset` in the file at `path`.

    The names are shortened and escaped. An `ending` of (None, "") means that there is none.
    """

    def __init__(self, row: str, path: str = "", offset: int = 0) -> None:
        game_id, length, self.crc, plies, ending, self.date, sente, gote = row.split("\t")
        self.row = row
        self.path = path
        self.offset = offset
        self.id, self.length, self.plies = int(game_id), int(length), int(plies)
        self.sente, self.gote = sente, gote
        winner, _, reason = ending.partition(" ")
        self.ending = (SIDE_NAMES.index(winner) if winner in SIDE_NAMES else None, reason)
        self.text = b""  # of a record that is in no file yet

    @staticmethod
    def for_record(game_id: int, record: "Record", text: bytes) -> "Entry":
        ending = record.main.ending
        entry = Entry(
            "%d\t%d\t%08x\t%d\t%s\t%s\t%s\t%s"
            % (
                game_id,
                len(text),
                crc32(text),
                len(record.main.moves),
                format_ending(ending) if ending else "",
                escape(record.date[:10]),
                escape(record.sente[:_NAME_CHARACTERS]),
                escape(record.gote[:_NAME_CHARACTERS]),
            )
        )
        entry.text = text
        return entry

    def size(self) -> int:
        """The bytes that it adds to a shelf."""
        return self.length + len(self.row.encode()) + 1

    def chunks(self) -> "Iterator[bytes]":
        if self.text:
            yield self.text
            return
        with open(self.path, "rb") as file:
            file.seek(self.offset)
            for done in range(0, self.length, _CHUNK_BYTES):
                yield file.read(min(self.length - done, _CHUNK_BYTES))

    def is_sound(self) -> bool:
        crc = 0
        for chunk in self.chunks():
            crc = crc32(chunk, crc)
        return "%08x" % crc == self.crc


class Shelf:
    """Holds the games with ids from `number` up to, but not including, `end`."""

    def __init__(self, folder: str, number: int) -> None:
        self.path = "%s/%06d.txt" % (folder, number)
        self.number = self.end = number
        self.count = self.size = 0

    def measure(self) -> None:
        """Learn `end`, `count` and `size` from the file, or raise DamagedError or NewerError."""
        catalogue, start, self.size = self._read_catalogue()
        self.count = catalogue.count("\n") - 1
        try:
            self.end, length = map(int, catalogue[: catalogue.find("\n")].split())
        except ValueError:
            length = -1
        if start + length != self.size or self.end <= self.number:
            raise DamagedError("the library file is not as long as it says")

    def entries(self) -> list[Entry]:
        """Oldest first."""
        if not self.count:
            return []
        catalogue, offset, _ = self._read_catalogue()
        found = []
        for row in catalogue.split("\n")[1:-1]:
            try:
                found.append(Entry(row, self.path, offset))
            except ValueError:
                raise DamagedError("the library's catalogue is damaged")
            offset += found[-1].length
        return found

    def has_room(self, games: int, size: int) -> bool:
        return self.count + games <= SHELF_GAMES and self.size + size <= SHELF_BYTES

    def write(self, entries: list[Entry], end: int) -> None:
        """Replace the file in one step. The records are copied through a small buffer."""
        length = sum([entry.length for entry in entries])
        rows = ["%d %d" % (end, length)] + [entry.row for entry in entries]
        head = seal("library", VERSION, "\n".join(rows) + "\n") + b"\n"

        def chunks() -> "Iterator[bytes]":
            yield head
            for entry in entries:
                yield from entry.chunks()

        write_atomically(self.path, chunks())
        self.end, self.count, self.size = end, len(entries), len(head) + length

    def _read_catalogue(self) -> tuple[str, int, int]:
        """The catalogue, the offset of the first record, and the size of the file."""
        with open(self.path, "rb") as file:
            head = file.read(2048)
            if b"\n\n" not in head:
                head += file.read(_CATALOGUE_BYTES - 2048)
            size = file.seek(0, 2)
        blank = head.find(b"\n\n") + 1 or len(head)
        return unseal("library", VERSION, head[:blank]), blank + 1, size
