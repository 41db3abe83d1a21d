"""Three sizes of anti-aliased text, read from flash through a small cache.

fonts.bin is a header, each face's 256 advances, a table of buckets, and the buckets. A glyph
lives in the bucket that its code gives, so that fetching one costs a single seek and read.
"""

from array import array

from micropython import const

from tenohira.files import beside
from tenohira.ui import pixels

_HEADER = const(4)
_FACES = const(3)
_BUCKETS = const(509)
_BUCKET_UNIT = const(8)
_PLACEHOLDER = const(0xFFFD)

_CACHE_SIZE = const(2048)
_CACHE_SLOTS = const(128)
_SCRATCH_SIZE = const(960)
_LONGEST_LINE = const(110)  # characters; enough of the narrowest letter to cross the screen
_UNLIMITED = const(0x100000)


class Glyphs:
    """The font file and the buffers that all faces share."""

    def __init__(self, path: str) -> None:
        self._file = open(path, "rb")  # noqa: SIM115
        self._file.seek(_HEADER)
        self.advances = memoryview(self._file.read(_FACES * 256))
        self._buckets = array("H", bytes(2 * _BUCKETS + 2))
        self._file.readinto(self._buckets)  # type: ignore[arg-type, unused-ignore]
        self.cache = bytearray(_CACHE_SIZE)
        self.slots = array("H", bytes(2 * _CACHE_SLOTS + 4))
        self.slots[_CACHE_SLOTS] = 1
        self.slots[_CACHE_SLOTS + 1] = _CACHE_SIZE
        self.codes = array("H", bytes(2 * _LONGEST_LINE + 2))
        self.scratch = memoryview(bytearray(_SCRATCH_SIZE))

    def find(self, code: int, face: int) -> int:
        """Bring a glyph into the cache and return its place there, or 0 if the face lacks it."""
        bucket = (code + face * 170) % _BUCKETS
        start = self._buckets[bucket]
        size = (self._buckets[bucket + 1] - start) * _BUCKET_UNIT
        self._file.seek(start * _BUCKET_UNIT)
        self._file.readinto(self.scratch[:size])
        return pixels.cache_glyph(code, face, self.scratch, size, self.cache, self.slots)

    def fetch(self, code: int, face: int) -> int:
        return self.find(code, face) or self.find(_PLACEHOLDER, face)


class Font:
    """One size of text. `height` is the distance between lines."""

    def __init__(self, glyphs: Glyphs, face: int, height: int) -> None:
        self.glyphs = glyphs
        self.face = face
        self.height = height
        self.advances = glyphs.advances[face * 256 : face * 256 + 256]

    def width(self, text: str, limit: int = _UNLIMITED) -> int:
        """Return the width of the text, or of as much of it as fits the limit."""
        data = text.encode()
        codes = self.glyphs.codes
        return pixels.lay_out(data, len(data), limit, self.advances, codes, _LONGEST_LINE)

    def count(self, text: str, width: int) -> int:
        """Return how many characters from the start of the text fit the width."""
        self.width(text, width)
        return self.glyphs.codes[0]

    def fit(self, text: str, width: int) -> str:
        """Return the text, cut short with an ellipsis if it is too wide."""
        if self.width(text) <= width:
            return text
        return text[: self.count(text, width - self.width("…"))].rstrip() + "…"

    def lay_out(self, text: str) -> int:
        """Prepare one line for `pixels.draw_glyphs`, and return its width."""
        width = self.width(text)
        if self.glyphs.codes[0] > _LONGEST_LINE:
            self.glyphs.codes[0] = _LONGEST_LINE
        return width


_glyphs = Glyphs(beside(__file__, "fonts.bin"))
SMALL = Font(_glyphs, 0, 14)
BODY = Font(_glyphs, 1, 17)
LARGE = Font(_glyphs, 2, 23)
