"""The library of games, packed many to a file, since littlefs spends 4 KB on the smallest.

Every change replaces one shelf in one step, so a power cut costs at most that change.
"""

import os

from micropython import const

from tenohira.files import DamagedError, discard, exists, make_folder, set_aside
from tenohira.games.shogi.game import MAX_PLIES
from tenohira.games.shogi.records.record import Record, RecordError
from tenohira.games.shogi.records.save_format import dumps
from tenohira.games.shogi.records.shelf import SHELF_BYTES, Entry, Shelf, catalogue_row, chunks

LIBRARY_FOLDER = "data/library"
MAX_GAMES = const(500)
MAX_RECORD_BYTES = const(262144)
MAX_VARIATIONS = const(500)
# Left free for the saved games, and for the copy of a shelf that deleting a game needs.
RESERVED_BYTES = const(40960)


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
        self._next_id = 1
        for name in sorted(os.listdir(folder)) if exists(folder) else ():
            if name.endswith(".txt.tmp"):
                self._leftovers.append(folder + "/" + name)
            elif len(name) == 10 and name.endswith(".txt") and not name[:6].strip("0123456789"):
                self._take_stock(Shelf(folder, int(name[:6])))

    def __len__(self) -> int:
        return sum([shelf.count for shelf in self._shelves])

    def entries(self, first: int = 0, count: int = MAX_GAMES) -> list[Entry]:
        """Newest first. Only the shelves that hold them are read."""
        found: list[Entry] = []
        for shelf in reversed(self._shelves):
            if first < shelf.count and len(found) < count:
                stop = shelf.count - first
                found += reversed(shelf.entries(stop - (count - len(found)), stop))
            first = max(first - shelf.count, 0)
        return found

    def load(self, entry: Entry) -> Record:
        """The whole record, comments and all. A board has the memory only for a short one."""
        from tenohira.games.shogi.records.save_reader import (
            loads,  # filing and listing games need no reader
        )

        return loads(self.text(entry))

    def text(self, entry: Entry) -> str:
        if not entry.is_sound():
            raise DamagedError("game %d fails its checksum" % entry.id)
        return b"".join(chunks(entry.span)).decode()

    def add(self, record: Record) -> int:
        """Store a game and return its id. RecordError if it is too large, or has no room."""
        text = stored_text(record)
        if len(self) >= MAX_GAMES:
            raise LibraryFullError("the library holds %d games at most" % MAX_GAMES)
        self._prepare()
        if self._free_bytes() < len(text) + SHELF_BYTES + RESERVED_BYTES:
            raise LibraryFullError("the flash has no room for another game")

        game_id = self._next_id
        row = catalogue_row(game_id, record, text)
        shelf = self._shelves[-1] if self._shelves else None
        if not shelf or (shelf.count and shelf.size + len(row) + len(text) > SHELF_BYTES):
            shelf = Shelf(self.folder, game_id)
        shelf.add(row, text, game_id + 1)
        if shelf not in self._shelves:
            self._shelves.append(shelf)
        self._next_id += 1
        return game_id

    def remove(self, game_id: int) -> None:
        self._prepare()
        for index, shelf in enumerate(self._shelves):
            if shelf.number <= game_id < shelf.end:
                shelf.remove(game_id)
                # The last shelf stays even when empty, so that no id is given out twice.
                if shelf.count or shelf is self._shelves[-1]:
                    self._merge(index)
                    self._merge(index - 1)
                else:
                    os.remove(shelf.path())
                    del self._shelves[index]
                return

    def set_damaged_aside(self) -> list[str]:
        """Rename the damaged files, so that they are reported once. Returns their new paths."""
        paths, self.damaged = self.damaged, []
        return [set_aside(path) for path in paths]

    def _take_stock(self, shelf: Shelf) -> None:
        try:
            shelf.read()
        except DamagedError:
            self.damaged.append(shelf.path())
            self._next_id = max(self._next_id, shelf.number + 1)
            return
        if self._shelves and shelf.number < self._shelves[-1].end:
            self._leftovers.append(shelf.path())  # it was merged into the one before
        else:
            self._shelves.append(shelf)
            self._next_id = max(self._next_id, shelf.end)

    def _prepare(self) -> None:
        if not exists(self.folder):
            if "/" in self.folder:
                make_folder(self.folder[: self.folder.rfind("/")])
            make_folder(self.folder)
        while self._leftovers:
            discard(self._leftovers.pop())

    def _merge(self, index: int) -> None:
        """Join a shelf and the next if they fit in one, or deleting would free no blocks."""
        if 0 <= index < len(self._shelves) - 1:
            older, newer = self._shelves[index : index + 2]
            if older.size + newer.size <= SHELF_BYTES:
                older.absorb(newer)
                del self._shelves[index + 1]
                os.remove(newer.path())

    def _free_bytes(self) -> int:
        if not hasattr(os, "statvfs"):  # a PC with Windows
            return 1 << 29
        status = os.statvfs(self.folder)
        return status[1] * status[4]


def stored_text(record: Record) -> bytes:
    """A record as the library keeps it. RecordError if review could not walk it on a board."""
    text = dumps(record, packed=True).encode()
    if len(text) > MAX_RECORD_BYTES:
        raise RecordError("a board takes a record of %d KB at most" % (MAX_RECORD_BYTES >> 10))
    if len(record.lines) > MAX_VARIATIONS + 1:
        raise RecordError("a board takes a record with %d variations at most" % MAX_VARIATIONS)
    if any(line.ply + len(line.moves) > MAX_PLIES for line in record.lines):
        raise RecordError("a board takes a game of %d moves at most" % MAX_PLIES)
    return text
