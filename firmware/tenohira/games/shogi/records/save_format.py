"""A record as text, for the saved game and the library. docs/records.md has the format.

Each entry is a keyword and a value. Whoever stores the text keeps VERSION and a CRC-32 with it.
"""

from binascii import b2a_base64, crc32

from micropython import const

from tenohira.games.shogi.game import SIDE_NAMES
from tenohira.games.shogi.sfen import START_SFEN, format_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from tenohira.games.shogi.game import Outcome
    from tenohira.games.shogi.records.record import Record

VERSION = const(1)
# Rows are kept short, so that a board never needs a large piece of its heap for one.
_MOVES_PER_ROW = const(20)
_PACKED_PER_ROW = const(240)
_CHARACTERS_PER_ROW = const(100)


def dumps(record: "Record", packed: bool = False) -> str:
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
            _add_words(rows, "moves", line.moves, format_move)
        if packed and all(0 <= seconds < 256 for seconds in line.times):
            _add_packed(rows, "times64", bytes(iter(line.times)))  # not an array's raw bytes
        else:
            _add_words(rows, "times", line.times, str)
        if line.ending:
            rows.append("end " + format_ending(line.ending))
        for ply in sorted(line.comments):
            _add_text(rows, "comment", "%d %s" % (ply, line.comments[ply]))
    rows.append("")
    return "\n".join(rows)


def fingerprint(record: "Record") -> str:
    """The checksum under which the library would list the record."""
    return "%08x" % crc32(dumps(record, True).encode())


def format_ending(ending: "Outcome") -> str:
    winner, reason = ending
    return ("none" if winner is None else SIDE_NAMES[winner]) + " " + reason


def escape(text: str) -> str:
    """Keep any text on one row, so that a name or a comment cannot pass for an entry."""
    return text.replace("\\", "\\\\").replace("\n", "\\n").replace("\t", "\\t")


def _add_text(rows: list[str], keyword: str, text: str) -> None:
    lead = keyword + " "
    for start in range(0, len(text), _CHARACTERS_PER_ROW):
        rows.append(lead + escape(text[start : start + _CHARACTERS_PER_ROW]))
        lead = "+"


def _add_words(
    rows: list[str], keyword: str, numbers: "Sequence[int]", spell: "Callable[[int], str]"
) -> None:
    for start in range(0, len(numbers), _MOVES_PER_ROW):
        rows.append(keyword + " " + " ".join(map(spell, numbers[start : start + _MOVES_PER_ROW])))


def _add_packed(rows: list[str], keyword: str, data: bytes) -> None:
    for start in range(0, len(data), _PACKED_PER_ROW):
        digits = b2a_base64(data[start : start + _PACKED_PER_ROW])
        rows.append(keyword + " " + digits.decode().strip())
