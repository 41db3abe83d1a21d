"""Draws the shogi pieces: `python -m tenohira_tools.assets.shogi_pieces` rewrites the sheets.

There is a sheet for each set (kanji, letters) and layout (portrait, and short for landscape). It
holds the near side's pieces by kind | PROMOTED, then the far side's, then the coordinates.
A small sheet, for diagrams, has only the first of these. The glyphs are Noto CJK's.
"""

from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFont

from tenohira_tools.assets.sprites import write_sheet
from tenohira_tools.assets.typefaces import noto
from tenohira_tools.paths import FIRMWARE_PACKAGE

Colour = tuple[int, int, int]
Point = tuple[float, float]

SHOGI_FOLDER = FIRMWARE_PACKAGE / "games" / "shogi"
WIDTH = 24
HEIGHTS = {"": 24, "-short": 21}
SMALL = 17
SCALE = 8

OUTLINE = (112, 80, 36)
GRID = (93, 68, 30)
FACE = (252, 239, 200)
SHADED_FACE = (208, 200, 184)
BLACK = (12, 10, 8)
RED = (192, 24, 20)

# By kind | PROMOTED. Kings and golds never promote, so their places hold gote's king and the marks
# for a legal target: on a piece, and on an empty square.
KANJI = "玉歩香桂銀角飛金王と杏圭全馬龍"
LETTERS = "KPLNSBRGKPLNSBR"

# Steps and slides as the owner sees them: (right, forward).
_STRAIGHT = ((0, 1), (0, -1), (1, 0), (-1, 0))
_DIAGONAL = ((1, 1), (-1, 1), (1, -1), (-1, -1))
_GOLD = _STRAIGHT + _DIAGONAL[:2]
_KING = _STRAIGHT + _DIAGONAL
STEPS = (
    *(_KING, ((0, 1),), (), ((1, 2), (-1, 2)), ((0, 1), *_DIAGONAL), (), (), _GOLD),
    *(_KING, _GOLD, _GOLD, _GOLD, _GOLD, _STRAIGHT, _DIAGONAL),
)
SLIDES = {2: ((0, 1),), 5: _DIAGONAL, 6: _STRAIGHT, 13: _DIAGONAL, 14: _STRAIGHT}


@dataclass
class Picture:
    """Three masks at SCALE times the final size, each lying within the one before."""

    body: Image.Image
    face: Image.Image
    ink: Image.Image

    @classmethod
    def blank(cls, height: int) -> "Picture":
        return cls(*(Image.new("L", (WIDTH * SCALE, height * SCALE)) for _ in range(3)))

    def turned(self) -> "Picture":
        return Picture(self.body.rotate(180), self.face.rotate(180), self.ink.rotate(180))

    def coloured(self, face: Colour, ink: Colour, size: tuple[int, int]) -> Image.Image:
        image = Image.new("RGB", self.body.size, OUTLINE)
        image.paste(face, mask=self.face)
        image = image.resize(size, Image.Resampling.BOX)
        # A little more contrast than a plain average keeps thin strokes legible.
        strokes = self.ink.resize(size, Image.Resampling.BOX).point(lambda level: level * 1.2 - 14)
        image.paste(ink, mask=strokes)
        image.putalpha(self.body.resize(size, Image.Resampling.BOX))
        return image


def _scaled(points: list[Point]) -> list[Point]:
    return [(x * SCALE, y * SCALE) for x, y in points]


def _blank_piece(height: int, shoulder: float) -> Picture:
    picture = Picture.blank(height)
    for mask, inset in ((picture.body, 0.0), (picture.face, 0.9)):
        left = [(1 + inset, height - 0.1 - inset), (shoulder + inset, 3.2 + inset * 0.7)]
        right = [(WIDTH - x, y) for x, y in reversed(left)]
        ImageDraw.Draw(mask).polygon(_scaled([*left, (WIDTH / 2, inset), *right]), fill=255)
    return picture


def _write(
    picture: Picture, text: str, font: ImageFont.FreeTypeFont, y: float, squash: float
) -> None:
    """Centres the glyph's ink on row `y`, with its height times `squash`."""
    glyph = Image.new("L", (2 * WIDTH * SCALE,) * 2)
    ImageDraw.Draw(glyph).text((SCALE, 0), text, font=font, fill=255)
    glyph = glyph.crop(glyph.getbbox())
    glyph = glyph.resize((glyph.width, round(glyph.height * squash)))
    left, top = (WIDTH * SCALE - glyph.width) // 2, round(y * SCALE - glyph.height / 2)
    for nudge in (-1, 1):  # thickens the level strokes, which a serif face draws hair-thin
        picture.ink.paste(255, (left, top + nudge), glyph)


def kanji_piece(index: int, side: int, height: int) -> Picture:
    picture = _blank_piece(height, shoulder=3.4)
    font = noto("Serif", "Bold", 17 * SCALE)
    _write(picture, KANJI[index], font, height / 2 + 1.2, (height - 6) / 18)
    return picture.turned() if side else picture


def letter_piece(index: int, side: int, height: int) -> Picture:
    """An upright letter, ringed by a dot for each step and a bar for each slide."""
    picture = _blank_piece(height, shoulder=2.2)
    draw = ImageDraw.Draw(picture.ink)
    middle = height // 2 + 1
    reach = height // 2 - 3

    def spot(right: int, forward: int, inward: float = 0) -> Point:
        if forward == 2:  # a knight's jump: further ahead than a diagonal step
            return 12 + 3 * right, middle - reach + 1
        across, along = (7, reach - 2) if right and forward else (7, reach - (forward < 0))
        return 12 + right * (across - inward), middle - forward * (along - inward)

    for step in STEPS[index]:
        x, y = spot(*step)
        draw.rectangle(_scaled([(x - 1, y - 1), (x + 0.9, y + 0.9)]), fill=255)
    for slide in SLIDES.get(index, ()):
        draw.line(_scaled([spot(*slide, -1), spot(*slide, 2.6)]), fill=255, width=2 * SCALE)
    if side:
        picture, middle = picture.turned(), height - middle
    font = noto("Sans", "Bold", (12 if height > 22 else 10) * SCALE)
    _write(picture, LETTERS[index], font, middle + 0.5 - side, 1)
    return picture


def capture_mark(height: int) -> Image.Image:
    """Red corners, to lie over a piece."""
    mask = Image.new("L", (WIDTH * SCALE, height * SCALE))
    for x, across in ((0, 7), (WIDTH, -7)):
        for y, down in ((0, 7), (height, -7)):
            ImageDraw.Draw(mask).polygon(_scaled([(x, y), (x + across, y), (x, y + down)]), 255)
    image = Image.new("RGB", (WIDTH, height), RED)
    image.putalpha(mask.reduce(SCALE))
    return image


def target_dot() -> Image.Image:
    mask = Image.new("L", (8 * SCALE, 8 * SCALE))
    ImageDraw.Draw(mask).ellipse((0, 0, mask.width - 1, mask.height - 1), 255)
    image = Image.new("RGB", (8, 8), RED)
    image.putalpha(mask.reduce(SCALE))
    return image


def centred_dot(height: int) -> Image.Image:
    image = Image.new("RGBA", (WIDTH, height))
    image.paste(target_dot(), (8, height // 2 - 4))
    return image


def coordinates(index: int, height: int) -> Image.Image:
    """A file's digit in the top 9 rows; under it, side by side, a rank's kanji and its letter."""
    mask = Image.new("L", (WIDTH, height))
    draw = ImageDraw.Draw(mask)
    draw.text((12, 8), str(index + 1), 255, noto("Sans", "Bold", 9), "ms")
    draw.text((6, 19), "一二三四五六七八九"[index], 255, noto("Sans", "Bold", 10), "ms")
    draw.text((18, 18), "abcdefghi"[index], 255, noto("Sans", "Bold", 10), "ms")
    image = Image.new("RGB", mask.size, GRID)
    image.putalpha(mask)
    return image


def piece_set(style: str, height: int) -> list[Image.Image]:
    draw_piece = kanji_piece if style == "kanji" else letter_piece
    images = []
    for side in (0, 1):
        # Upright letters do not show their owner, so the far side's pieces are shaded.
        face = SHADED_FACE if side and style == "letters" else FACE
        for index in range(len(KANJI)):
            ink = RED if index > 8 else BLACK
            images.append(draw_piece(index, side, height).coloured(face, ink, (WIDTH, height)))
        images.append(centred_dot(height) if side else capture_mark(height))
    return images + [coordinates(index, height) for index in range(9)]


def small_piece(style: str, index: int) -> Image.Image:
    """For a diagram. The glyph is hinted at its final size, and the far side's are turned."""
    image = _blank_piece(WIDTH, shoulder=1.6).coloured(FACE, BLACK, (SMALL, SMALL))
    text, size, y = (KANJI[index], 12, 14) if style == "kanji" else (LETTERS[index], 13, 14)
    font = noto("Sans", "Medium" if style == "kanji" else "Bold", size)
    ImageDraw.Draw(image).text((SMALL / 2, y), text, RED if index > 8 else BLACK, font, "ms")
    return image


def main() -> None:
    for style in ("kanji", "letters"):
        small = [small_piece(style, index) for index in range(len(KANJI))]
        write_sheet(SHOGI_FOLDER / "screens/art" / f"{style}-small.spr", small, 16)
        for suffix, height in HEIGHTS.items():
            write_sheet(
                SHOGI_FOLDER / "screens/art" / f"{style}{suffix}.spr", piece_set(style, height)
            )
    write_sheet(SHOGI_FOLDER / "screens/art" / "dot.spr", [target_dot()])
    king = kanji_piece(8, 0, WIDTH).coloured(FACE, BLACK, (40, 40))
    write_sheet(SHOGI_FOLDER / "icon.spr", [king])


if __name__ == "__main__":
    main()
