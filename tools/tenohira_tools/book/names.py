"""Compiles names.toml into the tables that `studying/names.py` reads, and describes."""

import itertools
import re
import struct
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tenohira.games.shogi import codes
from tenohira.games.shogi.sfen import parse_square
from tenohira.games.shogi.studying import names
from tenohira_tools.book.source import check_keys, read_source
from tenohira_tools.errors import ToolError

NAMES_SOURCE = Path(__file__).with_name("names.toml")

_KINDS = "KPLNSBRG"
_LAST_PLY = {"castle": names.LAST_PLY, "strategy": 50}
_REQUIRED = {"id": str, "en": str, "ja": str, "shapes": list}
_OPTIONAL = {"by": int, "calm": bool, "both": bool, "also": list}
_PIECE = re.compile(r"([KPLNSBRGkplnsbrg])?([1-9][a-i]|\*)")
_MOST_NAMES = 256 - names.NAME_CELL
_MOST_SHAPES = 256

Pair = tuple[int, int]  # a cell, and what it holds


@dataclass
class Shape:
    data: bytes
    triggers: set[Pair]


def _name_pair(word: str, ids: list[str]) -> Pair:
    name = word.removeprefix("their:")
    if name not in ids:
        raise ValueError(f"{word} is neither a piece on a square nor an id")
    cell = names.NAME_CELL + ids.index(name)
    return (cell, codes.owner_bit(0)) if name == word else (256 - cell, codes.owner_bit(1))


def _pairs(clause: str, ids: list[str]) -> list[Pair]:
    pairs, letter = [], ""
    for word in clause.split("/"):
        match = _PIECE.fullmatch(word)
        if not match or not (letter := match[1] or letter):
            pairs.append(_name_pair(word, ids))
            continue
        kind, side = _KINDS.index(letter.upper()), int(letter.islower())
        if match[2] != "*":
            cell = names.BOARD_CELL + parse_square(match[2])
        else:
            cell = 256 - names.HAND_CELL - kind if side else names.HAND_CELL + kind
        pairs.append((cell, kind | codes.owner_bit(side)))
    return pairs


def _shape(text: str, entry: dict[str, Any], kind: str, ids: list[str]) -> Shape:
    last_ply, origin = entry.get("by", _LAST_PLY[kind]), 0
    clauses: list[int] = []
    own: set[Pair] = set()
    marked: set[Pair] = set()
    for word in text.split():
        if match := re.fullmatch(r"by:([0-9]+)", word):
            last_ply = int(match[1])
        elif match := re.fullmatch(r"from:([1-9][a-i])", word):
            origin = names.BOARD_CELL + parse_square(match[1])
        else:
            pairs = _pairs(word.lstrip("!>"), ids)
            clauses += [len(pairs) + names.NONE_OF * (word[0] == "!"), *itertools.chain(*pairs)]
            if word[0] != "!":
                (marked if word[0] == ">" else own).update(
                    (cell, piece)
                    for cell, piece in pairs
                    if cell < names.NAME_CELL and codes.owner_of(piece) == codes.SENTE
                )
    if not marked | own:
        raise ValueError(f'"{text}" has no piece of the side\'s own')
    if not 0 < last_ply <= names.LAST_PLY:
        raise ValueError(f"by is a ply from 1 to {names.LAST_PLY}")
    given = [_name_pair(str(name), ids)[0] for name in [*entry.get("also", []), entry["id"]]]
    if entry.get("both"):
        given = [256 - cell for cell in given] + given
    calm = names.CALM * (kind == "strategy" or entry.get("calm", False))
    return Shape(bytes([last_ply, calm, origin, *given, 0, *clauses, 0]), marked or own)


def _halfwords(lengths: list[int]) -> bytes:
    """Where each of some pieces begins, and where the last one ends."""
    return struct.pack(f"<{len(lengths) + 1}H", 0, *itertools.accumulate(lengths))


def _tables(shapes: list[Shape]) -> list[bytes]:
    by_cell: dict[int, bytes] = defaultdict(bytes)
    for number, shape in enumerate(shapes):
        for cell, piece in sorted(shape.triggers):
            by_cell[cell] += bytes([piece, number])
    triggers = [by_cell[cell] for cell in range(names.FIRST_CELL, names.NAME_CELL)]
    return [
        _halfwords([len(each) for each in triggers]),
        b"".join(triggers),
        _halfwords([len(shape.data) for shape in shapes[:-1]]),
        b"".join(shape.data for shape in shapes),
    ]


def compile_names(path: Path = NAMES_SOURCE) -> bytes:
    source = read_source(path, set(_LAST_PLY))
    entries = [(kind, entry) for kind in _LAST_PLY for entry in source[kind]]
    ids = [entry.get("id", "") for _, entry in entries]
    if len(ids) > _MOST_NAMES:
        raise ToolError(f"{path.name} has more than {_MOST_NAMES} names")
    shapes: list[Shape] = []
    for kind, entry in entries:
        try:
            check_keys(entry, _REQUIRED, _OPTIONAL)
            if ids.count(entry["id"]) > 1:
                raise ValueError("the id is used twice")
            shapes += [_shape(str(text), entry, kind, ids) for text in entry["shapes"]]
        except ValueError as error:
            raise ToolError(f"{path.name}: {kind} {entry.get('id', '')}: {error}")
    if not 0 < len(shapes) <= _MOST_SHAPES:
        raise ToolError(f"{path.name} must have 1 to {_MOST_SHAPES} shapes")
    tables = _tables(shapes)
    sizes = struct.pack(names.SIZES, len(source["castle"]), *map(len, tables))
    labels = "".join("{id}\t{en}\t{ja}\n".format(**entry) for _, entry in entries)
    return names.HEADER + sizes + b"".join(tables) + labels.encode()
