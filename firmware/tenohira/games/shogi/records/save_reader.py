"""The one parser of what save_format writes: of a whole record, or of parts of one in a stream."""

from array import array
from binascii import a2b_base64
from io import BytesIO

from tenohira.games.shogi.records.record import ADJOURNED, NO_MATE, Line, Record, RecordError
from tenohira.games.shogi.records.save_rows import parse_ending, read_rows, unescape
from tenohira.games.shogi.sfen import START_SFEN, parse_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import BinaryIO

_CONTINUED = b"+"  # stands for the keyword of a row that goes on from the last


def loads(text: str) -> Record:
    """Read a whole record. Its moves are well formed, but only Record.game() tries them."""
    data = text.encode()
    return read_record(BytesIO(data), 0, len(data))


def read_record(stream: "BinaryIO", start: int, end: int) -> Record:
    record = Record("")
    add_entries(record, _joined(read_entries(stream, start, end)))
    if not record.start:
        raise RecordError("the record has no start position")
    return record


def _joined(rows: "Iterator[tuple[bytes, bytes, int]]") -> "Iterator[tuple[bytes, bytes]]":
    entry: list[bytes] = []  # a keyword, then the parts of its value
    for keyword, value, _ in rows:
        if entry and keyword == _CONTINUED:
            entry.append(value)
            continue
        if entry:
            yield entry[0], b"".join(entry[1:])
        entry = [keyword, value]
    if entry:
        yield entry[0], b"".join(entry[1:])


def read_entries(stream: "BinaryIO", start: int, end: int) -> "Iterator[tuple[bytes, bytes, int]]":
    """Each row's keyword, value and offset. A long text takes further rows, with the keyword +."""
    for row, offset in read_rows(stream, start, end):
        if row.startswith(_CONTINUED):
            yield _CONTINUED, row[1:], offset
        else:
            keyword, _, value = row.partition(b" ")
            yield keyword, value, offset


def read_comment(stream: "BinaryIO", start: int, end: int) -> "Iterator[str]":
    """The text of the comment whose entry is at `start`, in short pieces."""
    for keyword, value, offset in read_entries(stream, start, end):
        if offset > start and keyword != _CONTINUED:
            break
        yield unescape((value if offset > start else split_comment(value)[1]).decode())


def split_comment(value: bytes) -> "tuple[int, bytes]":
    """The number of moves before a comment, and its text as it is stored."""
    ply, text = value.split(b" ", 1)
    return int(ply.decode()), text


def parse_variation(value: bytes) -> "tuple[int, int]":
    """The line that a variation branches from, and after how many moves."""
    parent, ply = value.decode().split()
    return int(parent), int(ply)


def add_entries(record: Record, entries: "Iterable[tuple[bytes, bytes]]") -> None:
    """Put each in the record, or in its last line. RecordError at one that makes no sense."""
    for keyword, value in entries:
        try:
            is_sound = _add_to_line(record.lines[-1], keyword, value)
            is_sound = is_sound or _add_to_record(record, keyword, value)
        except (ValueError, OverflowError):
            is_sound = False
        if not is_sound:
            raise RecordError("the record is damaged at %r" % (keyword + b" " + value[:40]))


def _add_to_line(line: Line, keyword: bytes, value: bytes) -> bool:
    if keyword == b"moves":
        line.moves.extend(array("H", [parse_move(word) for word in value.decode().split()]))
    elif keyword == b"moves64":
        line.moves.extend(array("H", a2b_base64(value)))
    elif keyword == b"times64":
        _add_times(line, a2b_base64(value))
    elif keyword == b"times":
        _add_times(line, [int(word) for word in value.decode().split()])
    elif keyword == b"end":
        line.ending = parse_ending(value.decode())
        return _is_reason(line.ending[1])
    elif keyword == b"comment":
        ply, text = split_comment(value)
        line.comments[ply] = unescape(text.decode())
    else:
        return False
    return True


def _is_reason(word: str) -> bool:
    return word in (
        "checkmate", "no-legal-move", "resignation", "repetition", "perpetual-check",
        "declaration", "impasse", "time", "foul", "move-limit", "interrupted", ADJOURNED, NO_MATE,
    )  # fmt: skip


def _add_times(line: Line, times: "bytes | list[int]") -> None:
    """In an array if they fit: a list of 300 would want 2 KB of a board's heap in one piece."""
    if not line.times:
        line.times = array("h")
    for seconds in times:
        if not -1 <= seconds < 0x8000 and not isinstance(line.times, list):
            line.times = list(line.times)
        line.times.append(seconds)


def _add_to_record(record: Record, keyword: bytes, value: bytes) -> bool:
    text = unescape(value.decode())
    if keyword == b"start":
        record.start = START_SFEN if text == "startpos" else text
    elif keyword == b"sente":
        record.sente = text
    elif keyword == b"gote":
        record.gote = text
    elif keyword == b"date":
        record.date = text
    elif keyword == b"rules":
        record.move_limit, record.points_rule = map(int, text.split())
        return record.move_limit >= 0 and record.points_rule in (24, 27)
    elif keyword == b"tag":
        key, text = text.split("\t", 1)
        record.tags.append((unescape(key), text))
    elif keyword in (b"number", b"text"):
        key, text = text.split(" ", 1)
        record.settings[key] = int(text) if keyword == b"number" else text
    elif keyword == b"variation":
        number, ply = parse_variation(value)
        if not 0 <= number < len(record.lines):
            return False
        parent = record.lines[number]
        record.lines.append(Line(number, ply))
        return parent.ply <= ply <= parent.ply + len(parent.moves)
    else:
        return False
    return True
