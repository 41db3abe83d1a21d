"""Sheets of equal-sized pictures with smooth edges, read from flash as they are drawn.

A sheet is "TS", a version byte, then width, height, count and palette size as 16-bit numbers;
the palette, as pairs of a colour and an alpha from 0 to 32; and one palette index a pixel.
"""

import struct

from micropython import const

_HEADER = const(12)


class Sheet:
    """An open sheet. Close it when its screen closes: littlefs holds 1 KB for an open file."""

    def __init__(self, path: str) -> None:
        self._file = open(path, "rb")  # noqa: SIM115
        header = self._file.read(_HEADER)
        if len(header) < _HEADER or header[:3] != b"TS\1":
            self._file.close()
            raise ValueError("%s is not a sprite sheet" % path)
        self.width, self.height, self.count, colours = struct.unpack("<4x4H", header)
        self.palette = self._file.read(4 * colours)
        self.indices: memoryview | None = None

    def read(self, start: int, into: "memoryview") -> None:
        """Fill a buffer with pixels, counted from the first pixel of the first sprite."""
        self._file.seek(_HEADER + len(self.palette) + start)
        self._file.readinto(into)

    def load(self, buffer: "bytearray | memoryview") -> None:
        """Move the pixels into a buffer of width * height * count bytes, and close the file."""
        size = self.width * self.height * self.count
        if len(buffer) < size:
            raise ValueError("the sheet needs %d bytes" % size)
        self.indices = memoryview(buffer)[:size]
        self.read(0, self.indices)
        self.close()

    def close(self) -> None:
        self._file.close()
