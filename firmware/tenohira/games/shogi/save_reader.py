"""Reads what save_format writes. It is apart so that a game in play need not keep it in memory."""

from array import array
from binascii import a2b_base64
from io import BytesIO

from .record import ADJOURNED, NO_MATE, Line, Record, RecordError
from .save_rows import parse_ending, read_rows, unescape
from .sfen import START_SFEN, parse_move

_REASONS = (
    "checkmate", "no-legal-move", "resignation", "repetition", "perpetual-check", "declaration",
    "impasse", "time", "foul", "move-limit", "interrupted", ADJOURNED, NO_MATE,
)  # fmt: skip


def loads(text: str) -> Record:
    """Read a whole record. Its moves are well formed, but only Record.game() tries them."""
    data = text.encode()
    record = Record("")
    parts: list[bytes] = []
    for row, _ in read_rows(BytesIO(data), 0, len(data)):
        if parts and row.startswith(b"+"):
            parts.append(row[1:])
        else:
            _read_entry(record, parts)
            parts = [row]
    _read_entry(record, parts)
    if not record.start:
        raise RecordError("the record has no start position")
    return record


def _read_entry(record: Record, parts: list[bytes]) -> None:
    if not parts:
        return
    keyword, _, value = b"".join(parts).partition(b" ")
    line = record.lines[-1]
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
        _add_times(line, a2b_base64(text.encode()))
    elif keyword == "times":
        _add_times(line, [int(word) for word in text.split()])
    elif keyword == "end":
        line.ending = parse_ending(text)
        return line.ending[1] in _REASONS
    elif keyword == "comment":
        ply, comment = text.split(" ", 1)
        line.comments[int(ply)] = comment
    else:
        return False
    return True


def _add_times(line: Line, times: "bytes | list[int]") -> None:
    """In an array if they fit: a list of 300 would want 2 KB of a board's heap in one piece."""
    if not line.times:
        line.times = array("h")
    for seconds in times:
        if not -1 <= seconds < 0x8000 and not isinstance(line.times, list):
            line.times = list(line.times)
        line.times.append(seconds)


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
