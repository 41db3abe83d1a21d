"""Finds the entries of a stored record, without holding more than a little of it in memory."""

from micropython import const

from .game import SIDE_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

    from .game import Outcome

_CHUNK_BYTES = const(512)


def entries(
    stream: "BinaryIO", end: int, max_rows: int = 0
) -> "Iterator[tuple[bytes, bytes, int]]":
    """Yield (keyword, value, offset) for each entry from here to the offset `end`.

    With `max_rows`, a value that runs on over more rows is cut short with an ellipsis.
    """
    offset = start = stream.tell()
    keyword = b""
    parts: list[bytes] = []
    for row in _rows(stream, end - offset):
        if not (parts and row.startswith(b"+")):
            if parts:
                yield keyword, b"".join(parts), start
            keyword, _, value = row.partition(b" ")
            parts, start = [value], offset
        elif not max_rows or len(parts) < max_rows:
            parts.append(row[1:])
        elif len(parts) == max_rows:
            parts.append("…".encode())
        offset += len(row) + 1
    if parts:
        yield keyword, b"".join(parts), start


def _rows(stream: "BinaryIO", length: int) -> "Iterator[bytes]":
    """MicroPython's readline asks the flash for each byte alone, which is many times slower."""
    rest = b""
    for done in range(0, length, _CHUNK_BYTES):
        rows = (rest + stream.read(min(length - done, _CHUNK_BYTES))).split(b"\n")
        rest = rows.pop()
        yield from rows
    if rest:
        yield rest


def parse_ending(text: str) -> "Outcome":
    winner, reason = text.split()
    return None if winner == "none" else SIDE_NAMES.index(winner), reason


def unescape(text: str) -> str:
    if "\\" not in text:
        return text
    parts = text.split("\\\\")
    return "\\".join([part.replace("\\n", "\n").replace("\\t", "\t") for part in parts])
