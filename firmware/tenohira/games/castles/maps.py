"""Reads the maps' text: each is a line `English|日本語`, fifteen rows, and a blank line."""

from tenohira.games.castles.land import PLANE, SIZE, cell_at
from tenohira.paging import paged

# A ground's place in this string is its code. The player's come first: o x are fences.
_SYMBOLS = "#~T=.?,;oxabAB"


@paged
def split(text: str) -> "list[str]":
    return text.strip().split("\n\n")


def title(entry: str) -> "list[str]":
    """The map's name in English and in Japanese."""
    return entry[: entry.index("\n")].split("|")


@paged
def parse(entry: str) -> bytes:
    """The map's ground, as a plane."""
    return parse_rows(entry.split("\n")[1:])


@paged
def parse_rows(rows: "list[str]") -> bytes:
    whole = "".join(rows)
    if [len(row) for row in rows] != [SIZE] * SIZE or "?" in whole:
        raise ValueError("a map is 15 rows of 15 cells")
    if whole.count("A") != 1 or whole.count("B") != 1:
        raise ValueError("a map has one castle a side")
    plane = bytearray(PLANE)
    for number, row in enumerate(rows):
        start = cell_at(0, number)
        plane[start : start + SIZE] = bytes(map(_SYMBOLS.index, row))
    return bytes(plane)


@paged
def format_rows(plane: "bytes | memoryview") -> "list[str]":
    starts = [cell_at(0, row) for row in range(SIZE)]
    return ["".join([_SYMBOLS[code] for code in plane[at : at + SIZE]]) for at in starts]
