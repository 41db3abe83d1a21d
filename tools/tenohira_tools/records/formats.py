"""Records from files and to files. A file's content tells its format, never its name."""

import re
from collections.abc import Callable
from pathlib import Path

from tenohira.games.shogi.records.record import UNKNOWN_TIME, Record, RecordError
from tenohira_tools.records import csa, jkf, kif_reader, kif_writer, limits, usi
from tenohira_tools.records.text import decode, narrow, split_lines, windows_signs
from tenohira_tools.records.tree import depth_first

_Reader = Callable[[list[str], list[str]], list[Record]]

# The first line that one of these matches decides. Titles above it match none.
_SIGNATURES: tuple[tuple[re.Pattern[str], _Reader], ...] = (
    (re.compile(r'\{\s*("|$)'), jkf.read),
    (
        re.compile(r"(V[23](\.\d)?|PI(\d\d[A-Z]{2})*)(,|$)|P1\s*[-+*]|P[-+]\d|[-+]\d{4}[A-Z]{2}"),
        csa.read,
    ),
    (usi.GAME_START, usi.read),
    (
        re.compile(
            r"#KIF|(手合割|[▲△☗☖]?[先後上下]手(の持駒)?)\s*:|手数\s*--|\+-{9}|[▲▼☗△▽☖]\s*[1-9][1-9一二三四五六七八九]"
            r"|\d{1,6}\.?\s*[1-9][1-9一二三四五六七八九][歩香桂銀金角飛玉王と成馬龍竜全圭杏]"
        ),
        kif_reader.read,
    ),
)
_PSN = re.compile(
    r'\[\w+ +"|\[(Sente|Gote|Black|White)\b|(\d+\. ?)?\+?[PLNSGBRK](\d[a-i])?[-x*\']\d[a-i]'
)
_WRITERS: dict[str, Callable[[Record], str]] = {
    "kif": kif_writer.write_kif,
    "kifu": kif_writer.write_kif,
    "ki2": kif_writer.write_ki2,
    "ki2u": kif_writer.write_ki2,
    "csa": csa.write,
    "jkf": jkf.write,
    "usi": usi.write,
    "sfen": usi.write,
}


def read_file(path: Path, warnings: list[str]) -> list[Record]:
    """The games in a file: one at least. RecordError names the line that is at fault."""
    with path.open("rb") as file:
        return read_bytes(file.read(limits.MAX_FILE_BYTES + 1), warnings)


def read_bytes(data: bytes, warnings: list[str]) -> list[Record]:
    if len(data) > limits.MAX_FILE_BYTES:
        raise RecordError(f"a file may be {limits.MAX_FILE_BYTES >> 20} MB large at most")
    lines = split_lines(decode(data))
    if len(lines) > limits.MAX_LINES:
        raise RecordError(f"a file may be {limits.MAX_LINES:,} lines long at most")
    for line in lines:
        text = narrow(line[:200])
        for signature, read in _SIGNATURES:
            if signature.match(text):
                return read(lines, warnings)
    text = "".join(lines).strip()
    if not text:
        raise RecordError("the file is empty")
    if any(_PSN.match(line.strip()) for line in lines):
        raise RecordError("this looks like PSN, which is not read: save it as KIF or CSA")
    if text.startswith("position"):
        raise RecordError("line 1: expected 'startpos' or 'sfen SFEN' after 'position'")
    raise RecordError("this is no KIF, KI2, CSA or JKF record, nor a USI position line")


def format_named(extension: str) -> str:
    """The format for an extension, with or without its dot and in either case."""
    name = extension.lower().removeprefix(".")
    if name not in _WRITERS:
        known = " ".join("." + name for name in _WRITERS)
        raise RecordError(f"no format has the extension '.{name}': use one of {known}")
    return name


def write_bytes(record: Record, format_name: str, warnings: list[str]) -> bytes:
    """The record in a format. It is read back, so that every loss is certain to be reported."""
    data = _encode(_WRITERS[format_name](record), format_name, warnings)
    try:
        copy = read_bytes(data, [])[0]
    except RecordError as error:
        raise RecordError(f"as {format_name.upper()} it could not be read again: {error}")
    before, after = _contents(record, len(copy.lines) > 1), _contents(copy, True)
    lost = [part for part in before if _differ(before[part], after[part])]
    if "moves" in lost:
        raise RecordError(f"{format_name.upper()} cannot hold this game's moves")
    if lost:
        warnings.append(f"{format_name.upper()} cannot hold all of the {', '.join(lost)}")
    return data


def _encode(text: str, format_name: str, warnings: list[str]) -> bytes:
    """.kif and .ki2 are Shift_JIS by custom, unless that would cost a character."""
    if format_name in ("kif", "ki2"):
        for_windows = windows_signs(text).replace("\n", "\r\n")
        data = for_windows.encode("cp932", "replace")
        if data.decode("cp932") == for_windows:
            return data
        warnings.append("Shift_JIS lacks some of the characters, so the file is in UTF-8")
    if format_name in ("kif", "kifu"):
        text = "#KIF version=2.0 encoding=UTF-8\n" + text
    elif format_name in ("ki2", "ki2u"):
        text = "#KI2 version=2.0 encoding=UTF-8\n" + text
    return text.encode()


def _differ(before: object, after: object) -> bool:
    return before != after and windows_signs(repr(before)) != windows_signs(repr(after))


def _contents(record: Record, deep: bool) -> dict[str, object]:
    """The parts of a record by name. If `deep`, times and comments include the variations'."""
    main, *variations = (
        (
            line.ply,
            line.moves,
            {index: time for index, time in enumerate(line.times) if time != UNKNOWN_TIME},
            sorted(line.comments.items()),
            line.ending,
        )
        for line in (record.lines[number] for number in depth_first(record))
    )
    return {
        "moves": (record.start, main[1]),
        "names": (record.sente, record.gote),
        "headers": (record.date, sorted(record.tags, key=lambda tag: windows_signs(repr(tag)))),
        "times": (main[2], [line[2] for line in variations if deep and line[2]]),
        "comments": (main[3], [line[3] for line in variations if deep and line[3]]),
        "variations": [(line[0], line[1], line[4]) for line in variations],
        "ending": main[4],
    }
