"""A record as text, for the saved game and the library. docs/records.md has the format.

Each entry is a keyword and a value. Whoever stores the text keeps VERSION and a CRC-32 with it.
"""

from array import array
from binascii import a2b_base64, b2a_base64
from io import BytesIO

from micropython import const

from .game import SIDE_NAMES
from .record import REASONS, Line, Record, RecordError
from .sfen import START_SFEN, format_move, parse_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

    from .game import Outcome

VERSION = const(1)
# Rows are kept short, so that a board never needs a large piece of its heap for one.
_MOVES_PER_ROW = const(20)
_PACKED_PER_ROW = const(240)
_CHARACTERS_PER_ROW = const(200)


def dumps(record: Record, packed: bool = False) -> str:
    """`packed` spells moves and times in base64, at half the size, for the library."""
    rows = ["start " + ("startpos" if record.start == START_SFEN else record.start)]
    for keyword, text in (("sente", record.sente), ("gote", record.gote), ("date", record.date)):
        if text:
            _add_text(rows, keyword, text)
    if record.move_limit or record.points_rule != 27:
        rows.append("rules %d %d" % (record.move_limit, record.points_rule))
    for key, text in record.tags:
        _add_text(rows, "tag", escape(key) + "\t" + text)
    for key, value in record.settings.items():
        if isinstance(value, str):
            _add_text(rows, "text", key + " " + value)
        else:
            rows.append("number %s %d" % (key, value))
    for line in record.lines:
        if line is not record.main:
            rows.append("variation %d %d" % (line.parent, line.ply))
        if packed:
            _add_packed(rows, "moves64", bytes(line.moves))
        else:
            _add_words(rows, "moves", [format_move(move) for move in line.moves])
        if packed and all(0 <= seconds < 256 for seconds in line.times):
            _add_packed(rows, "times64", bytes(line.times))
        else:
            _add_words(rows, "times", [str(seconds) for seconds in line.times])
        if line.ending:
            rows.append("end " + format_ending(line.ending))
        for ply in sorted(line.comments):
            _add_text(rows, "comment", "%d %s" % (ply, line.comments[ply]))
    rows.append("")
    return "\n".join(rows)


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


def format_ending(ending: "Outcome") -> str:
    winner, reason = ending
    return ("none" if winner is None else SIDE_NAMES[winner]) + " " + reason


def parse_ending(text: str) -> "Outcome":
    winner, reason = text.split()
    return None if winner == "none" else SIDE_NAMES.index(winner), REASONS[REASONS.index(reason)]


def escape(text: str) -> str:
    """Keep any text on one row, so that a name or a comment cannot pass for an entry."""
    return text.replace("\\", "\\\\").replace("\n", "\\n").replace("\t", "\\t")


def unescape(text: str) -> str:
    if "\\" not in text:
        return text
    parts = text.split("\\\\")
    return "\\".join([part.replace("\\n", "\n").replace("\\t", "\t") for part in parts])


def _add_text(rows: list[str], keyword: str, text: str) -> None:
    lead = keyword + " "
    for start in range(0, len(text), _CHARACTERS_PER_ROW):
        rows.append(lead + escape(text[start : start + _CHARACTERS_PER_ROW]))
        lead = "+"


def _add_words(rows: list[str], keyword: str, words: list[str]) -> None:
    for start in range(0, len(words), _MOVES_PER_ROW):
        rows.append(keyword + " " + " ".join(words[start : start + _MOVES_PER_ROW]))


def _add_packed(rows: list[str], keyword: str, data: bytes) -> None:
    for start in range(0, len(data), _PACKED_PER_ROW):
        digits = b2a_base64(data[start : start + _PACKED_PER_ROW])
        rows.append(keyword + " " + digits.decode().strip())
