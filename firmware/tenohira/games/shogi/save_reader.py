"""Reads what save_format writes. It is apart so that a game in play need not keep it in memory."""

from array import array
from binascii import a2b_base64
from io import BytesIO

from .game import SIDE_NAMES
from .record import REASONS, Line, Record, RecordError
from .sfen import START_SFEN, parse_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

    from .game import Outcome


def loads(text: str) -> Record:
    """Read a whole record. Its moves are well formed, but only Record.game() tries them."""
    data = text.encode()
    record = Record("")
    for keyword, value, _ in entries(BytesIO(data), len(data)):
        read_entry(record, record.lines[-1], keyword, value)
    if not record.start:
        raise RecordError("the record has no start position")
    return record


def entries(
    stream: "BinaryIO", end: int, max_rows: int = 0
) -> "Iterator[tuple[bytes, bytes, int]]":
    """Yield (keyword, value, offset) for each entry from here to the offset `end`.

    With `max_rows`, a value that runs on over more rows is cut short with an ellipsis.
    """
    offset = after = stream.tell()
    row = stream.readline()
    while row and offset < end:
        keyword, _, value = row.rstrip(b"\n").partition(b" ")
        parts = [value]
        after += len(row)
        row = stream.readline()
        while row.startswith(b"+") and after < end:
            if not max_rows or len(parts) < max_rows:
                parts.append(row[1:].rstrip(b"\n"))
            elif len(parts) == max_rows:
                parts.append("…".encode())
            after += len(row)
            row = stream.readline()
        yield keyword, b"".join(parts), offset
        offset = after


def read_entry(record: Record, line: Line, keyword: bytes, value: bytes) -> None:
    """Store one entry in the record, or in the line of it that is being read."""
    try:
        name, text = keyword.decode(), unescape(value.decode())
        if _read_line_entry(line, name, text) or _read_record_entry(record, name, text):
            return
    except (ValueError, OverflowError):
        pass
    raise RecordError("the record is damaged at %r" % (keyword + b" " + value[:40]))


def _read_line_entry(line: Line, keyword: str, text: str) -> bool:
    if keyword == "moves":
        line.moves.extend(array("H", [parse_move(word) for word in text.split()]))
    elif keyword == "moves64":
        line.moves.extend(array("H", a2b_base64(text.encode())))
    elif keyword == "times64":
        line.times.extend(a2b_base64(text.encode()))
    elif keyword == "times":
        line.times.extend([int(word) for word in text.split()])
    elif keyword == "end":
        line.ending = parse_ending(text)
    elif keyword == "comment":
        ply, comment = text.split(" ", 1)
        line.comments[int(ply)] = comment
    else:
        return False
    return True


def _read_record_entry(record: Record, keyword: str, text: str) -> bool:
    if keyword == "start":
        record.start = START_SFEN if text == "startpos" else text
    elif keyword in ("sente", "gote", "date"):
        setattr(record, keyword, text)
    elif keyword == "rules":
        record.move_limit, record.points_rule = map(int, text.split())
        return record.move_limit >= 0 and record.points_rule in (24, 27)
    elif keyword == "tag":
        key, value = text.split("\t", 1)
        record.tags.append((unescape(key), value))
    elif keyword in ("number", "text"):
        key, value = text.split(" ", 1)
        record.settings[key] = int(value) if keyword == "number" else value
    elif keyword == "variation":
        number, ply = map(int, text.split())
        if not 0 <= number < len(record.lines):
            return False
        parent = record.lines[number]
        record.lines.append(Line(number, ply))
        return parent.ply <= ply <= parent.ply + len(parent.moves)
    else:
        return False
    return True


def parse_ending(text: str) -> "Outcome":
    winner, reason = text.split()
    return None if winner == "none" else SIDE_NAMES.index(winner), REASONS[REASONS.index(reason)]


def unescape(text: str) -> str:
    if "\\" not in text:
        return text
    parts = text.split("\\\\")
    return "\\".join([part.replace("\\n", "\n").replace("\\t", "\t") for part in parts])
