"""Shelves out of the ordinary: a damaged one, and one whose ids another has too.

It is imported only where the library meets one.
"""

import os
from binascii import crc32

from micropython import const

from tenohira.games.shogi.records.shelf import Shelf, catalogue_rows

_UNKNOWN_IDS = const(1000)  # many more than a shelf holds games


def end_of_damaged(path: str, number: int) -> int:
    """An id past any that a damaged shelf has, so that it can be mended and put back."""
    shelf = Shelf("", number)
    try:
        shelf.read(path)
    except (ValueError, OSError):
        pass
    return shelf.end if shelf.end > number else number + _UNKNOWN_IDS


def was_merged(shelf: Shelf, before: Shelf) -> bool:
    """Whether the shelf before has all of its games, as after a cut in the middle of a merge."""
    missing = {crc32(row) for row, _, _ in catalogue_rows(shelf.read()[0])}
    for row, _, _ in catalogue_rows(before.read()[0]):
        missing.discard(crc32(row))
    return not missing


def renumber(shelf: Shelf, first_id: int) -> None:
    """Give its games new ids, and then the file its new name. After a cut it can be done again."""
    catalogue, records = shelf.read()
    rows = [
        ("%d" % (first_id + index)).encode() + row[row.find(b"\t") :] + b"\n"
        for index, (row, _, _) in enumerate(catalogue_rows(catalogue))
    ]
    shelf.write(tuple(rows), (records,), first_id + len(rows), len(rows))
    path, shelf.number = shelf.path(), first_id
    os.rename(path, shelf.path())
