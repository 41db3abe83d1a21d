"""Edits the bytecode of one function. MicroPython's py/bc.h and py/bc0.h describe it."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

# By an instruction's high four bits.
_TAKES_A_NAME, _TAKES_A_NUMBER, _JUMPS = (1,), (2, 3), (4,)
_WITH_AN_EXTRA_BYTE = (0x20, 0x21, 0x40)
# `__module__ = __name__; __qualname__ = "..."`. No function's instructions can begin like this.
_NUMBER = rb"[\x80-\xff]*[\x00-\x7f]"
_LABELS = re.compile(rb"\x11%s\x16%s\x10%s\x16%s" % (4 * (_NUMBER,)))


@dataclass(frozen=True)
class _Parts:
    signature: bytes
    sizes: bytes
    """Of the names with the lines, and of the cells."""
    names: list[bytes]
    """The function's, and its parameters'."""
    lines: bytes
    cells: bytes
    instructions: bytes


def with_first_line(code: bytes) -> bytes:
    """Cut the table of line numbers down to the line of the first statement."""
    parts = _parts_of(code)
    info = b"".join(parts.names) + parts.lines[: 1 + (parts.lines >= b"\x80")]
    sizes = (byte & 129 | (len(info) >> 6 * at & 63) << 1 for at, byte in enumerate(parts.sizes))
    return parts.signature + bytes(sizes) + info + parts.cells + parts.instructions


def without_class_labels(code: bytes) -> bytes:
    instructions = _parts_of(code).instructions
    labels = _LABELS.match(instructions)
    return code.removesuffix(instructions) + instructions[labels.end() :] if labels else code


def with_names_moved(code: bytes, places: Sequence[int]) -> bytes:
    """`places` has each name's new place in the module's table, which is never a later one."""

    def moved(number: bytes) -> bytes:
        """In as many bytes as before, so that every jump still lands."""
        place = places[sum((byte & 127) << 7 * at for at, byte in enumerate(number[::-1]))]
        return bytes(place >> 7 * at & 127 | 128 * (at > 0) for at in range(len(number)))[::-1]

    parts = _parts_of(code)
    edited = [parts.signature, parts.sizes, *map(moved, parts.names), parts.lines, parts.cells]
    stream = io.BytesIO(parts.instructions)
    while opcode := stream.read(1):
        edited.append(opcode)
        kind = opcode[0] >> 4
        if kind in _TAKES_A_NAME:
            edited.append(moved(_groups(stream)))
        elif kind in _TAKES_A_NUMBER:
            edited.append(_groups(stream))
        elif kind in _JUMPS:
            edited += [first := stream.read(1), stream.read(first[0] >> 7)]
        edited.append(stream.read(opcode[0] in _WITH_AN_EXTRA_BYTE))
    return b"".join(edited)


def _parts_of(code: bytes) -> _Parts:
    stream = io.BytesIO(code)
    signature, sizes = _groups(stream), _groups(stream)
    arguments = signature[0] & 3
    arguments += sum((byte & 4 | byte >> 3 & 1) << at for at, byte in enumerate(signature[1:]))
    end = stream.tell() + sum((byte >> 1 & 63) << 6 * at for at, byte in enumerate(sizes))
    names = [_groups(stream) for _ in range(1 + arguments)]
    lines = stream.read(end - stream.tell())
    cells = stream.read(sum((byte & 1) << at for at, byte in enumerate(sizes)))
    return _Parts(signature, sizes, names, lines, cells, stream.read())


def _groups(stream: io.BytesIO) -> bytes:
    """The bytes up to one without its top bit."""
    groups = stream.read(1)
    return groups + _groups(stream) if groups[0] & 128 else groups
