"""Sheets of equal-sized pictures with smooth edges, read from flash as they are drawn.

A sheet is "TS", a version and the rows in a block, a byte each; width, height, count and palette
size, as 16-bit numbers; and the palette, as pairs of a colour and an alpha from 0 to 32. The
sprites lie one below another. In version 1, one palette index a pixel follows.

Version 2 cuts the rows into blocks that fit the scratch buffer. It gives the length of the
longest, where each starts in the file, and where the last ends. In a block, a byte below the
palette's size is a pixel. Any other makes the pixel before it a run of 3 + byte - size.
"""

import struct
from array import array

from micropython import const

from tenohira.ui import pixels
from tenohira.ui.font import SCRATCH

_HEADER = const(12)


class Sheet:
    """An open sheet. Close it when its screen closes: littlefs holds 1 KB for an open file.

    `file`, `block` (its size in pixels), `room` and `layout` are for `pixels.fetch`. The layout is
    the first byte that means a run, or 0 if none does, and then the places of the blocks.
    """

    def __init__(self, path: str) -> None:
        self.file = file = open(path, "rb")  # noqa: SIM115
        header = (file.read(_HEADER) + bytes(_HEADER))[:_HEADER]
        rows, self.width, self.height, self.count, colours = struct.unpack("<3xB4H", header)
        is_coded = header[:3] == b"TS\2" and 0 < rows * self.width <= len(SCRATCH)
        if not (is_coded or header[:3] == b"TS\1") or not (self.width and colours):
            file.close()
            raise ValueError("%s is not a sprite sheet" % path)
        self.palette = file.read(4 * colours)
        self.indices: memoryview | None = None
        if is_coded:
            # Reading no more than the longest often leaves the next block in littlefs's cache.
            self.room = SCRATCH[: int.from_bytes(file.read(2), "little")]
            blocks = -(-self.height * self.count // rows)
            self.layout = array("H", header[-2:] + file.read(2 * blocks + 2))
        else:
            rows = len(SCRATCH) // self.width
            self.room = SCRATCH
            self.layout = array("H", (0, file.tell()))
        self.block = rows * self.width

    def read(self, start: int, into: "memoryview") -> None:
        """Fill a buffer with pixels, counted from the first pixel of the first sprite."""
        if not self.layout[0]:
            self.file.seek(self.layout[1] + start)
            self.file.readinto(into)
            return
        end = min(start + len(into), self.width * self.height * self.count)
        at = start
        while at < end:
            first = at - pixels.fetch(at, end, self.block, self, SCRATCH)
            count = min(end - at, self.block - first)
            into[at - start : at - start + count] = SCRATCH[first : first + count]
            at += count

    def load(self, buffer: "bytearray | memoryview") -> None:
        """Move the pixels into a buffer of width * height * count bytes, and close the file."""
        size = self.width * self.height * self.count
        if len(buffer) < size:
            raise ValueError("the sheet needs %d bytes" % size)
        self.indices = memoryview(buffer)[:size]
        self.read(0, self.indices)
        self.close()

    def close(self) -> None:
        self.file.close()
