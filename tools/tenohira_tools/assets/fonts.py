"""Make the firmware's fonts.bin from Noto Sans CJK: python -m tenohira_tools.assets.fonts

The body face holds every level 1 kanji of JIS X 0208, for names and comments. The other two hold
only the characters that the firmware's own text uses. `tenohira.ui.font` describes the file.
"""

import ast
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image, ImageDraw

from tenohira_tools.assets.typefaces import noto
from tenohira_tools.paths import COURSE, FIRMWARE_PACKAGE
from tenohira_tools.text_files import read_lines

if TYPE_CHECKING:
    from tenohira.ui.font import Font  # importing it opens the file that this tool makes

FONT_FILE = FIRMWARE_PACKAGE / "ui" / "fonts.bin"
_BOOK_SOURCES = Path(__file__).parents[1] / "book"  # they name the castles and openings
_LONGEST_TITLE = 12

_SIGNATURE = b"TF\1\0"
_BLOCK = 512
_PROBES = 12
_LARGEST_DISC = 12
_LEFT_BIAS = 2
_NARROWEST_SPACE = 3
_PLACEHOLDER = "\ufffd"
_CHIPS = "▴▵"  # these hold ▲ and △ as they are drawn in light ink
_NARROW_PUNCTUATION = range(0x2010, 0x2030)  # stored in the place of the C1 control codes

_ASCII = {chr(code) for code in range(0x21, 0x7F)}
_LATIN_1 = {chr(code) for code in range(0xA0, 0x100)}
_SYMBOLS = set(
    "‐–—―‘’“”•…‹›←↑→↓▲△▼▽◀▶○●◎□■★☆☗☖　、。・「」（）！？：ー々〜" + _PLACEHOLDER + _CHIPS
)
_DIGITS = set("０１２３４５６７８９一二三四五六七八九十")
# Kanji beyond level 1 that are common in family names and in writing about shogi.
_EXTRA_KANJI = set(
    "澤齋齊邊邉廣濱嶋髙﨑國眞惠條櫻冨萬壽與會藏實禮將榮峯聰翔凛颯莉遙絆棊竜龍碧凌頌"
)


@dataclass(frozen=True)
class Face:
    size: int
    height: int
    baseline: int
    latin_weight: str
    kanji_weight: str


FACES = (
    Face(size=11, height=14, baseline=11, latin_weight="Medium", kanji_weight="Regular"),
    Face(size=13, height=17, baseline=13, latin_weight="Medium", kanji_weight="Regular"),
    Face(size=18, height=23, baseline=18, latin_weight="Bold", kanji_weight="Bold"),
)


def _strings(tree: ast.AST) -> Iterator[str]:
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and node not in docstrings:
            if isinstance(node.value, str):
                yield node.value
            elif isinstance(node.value, bytes):
                yield _text_or_nothing(node.value)


def _firmware_texts() -> tuple[list[str], list[str]]:
    """Return all of the firmware's text, and the part of it that may be shown large.

    That is the short strings of modules that use LARGE, and of those that hand them text.
    """
    texts = [path.read_text(encoding="utf-8") for path in FIRMWARE_PACKAGE.rglob("*.txt")]
    texts += [path.read_text(encoding="utf-8") for path in _BOOK_SOURCES.glob("*.toml")]
    titles = []
    for path in FIRMWARE_PACKAGE.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        strings = list(_strings(ast.parse(source)))
        texts += strings
        if path.stem in ("__init__", "app", "wording") or re.search(r"\bLARGE\b", source):
            titles += [text for text in strings if len(text) <= _LONGEST_TITLE]
    return texts, titles


def _text_or_nothing(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return ""


def _jis_rows(*rows: int) -> set[str]:
    pairs = (bytes((0xA0 + row, 0xA0 + cell)) for row in rows for cell in range(1, 95))
    return {text for pair in pairs if len(text := pair.decode("euc_jp", "ignore")) == 1}


def repertoires() -> tuple[set[str], set[str], set[str]]:
    """Return the characters of the small, body and large faces."""
    texts, titles = _firmware_texts()
    used = {each for text in texts for each in text if each.isprintable() and each > "\xa0"}
    in_titles = used.intersection("".join(titles))
    common = _ASCII | _SYMBOLS | _DIGITS
    kana = _jis_rows(4, 5)
    everyday = _jis_rows(1, 3, *range(16, 48)) | _EXTRA_KANJI | set("～－※")
    return common | used, common | kana | used | _LATIN_1 | everyday, common | in_titles


def _code(character: str) -> int:
    code = ord(character)
    return code - _NARROW_PUNCTUATION.start + 0x80 if code in _NARROW_PUNCTUATION else code


def has_glyph(font: "Font", character: str) -> bool:
    """Tell whether the committed file can show a character."""
    return character == " " or bool(font.glyphs.find(_code(character), font.face))


def _render(character: str, face: Face, shrink: int = 0) -> tuple[np.ndarray, int]:
    """Return a character's coverage, drawn _LEFT_BIAS pixels in, and its advance."""
    image = Image.new("L", (face.size + 2 * _LEFT_BIAS + 2, face.height))
    if character in "‹›" + _PLACEHOLDER + _CHIPS:
        return np.asarray(_draw_symbol(character, face, image.size)), face.size
    narrow = _code(character) < 0x100
    font = noto("Sans", face.latin_weight if narrow else face.kanji_weight, face.size - shrink)
    draw = ImageDraw.Draw(image)
    # The font's own ellipsis and quotes are as wide as a kanji, which looks wrong in English.
    shape = {"…": "...", "‘": "'", "’": "'", "“": '"', "”": '"', "•": "・"}.get(
        character, character
    )
    natural = round(font.getlength(shape))
    advance = face.size // 2 if character == "•" else natural if narrow else face.size
    draw.text((_LEFT_BIAS + (advance - natural) // 2, face.baseline), shape, 255, font, "ls")
    return np.asarray(image), advance


def _draw_symbol(character: str, face: Face, size: tuple[int, int]) -> Image.Image:
    """Draw the chevrons of buttons, the sides' chips, and the box for a missing character."""
    scale = 8
    image = Image.new("L", (size[0] * scale, size[1] * scale))
    draw = ImageDraw.Draw(image)
    if character == _PLACEHOLDER:
        left, bottom = (_LEFT_BIAS + 1) * scale, (face.baseline + 1) * scale
        side = (face.size - 2) * scale
        draw.rectangle((left, bottom - side, left + side - 1, bottom - 1), None, 190, scale)
    elif character in _CHIPS:
        side = (face.size - 1) * scale
        left, bottom = _LEFT_BIAS * scale, (face.baseline + 1) * scale
        draw.rounded_rectangle((left, bottom - side, left + side - 1, bottom - 1), scale * 2, 255)
        base, apex = bottom - scale - 1, (left + side / 2, bottom - side + scale / 2)
        corners = [(left + scale / 2, base), (left + side - scale / 2, base), apex]
        draw.polygon(corners, 255 if character == "▵" else 0, 0, scale)
    else:
        x, y = (_LEFT_BIAS + face.size / 2) * scale, face.height / 2 * scale
        reach = face.size * scale * (0.15 if character == "›" else -0.15)
        points = [(x - reach, y - 2 * reach), (x + reach, y), (x - reach, y + 2 * reach)]
        draw.line(points, 255, round(face.size * scale / 8), "curve")
    return image.reduce(scale)


def _pack(code: int, face_number: int, coverage: np.ndarray) -> bytes:
    bits = 4 if code < 0x100 else 2
    # Light text on a dark panel looks thinner than it is, so partial coverage is lifted a little.
    levels = np.rint((coverage / 255) ** (1 if code < 0x20 else 0.85) * ((1 << bits) - 1)).astype(
        np.uint8
    )
    rows, columns = np.nonzero(levels)
    left, top = (int(columns.min()), int(rows.min())) if rows.size else (0, 0)
    levels = levels[top : rows.max(initial=-1) + 1, left : columns.max(initial=-1) + 1]
    height, width = levels.shape
    header = struct.pack(
        "<H4B", code, face_number << 5 | left, (bits == 4) << 7 | top, width, height
    )
    planes = np.unpackbits(levels.reshape(-1, 1), axis=1, count=bits, bitorder="little")
    return header + np.packbits(planes.ravel(), bitorder="little").tobytes()


def _disc(radius: int) -> np.ndarray:
    """Return the coverage of a disc, from which the canvas makes round corners."""
    scale = 16
    image = Image.new("L", ((2 * radius + _LEFT_BIAS) * scale, 2 * radius * scale))
    ImageDraw.Draw(image).ellipse((_LEFT_BIAS * scale, 0, image.width - 1, image.height - 1), 255)
    return np.asarray(image.reduce(scale))


def _places(glyph: bytes, count: int) -> list[int]:
    code, face = glyph[0] | glyph[1] << 8, glyph[2] >> 5
    return [(code + face * 170 + probe * (1 + code % 97)) % count for probe in range(_PROBES)]


def _distribute(common: list[bytes], rare: list[bytes], count: int) -> list[bytes] | None:
    """Put each glyph in the first of its buckets that has room. Return None if that fails.

    Where none has, the rare glyph that leaves the least gap makes way. None moves twice.
    """
    buckets: list[list[bytes]] = [[] for _ in range(count)]
    room, movable = [_BLOCK] * count, set(rare)
    waiting = [*common, *rare][::-1]
    while waiting:
        places = _places(glyph := waiting.pop(), count)
        place = next((each for each in places if room[each] >= len(glyph)), None)
        if place is None:
            ways = [
                (gap, each, other)
                for each in places
                for other in buckets[each]
                if other in movable and (gap := room[each] + len(other) - len(glyph)) >= 0
            ]
            if not ways:
                return None
            _, place, other = min(ways)
            buckets[place].remove(other)
            movable.remove(other)
            room[place] += len(other)
            waiting.append(other)
        buckets[place].append(glyph)
        room[place] -= len(glyph)
    return [b"".join(bucket) for bucket in buckets]


def make_fonts() -> bytes:
    """Return the contents of fonts.bin."""
    faces = repertoires()
    taught = {
        each for path in COURSE.glob("*.txt") for each in "".join(read_lines(path, "a lesson"))
    }
    advances = bytearray(face.size for face in FACES for _ in range(0x100))
    common: list[bytes] = []
    rare: list[bytes] = []
    for radius in range(1, _LARGEST_DISC + 1):
        advances[radius] = 2 * radius
        common.append(_pack(radius, 0, _disc(radius)))
    for number, (face, characters) in enumerate(zip(FACES, faces)):
        advances[number * 0x100 + ord(" ")] = max(_render(" ", face)[1], _NARROWEST_SPACE)
        for character in sorted(each for each in characters if each <= "\uffff"):
            code = _code(character)
            is_rare = character not in faces[0] and character not in taught
            # A pixel less on kanji that only names and comments use saves five blocks of flash.
            coverage, advance = _render(character, face, is_rare and character >= "一")
            if code < 0x100:
                advances[number * 0x100 + code] = advance
            glyph = _pack(code, number, coverage)
            (rare if is_rare else common).append(glyph)
    # Large glyphs go first, while there is room.
    rare.sort(key=len, reverse=True)
    count = len(b"".join(common + rare)) // _BLOCK
    while not (buckets := _distribute(common, rare, count)):
        count += 1
    head = _SIGNATURE + struct.pack("<H", count) + advances
    return head.ljust(2 * _BLOCK, b"\0") + b"".join(each.ljust(_BLOCK, b"\0") for each in buckets)


if __name__ == "__main__":
    print(f"{FONT_FILE}: {FONT_FILE.write_bytes(make_fonts()):,} bytes")
