"""Finds the sound games in a shelf that the library refuses as damaged."""

import re
from binascii import crc32
from dataclasses import dataclass, field

from tenohira.games.shogi.records.record import Record
from tenohira.games.shogi.records.save_reader import loads

_TOTALS = re.compile(rb"\d{1,9} (\d{1,9}) (\d{1,9}) \d{1,9} ([0-9a-f]{8})\n")
_ROW = re.compile(rb"(\d{1,9})\t(\d{1,9})\t([0-9a-f]{8})\t")
_RECORD_START = re.compile(rb"start (?:startpos|[+\w/]{17,100} [bw] \S{1,40} 1)\n")


@dataclass
class Salvage:
    games: list[tuple[int, Record]] = field(default_factory=list)  # 0 where the id is lost
    unchecked: int = 0  # games whose checksum is lost, but which read and replay
    lost: dict[int, str] = field(default_factory=dict)  # the checksums of lost games, by id
    is_whole: bool = False  # whether the shelf certainly held no game but these


def salvage(shelf: bytes) -> Salvage:
    """Neither totals nor offsets are trusted: a record is known by its length and checksum."""
    found, totals = Salvage(), _TOTALS.search(shelf[:100])
    starts = [match.start() for match in _RECORD_START.finditer(shelf)]
    catalogue = shelf[totals.end() if totals else 0 : starts[0] if starts else len(shelf)]
    rows = _ROW.findall(catalogue)
    unclaimed = dict(zip(starts, [*starts[1:], len(shelf)]))
    for game_id, length, crc in rows:
        texts = ((start, shelf[start : start + int(length)]) for start in unclaimed)
        match = next((item for item in texts if crc32(item[1]) == int(crc, 16)), None)
        if match and (record := _playable(match[1])):
            found.games.append((int(game_id), record))
            del unclaimed[match[0]]
        else:
            found.lost[int(game_id)] = crc.decode()
    found.is_whole = bool(totals and int(totals[1]) == len(found.games)) and not found.lost

    # If the catalogue is sound, a record that it disowns is not.
    listed = shelf[totals.end() : totals.end() + int(totals[2])] if totals else b""
    if not found.is_whole and not (totals and crc32(listed) == int(totals[3], 16)):
        records = [_playable(shelf[start:end]) for start, end in unclaimed.items()]
        found.games += [(0, record) for record in records if record]
        found.unchecked = len(records) - records.count(None)
        if all(records) and len(records) >= len(found.lost):
            found.lost.clear()
    return found


def _playable(text: bytes) -> Record | None:
    try:
        record = loads(text.decode())
        record.game()
    except ValueError:
        return None
    return record
