"""The library of games, packed many to a file, since littlefs spends 4 KB on the smallest.

Every change replaces one shelf in one step, so a power cut costs at most that change.
"""

import os

from micropython import const

from tenohira.files import DamagedError, discard, exists, is_folder, make_folder, set_aside
from tenohira.games.shogi.game import MAX_PLIES
from tenohira.games.shogi.records.record import Record, RecordError
from tenohira.games.shogi.records.shelf import (
    MAX_RECORD_BYTES,
    MAX_VARIATIONS,
    RESERVED_BYTES,
    SHELF_BYTES,
    Entry,
    Shelf,
    catalogue_row,
    chunks,
    free_bytes,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

LIBRARY_FOLDER = "data/library"
MAX_GAMES = const(500)
_FILE = const(0x8000)
_OWN_GAME_BYTES = const(4096)  # as much as a game of a thousand plies takes
_EVERY_GAME = const(1_000_000)  # a shelf that is put back can take a library past MAX_GAMES


class LibraryFullError(RecordError):
    """There is no room for another game until some are deleted."""


class Library:
    """Opening one changes nothing. It raises NewerError if a later release wrote any of it.

    `damaged` lists the files that cannot be read. They are never written to.
    """

    def __init__(self, folder: str = LIBRARY_FOLDER) -> None:
        self.folder = folder
        self.damaged: list[str] = []
        self._shelves: list[Shelf] = []
        self._leftovers: list[str] = []  # of changes that a power cut interrupted
        self._clashing: list[Shelf] = []  # with ids that a shelf before them has, too
        self.next_id = 1
        if exists(folder) and not _is_file(folder):
            self._take_stock()

    def __len__(self) -> int:
        return sum([shelf.count for shelf in self._shelves + self._clashing])

    def entries(self, first: int = 0, count: int = _EVERY_GAME) -> list[Entry]:
        """Newest first. Only the shelves that hold them are read."""
        return self.entries_at(range(first, min(first + count, len(self))))

    def entries_at(self, places: "Sequence[int]") -> list[Entry]:
        """Those at these rising places, counted from the newest."""
        found: list[Entry] = []
        end = 0
        for shelf in self.shelves():
            wanted: list[int] = []
            end += shelf.count
            while len(found) + len(wanted) < len(places):
                place = places[len(found) + len(wanted)]
                if place >= end:
                    break
                wanted.append(end - 1 - place)
            if wanted:
                found += reversed(shelf.entries_at(wanted))
        return found

    def shelves(self) -> list[Shelf]:
        """Newest first."""
        return list(reversed(self._shelves + self._clashing))

    def find(self, game_id: int) -> "Entry | None":
        shelf = self._shelf_of(game_id)
        return shelf.find(game_id) if shelf else None

    def load(self, entry: Entry) -> Record:
        """The whole record, comments and all. A board has the memory only for a short one."""
        # Filing and listing games need no reader.
        from tenohira.games.shogi.records.save_reader import read_record

        _require_sound(entry)
        path, offset, length = entry.span
        with open(path, "rb") as file:
            return read_record(file, offset, offset + length)

    def text(self, entry: Entry) -> str:
        _require_sound(entry)
        return b"".join(chunks(entry.span)).decode()

    def check_room(self, size: int = _OWN_GAME_BYTES) -> None:
        """Raise LibraryFullError unless another game of this many bytes can be added."""
        if len(self) >= MAX_GAMES:
            raise LibraryFullError("the library holds %d games at most" % MAX_GAMES)
        self._prepare()
        if free_bytes(self.folder) < size + SHELF_BYTES + RESERVED_BYTES:
            raise LibraryFullError("the flash has no room for another game")

    def add(self, record: Record) -> int:
        """Store a game and return its id. RecordError if it is too large, or has no room."""
        text = stored_text(record)
        self.check_room(len(text))
        game_id = self.next_id
        row = catalogue_row(game_id, record, text)
        shelf = self._shelves[-1] if self._shelves else None
        is_full = shelf and shelf.count and shelf.size + len(row) + len(text) > SHELF_BYTES
        if not shelf or is_full or shelf.end < game_id:  # the ids between are a damaged shelf's
            shelf = Shelf(self.folder, game_id)
        shelf.add(row, text, game_id + 1)
        if shelf not in self._shelves:
            self._shelves.append(shelf)
        self.next_id += 1
        return game_id

    def replace(self, game_id: int, record: Record) -> None:
        """Store another record under a game's id."""
        text = stored_text(record)
        self._prepare()
        if shelf := self._shelf_of(game_id):
            shelf.replace(game_id, catalogue_row(game_id, record, text), text)

    def remove(self, game_id: int) -> None:
        self._prepare()
        if shelf := self._shelf_of(game_id):
            shelf.remove(game_id)
            index = self._shelves.index(shelf)
            self._merge(index)
            self._merge(index - 1)
            # The last shelf stays even when empty, so that no id is given out twice.
            if not shelf.count and shelf in self._shelves[:-1]:
                os.remove(shelf.path())
                self._shelves.remove(shelf)

    def tidy(self) -> None:
        """Finish what a power cut interrupted."""
        while self._leftovers:
            discard(self._leftovers.pop())
        self.mend()

    def mend(self) -> None:
        """Give new ids to the games of any shelf whose ids another has too."""
        while self._clashing:
            from tenohira.games.shogi.records.mending import renumber

            renumber(self._clashing[0], self.next_id)
            self._shelves.append(self._clashing.pop(0))
            self.next_id = self._shelves[-1].end

    def set_damaged_aside(self) -> list[str]:
        """Rename the damaged files, so that they are reported once. Returns their new paths."""
        self.mend()
        paths, self.damaged = self.damaged, []
        return [set_aside(path) for path in paths]

    def _take_stock(self) -> None:
        last_damaged = ""  # unless a sound shelf follows it, which tells where its ids end
        for name in sorted(os.listdir(self.folder)):
            path = self.folder + "/" + name
            if name.endswith(".txt.tmp"):
                self._leftovers.append(path)
            elif name[:6].isdigit() and name[6:].startswith(".damaged-"):
                last_damaged = name
            elif name[:6].isdigit() and name[6:] == ".txt":
                shelf, last_damaged = Shelf(self.folder, int(name[:6])), ""
                try:
                    shelf.read()
                    self._place(shelf)
                except (DamagedError, OSError) as error:
                    if isinstance(error, OSError) and not is_folder(path):
                        raise
                    self.damaged.append(path)
                    last_damaged = name
        if last_damaged:
            from tenohira.games.shogi.records.mending import end_of_damaged

            end = end_of_damaged(self.folder + "/" + last_damaged, int(last_damaged[:6]))
            self.next_id = max(self.next_id, end)

    def _place(self, shelf: Shelf) -> None:
        self.next_id = max(self.next_id, shelf.end)
        if not self._shelves or shelf.number >= self._shelves[-1].end:
            self._shelves.append(shelf)
            return
        from tenohira.games.shogi.records.mending import was_merged

        if was_merged(shelf, self._shelves[-1]):
            self._leftovers.append(shelf.path())
        else:
            self._clashing.append(shelf)

    def _shelf_of(self, game_id: int) -> "Shelf | None":
        for shelf in self._shelves:
            if shelf.number <= game_id < shelf.end:
                return shelf
        return None

    def _prepare(self) -> None:
        if _is_file(self.folder):
            set_aside(self.folder)
        if not exists(self.folder):
            if "/" in self.folder:
                make_folder(self.folder[: self.folder.rfind("/")])
            make_folder(self.folder)
        self.tidy()

    def _merge(self, index: int) -> None:
        """Join a shelf and the next if they fit in one, or deleting would free no blocks.

        Ids that lie between the two may be those of a shelf that is yet to be put back.
        """
        if 0 <= index < len(self._shelves) - 1:
            older, newer = self._shelves[index : index + 2]
            if older.end == newer.number and older.size + newer.size <= SHELF_BYTES:
                older.absorb(newer)
                del self._shelves[index + 1]
                os.remove(newer.path())


def _is_file(path: str) -> bool:
    return exists(path) and bool(os.stat(path)[0] & _FILE)


def _require_sound(entry: Entry) -> None:
    if not entry.is_sound():
        raise DamagedError("game %d fails its checksum" % entry.id)


def stored_text(record: Record) -> bytes:
    """A record as the library keeps it. RecordError if review could not walk it on a board."""
    from tenohira.games.shogi.records.save_format import dumps  # reading games needs no writer

    text = dumps(record, packed=True).encode()
    if len(text) > MAX_RECORD_BYTES:
        raise RecordError("a board takes a record of %d KB at most" % (MAX_RECORD_BYTES >> 10))
    if len(record.lines) > MAX_VARIATIONS + 1:
        raise RecordError("a board takes a record with %d variations at most" % MAX_VARIATIONS)
    if any(line.ply + len(line.moves) > MAX_PLIES for line in record.lines):
        raise RecordError("a board takes a game of %d moves at most" % MAX_PLIES)
    return text
