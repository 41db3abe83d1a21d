"""Tells whether a library has a game already, in whichever format it has travelled since."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from tenohira.games.shogi.records.record import Record
from tenohira_tools.records.headers import japanese_name
from tenohira_tools.records.text import comment_rows, one_line, windows_signs


class KnownGames:
    def __init__(self, records: Iterable[Record]) -> None:
        self._notes: dict[Hashable, list[set[Hashable]]] = defaultdict(list)
        for record in records:
            self.add(record)

    def add(self, record: Record) -> None:
        self._notes[_identity(record)].append(_notes(record))

    def __contains__(self, record: Record) -> bool:
        """A copy with a new comment, variation or winner is not known: skipping would lose it."""
        notes = _notes(record)
        return any(notes <= known for known in self._notes.get(_identity(record), ()))


def _identity(record: Record) -> Hashable:
    names = tuple(japanese_name(_plain(name)) for name in (record.sente, record.gote))
    return record.start, bytes(record.main.moves), names, record.date


def _notes(record: Record) -> set[Hashable]:
    notes: set[Hashable] = {(line.ply, bytes(line.moves)) for line in record.lines[1:]}
    if record.main.ending and record.main.ending[0] is not None:
        notes.add(record.main.ending[0])
    for line in record.lines:
        for comment in line.comments.values():
            notes.update(filter(None, map(_plain, comment_rows(comment))))
    return notes


def _plain(text: str) -> str:
    return windows_signs(one_line(text))
