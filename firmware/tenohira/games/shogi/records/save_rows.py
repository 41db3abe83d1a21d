"""Reads stored text in pieces small enough for a fragmented heap."""

from micropython import const

from tenohira.games.shogi.game import SIDE_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

    from tenohira.games.shogi.game import Outcome

CHUNK_BYTES = const(256)


def read_rows(stream: "BinaryIO", offset: int, end: int) -> "Iterator[tuple[bytes, int]]":
    """Yield each row between two offsets, with its own offset.

    MicroPython's readline asks the flash for each byte alone, which is many times slower.
    """
    stream.seek(offset)
    rest = b""
    for done in range(offset, end, CHUNK_BYTES):
        rows = (rest + stream.read(min(end - done, CHUNK_BYTES))).split(b"\n")
        rest = rows.pop()
        for row in rows:
            yield row, offset
            offset += len(row) + 1
    if rest:
        yield rest, offset


def parse_ending(text: str) -> "Outcome":
    winner, reason = text.split()
    return None if winner == "none" else SIDE_NAMES.index(winner), reason


def unescape(text: str) -> str:
    if "\\" not in text:
        return text
    parts = text.split("\\\\")
    return "\\".join([part.replace("\\n", "\n").replace("\\t", "\t") for part in parts])
