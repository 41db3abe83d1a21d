"""The collections of mate problems that the player has pushed, read a problem at a time.

A file's first line has the checksum of its second, which gives the count and the name. The third
has the offset of each row from the first row, and of the end, in six digits. A row is a checksum
and a problem.
"""

import os
from binascii import crc32

from micropython import const

from tenohira import files
from tenohira.games.shogi.studying.problem_file import format_problem, parse_problem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import BinaryIO

    from tenohira.games.shogi.studying.problem_file import Problem

VERSION = const(1)
FOLDER = "data"
_KIND = "problem-collection"
_PREFIX = "problems-"
_DIGITS = const(6)
_LONGEST_HEAD = const(200)


def file_name(key: int) -> str:
    """A collection's key stands for a length in the player's progress."""
    return "%s%d.txt" % (_PREFIX, key)


def keys_among(names: "Iterable[str]") -> "list[int]":
    keys = []
    for name in names:
        digits = name[len(_PREFIX) : -4]
        if digits.isdigit() and len(digits) == 3 and name == file_name(int(digits)):
            keys.append(int(digits))
    return sorted(keys)


def stored_keys() -> "list[int]":
    return keys_among(os.listdir(FOLDER)) if files.exists(FOLDER) else []


def open_collection(key: int) -> "BinaryIO":
    return open(FOLDER + "/" + file_name(key), "rb")


def read_head(file: "BinaryIO") -> "tuple[str, int, int]":
    """The name, the count and where the offsets begin. DamagedError or NewerError otherwise."""
    file.seek(0)
    head = file.read(_LONGEST_HEAD)
    end = head.find(b"\n", head.find(b"\n") + 1) + 1
    count, name = files.unseal(_KIND, VERSION, head[:end])[:-1].split(" ", 1)
    return name, int(count), end


def read_problem(file: "BinaryIO", index: int) -> "Problem":
    _, count, offsets = read_head(file)
    file.seek(offsets + index * _DIGITS)
    start, end = int(file.read(_DIGITS)), int(file.read(_DIGITS))
    file.seek(offsets + (count + 1) * _DIGITS + 1 + abs(start))
    row = file.read(min(abs(end - start), 600))
    if row[:8] != ("%08x" % crc32(row[9:-1])).encode():
        raise files.DamagedError("problem %d fails its checksum" % (index + 1))
    return parse_problem(row[9:-1].decode(), True)


def collection_bytes(name: str, problems: "Sequence[Problem]") -> bytes:
    rows, offsets = [], [0]
    for problem in problems:
        text = format_problem(problem)
        rows.append("%08x %s\n" % (crc32(text.encode()), text))
        offsets.append(offsets[-1] + len(rows[-1]))
    body = "".join(["%06d" % offset for offset in offsets] + ["\n"] + rows)
    return files.seal(_KIND, VERSION, "%d %s\n" % (len(problems), name)) + body.encode()
