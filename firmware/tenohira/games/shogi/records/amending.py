"""Changes a game where it lies in the library, with no more of it in memory than the change.

As with every change there, one shelf is replaced in one step.
"""

import os

from micropython import const

from tenohira.files import DamagedError
from tenohira.games.shogi.records.record import RecordError
from tenohira.games.shogi.records.save_format import escape
from tenohira.games.shogi.records.shelf import (
    FAVOURITE,
    MAX_RECORD_BYTES,
    NAME_CHARACTERS,
    RESERVED_BYTES,
    Entry,
    Shelf,
    catalogue_rows,
    checksum,
    free_bytes,
    length_of,
    spliced,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tenohira.games.shogi.records.shelf import Pieces, Span

    Edit = tuple[int, int, Pieces]  # two offsets in a record's file, and the rows to go between

NO_ROOM = const(28)  # ENOSPC, as littlefs reports it too
_SENTE_FIELD = const(6)


def amend(span: "Span", edit: "Edit", names: "Sequence[str]" = ()) -> "Span":
    """Returns the record's new span.

    `names` are the players', if the edit changes them. The main line's moves must stay.
    """
    place = _Place(span)
    entry, fields = place.entry, place.fields
    start, end, rows = edit
    length = entry.length + length_of(rows) - (end - start)
    if length > max(MAX_RECORD_BYTES, entry.length):
        raise RecordError("a board takes a record of %d KB at most" % (MAX_RECORD_BYTES >> 10))
    shelf = place.shelf
    growth = length - entry.length  # twice: in the shelf, and in the copy that deleting needs
    if growth > 0 and free_bytes(shelf.folder) < shelf.size + 2 * growth + RESERVED_BYTES:
        raise OSError(NO_ROOM, "the flash has no room for more")
    if not entry.is_sound():  # or a new checksum would hide the damage
        raise DamagedError("game %d fails its checksum" % entry.id)
    fields[1:3] = "%d" % length, checksum(*spliced(span, start, end - start, *rows))
    for side, name in enumerate(names):
        fields[_SENTE_FIELD + side] = escape(name[:NAME_CHARACTERS])
    moved = place.write(entry.favourite, edit)
    return span[0], span[1] + moved, length


def set_favourite(span: "Span", favourite: bool) -> None:
    _Place(span).write(favourite, (span[1], span[1], ()))


class _Place:
    """A record's shelf, and its row in the catalogue."""

    def __init__(self, span: "Span") -> None:
        folder, name = span[0].rsplit("/", 1)
        self.shelf = shelf = Shelf(folder, int(name[:6]))
        self.catalogue, self.records = shelf.read()
        if any([name[:6] < other[:6] < "%06d" % shelf.end for other in os.listdir(folder)]):
            # What a cut left of a merge is known for a copy only while this shelf is unchanged.
            from tenohira.games.shogi.records.library import Library

            Library(folder).tidy()
        found = [row for row in catalogue_rows(self.catalogue) if row[2] == span[1]]
        if not found:
            raise RecordError("the library has no game there")
        self.row, self.at, _ = found[0]
        self.entry = Entry(self.row, span[0], span[1])
        self.fields = self.row.decode().split("\t")[:8]

    def write(self, favourite: bool, edit: "Edit") -> int:
        """Returns how far the record has moved in the file."""
        shelf, first_crc = self.shelf, self.entry.first_crc
        marks = FAVOURITE * favourite + first_crc * (first_crc != self.fields[2])
        row = ("\t".join(self.fields + [marks] * bool(marks)) + "\n").encode()
        start, end, rows = edit
        size = shelf.size + length_of(rows) - (end - start)
        shelf.write(
            spliced(self.catalogue, self.at, len(self.row) + 1, row),
            spliced(self.records, start, end - start, *rows),
            shelf.end,
            shelf.count,
        )
        return shelf.size - size
