"""Finds the mate problems in a user's file. One that cannot be read spoils no other."""

import re
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from tenohira.games.shogi.records.record import Record, RecordError
from tenohira.games.shogi.sfen import ShogiError, parse_move
from tenohira_tools.records import formats, kif_reader, limits
from tenohira_tools.records.text import decode, narrow, quote, split_lines

# These see a line with ASCII digits and signs. Web addresses have underscores for spaces.
_BOARD = re.compile(
    r"(?<![\w+/])[\w+]{1,20}((/[\w+]{0,20}){3,}|(/[\w+]{0,20}){1,2}(?= [bw]\b))", re.ASCII
)
_NINE_RANKS = re.compile(r"[1-9+plnsgbrkPLNSGBRK]{1,18}(/[1-9+plnsgbrkPLNSGBRK]{1,18}){8}(?!/)")
_COMMENT = re.compile(r"//|#(?!\d|N/A|[A-Z/0]+[!?])")  # not a number, nor a spreadsheet's error
_BETWEEN_WORDS = re.compile(r"[\s,;_\"']+")
_MEANT_AS_MOVE = re.compile(r"(\d[a-z]\d|[A-Za-z]\*)[^/]*$")
_DIAGRAM_ROW = re.compile(r"\|.*[・玉王歩]")
_KIF_BODY = re.compile(
    r"[|+*&▲△☗☖]|\d+\.? ?(\d[\d一二三四五六七八九]|同|詰み|投了|中断)|まで|変化|手数 ?[-=]"
    r"|[先下]手の持|[先後上下]手番"
)
_RANKS = 9


@dataclass
class Entry:
    """A problem as the file gives it, or else the `fault` that kept it from being read."""

    where: str  # such as "line 3"; empty if it is the whole file
    sfen: str = ""
    moves: list[int] = field(default_factory=list)
    fault: str = ""


def read_entries(path: Path, warnings: list[str]) -> list[Entry]:
    try:
        with path.open("rb") as file:
            data = file.read(limits.MAX_FILE_BYTES + 1)
        lines = split_lines(decode(data)) if len(data) <= limits.MAX_FILE_BYTES else []
        texts = [narrow(line[:2000]) for line in lines] if len(lines) <= limits.MAX_LINES else []
        if any(map(_DIAGRAM_ROW.match, texts)):
            return _kif_entries(lines, texts)
        if any(map(_NINE_RANKS.search, texts)):
            return _sfen_entries(texts, warnings)
        records = formats.read_bytes(data, [])
    except OSError as error:
        return [Entry("", fault=error.strerror or str(error))]
    except ShogiError as error:
        return [Entry("", fault=str(error))]
    return [
        _entry(f"problem {number}" if len(records) > 1 else "", record)
        for number, record in enumerate(records, 1)
    ]


def _entry(where: str, record: Record) -> Entry:
    return Entry(where, record.start, list(record.main.moves))


def _kif_entries(lines: list[str], texts: list[str]) -> list[Entry]:
    """Several problems may be joined in one file. The headers above a diagram go with it."""
    starts, rows, body_end = [0], 0, 0
    for number, text in enumerate(texts):
        if text.startswith("+-") and number + 1 < len(texts) and texts[number + 1][:1] == "|":
            rows = rows and _RANKS  # a top border, so any diagram before it is over
        elif text.startswith("|"):
            if rows == _RANKS:
                starts.append(body_end)
            rows = rows % _RANKS + 1
            body_end = number + 1
        elif _KIF_BODY.match(text):
            body_end = number + 1
    entries: list[Entry] = []
    for start, end in zip(starts, [*starts[1:], len(lines)]):
        first = next(number for number in range(start, end) if texts[number]) + 1
        where = f"problem {len(entries) + 1}, from line {first}" if len(starts) > 1 else ""
        try:
            entries.append(_entry(where, kif_reader.read(lines[start:end], [])[0]))
        except RecordError as error:
            entries.append(Entry(where, fault=_moved_down(str(error), start)))
    return entries


def _moved_down(message: str, lines: int) -> str:
    return re.sub(r"^line (\d+)", lambda match: f"line {int(match[1]) + lines}", message)


def _sfen_entries(texts: list[str], warnings: list[str]) -> list[Entry]:
    """A number or a title may stand before the SFEN, and the solution or other columns after."""
    entries: list[Entry] = []
    for number, text in enumerate(texts, 1):
        if not text.strip(',;"') or _COMMENT.match(text):
            continue
        if board := _NINE_RANKS.search(text) or _BOARD.search(text):
            entries.append(Entry(f"line {number}"))
            words = _BETWEEN_WORDS.split(text[board.start() :].partition("#")[0])
            entries[-1].sfen, words = " ".join(words[:3]), words[3:]
            if words and words[0].isdigit():
                del words[0]
        else:
            words = _BETWEEN_WORDS.split(text)
            if not (entries and (words[0] == "moves" or _MEANT_AS_MOVE.match(words[0]))):
                warnings.append(f"line {number}: {quote(text)} is no SFEN, and is left out")
                continue
        words = words[words.index("moves") + 1 :] if "moves" in words else words
        try:
            entries[-1].moves += map(parse_move, takewhile(_MEANT_AS_MOVE.match, words))
        except ShogiError as error:
            entries[-1].fault = str(error)
    return entries
