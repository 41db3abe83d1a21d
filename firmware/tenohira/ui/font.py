"""Three sizes of anti-aliased text, read from flash through a small cache.

fonts.bin is blocks of 512 bytes. The first two hold "TF", a version, the number of buckets and
each face's 256 advances. The rest are the buckets. A glyph lives in the bucket that its code
gives, so fetching one costs a single read; only rare kanji overflow into others.
"""

from array import array

from micropython import const

from tenohira.files import beside
from tenohira.ui import pixels

_FACES = const(3)
_BLOCK = const(512)
_FIRST_BUCKET = const(2)
_PROBES = const(12)
_PLACEHOLDER = const(0xFFFD)

_CACHE_SIZE = const(1536)
_CACHE_SLOTS = const(128)
_SCRATCH_SIZE = const(640)  # a block, the largest disc, a shogi piece, or two rows of a screen
_LONGEST_LINE = const(110)  # characters; enough of the narrowest letter to cross the screen
_UNLIMITED = const(0x100000)


class Glyphs:
    """The font file and the buffers that all faces share."""

    def __init__(self, path: str) -> None:
        self._file = open(path, "rb")  # noqa: SIM115
        self._buckets = int.from_bytes(self._file.read(6)[4:], "little")
        self.advances = memoryview(self._file.read(_FACES * 256))
        self.cache = bytearray(_CACHE_SIZE)
        self.slots = array("H", bytes(2 * _CACHE_SLOTS + 4))
        self.slots[_CACHE_SLOTS] = 1
        self.slots[_CACHE_SLOTS + 1] = _CACHE_SIZE
        self.codes = array("H", bytes(2 * _LONGEST_LINE + 2))
        self.scratch = memoryview(bytearray(_SCRATCH_SIZE))
        self._block = self.scratch[:_BLOCK]

    def find(self, code: int, face: int) -> int:
        """Bring a glyph into the cache and return its place there, or 0 if the face lacks it."""
        for probe in range(_PROBES):
            bucket = (code + face * 170 + probe * (1 + code % 97)) % self._buckets
            self._file.seek((_FIRST_BUCKET + bucket) * _BLOCK)
            self._file.readinto(self._block)
            place = pixels.cache_glyph(code, face, self.scratch, _BLOCK, self.cache, self.slots)
            if place:
                return place
        return 0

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
        codes = self.glyphs.codes
        return pixels.lay_out(text, len(text), limit, self.advances, codes, _LONGEST_LINE)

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
        codes = self.glyphs.codes
        width = pixels.lay_out(text, len(text), _UNLIMITED, self.advances, codes, _LONGEST_LINE)
        if codes[0] > _LONGEST_LINE:
            codes[0] = _LONGEST_LINE
        return width


_glyphs = Glyphs(beside(__file__, "fonts.bin"))
SCRATCH = _glyphs.scratch
SMALL = Font(_glyphs, 0, 14)
BODY = Font(_glyphs, 1, 17)
LARGE = Font(_glyphs, 2, 23)
