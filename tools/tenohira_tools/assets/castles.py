"""Draws the art of Castles. Run it as a module to write the sprite sheets again."""

from PIL import Image, ImageDraw, ImageFilter

from tenohira_tools.assets.sketch import Sketch, shrink
from tenohira_tools.assets.sprites import write_sheet
from tenohira_tools.paths import FIRMWARE_PACKAGE

FOLDER = FIRMWARE_PACKAGE / "games" / "castles"
TILE = 16
KEEP = 28

GRASS = "#8db25a"
SEA = "#2f8f9d"
INK = "#1a140c"
SKIN = "#f6d2a2"
GOLD = "#ffd84a"
CHOSEN = "#fff028"
# By side.
BANNER = ("#1c55d9", "#d8231c")
ROOF = ("#2a55b8", "#b32e22")
SOIL = ("#b9cdec", "#f0c3a6")
FURROW = ("#9fb8e2", "#e3a887")

# Three pixels by five, a row to an octal digit.
DIGITS = ("75557", "26227", "71747", "71717", "55711", "74717", "74757", "71122", "75757", "75717")


def _ground(colour: str = GRASS) -> Sketch:
    pen = Sketch()
    pen.box(0, 0, 100, 100, 0, colour)
    return pen


def _outlined(pen: Sketch, width: int = 24) -> Image.Image:
    """The drawing with a dark edge, which keeps a small figure apart from any ground."""
    small = shrink(pen.image, 150)
    edge = Image.new("RGBA", small.size, INK)
    edge.putalpha(small.getchannel("A").filter(ImageFilter.MaxFilter(width // 2 | 1)))
    edge.alpha_composite(small)
    return edge


def _meadow(*tufts: tuple[float, float]) -> Image.Image:
    pen = _ground()
    for x, y in tufts:
        pen.stroke([(x - 7, y - 8), (x, y), (x + 7, y - 8)], 5, "#78a049")
    return pen.image


def _rock() -> Image.Image:
    pen = _ground()
    pen.polygon([(0, 96), (18, 44), (30, 50), (50, 2), (78, 44), (100, 96)], "#5d564e")
    pen.polygon([(0, 96), (18, 44), (30, 50), (50, 2), (46, 50), (58, 70), (48, 96)], "#a09787")
    pen.polygon([(38, 31), (50, 2), (66, 27), (56, 24), (48, 36)], "#f3efe4")
    return pen.image


def _woods() -> Image.Image:
    pen = _ground("#6f9a4a")
    for x, y in ((72, 0), (28, 6), (54, 32)):
        pen.box(x - 4, y + 50, x + 4, y + 66, 0, "#4a3219")
        pen.polygon([(x, y), (x + 27, y + 56), (x - 27, y + 56)], "#174a2b")
        pen.polygon([(x, y), (x + 2, y + 50), (x - 23, y + 50)], "#338046")
    return pen.image


def _water(shores: int) -> Image.Image:
    """`shores` has a bit for each side on which there is land: up, right, down, left."""
    pen = _ground()
    for inset, colour in ((3, "#dccf94"), (10, "#6cc0bf"), (17, SEA)):
        top, right, bottom, left = (inset if shores >> side & 1 else -60 for side in range(4))
        pen.box(left, top, 100 - right, 100 - bottom, 38 - inset, colour)
    for x, y in ((28, 40), (52, 66)):
        pen.stroke([(x, y), (x + 10, y - 3), (x + 20, y)], 4, "#62b4bd")
    return pen.image


def _bridge() -> Image.Image:
    pen = _ground(SEA)
    pen.box(12, 0, 88, 100, 0, "#5b3a1a")
    for top in range(0, 100, 25):
        pen.box(19, top, 81, top + 19, 0, "#cf9f5a")
    return pen.image


def _field(side: int) -> Sketch:
    pen = _ground(SOIL[side])
    for top in (12.5, 37.5, 62.5, 87.5):
        pen.box(6.25, top, 93.75, top + 6.25, 0, FURROW[side])
    return pen


def _fence(side: int) -> Image.Image:
    pen = _field(side)
    for top in (38, 69):
        pen.box(0, top, 100, top + 12, 0, ROOF[side])
    for x in (19, 50, 81):
        pen.polygon([(x - 10, 94), (x - 10, 24), (x, 4), (x + 10, 24), (x + 10, 94)], "#54361a")
        pen.polygon([(x - 7, 90), (x - 7, 25), (x, 12), (x + 2, 25), (x + 2, 90)], "#b98a4c")
    return pen.image


def _village(side: int) -> Image.Image:
    """Thatch, in quiet colours: the strong ones are kept for soldiers."""
    pen = _field(side)
    pen.box(12.5, 56, 87.5, 93.75, 0, "#8a7350")
    pen.box(18.75, 56, 81.25, 87.5, 0, "#fbf3dc")
    pen.box(43.75, 68.75, 62.5, 93.75, 0, "#6b5638")
    pen.mirrored([(26, 20), (4, 62.5)], "#9c7c3c")
    pen.mirrored([(29, 20), (12, 55)], "#d2b068")
    pen.box(25, 12.5, 75, 25, 2, ROOF[side])
    return pen.image


def _keep(side: int) -> Image.Image:
    pen = Sketch()
    pen.mirrored([(20, 76), (11, 95)], "#8d867a")
    for half, top, bottom in ((27, 60, 77), (20, 38, 54), (12, 17, 32)):
        pen.box(50 - half, top, 50 + half, bottom, 0, "#ffffff")
        for x in range(50 - half + 7, 50 + half - 3, 11):
            pen.box(x, top + 7, x + 4, top + 12, 0, INK)
        eave = 50 - half - 15
        pen.mirrored(
            [(54 - half, top - 9), (eave + 8, top - 1), (eave, top - 2), (eave + 4, top + 4)],
            BANNER[side],
        )
    pen.box(44, 82, 56, 95, 2, INK)
    for x in (42, 58):
        pen.ellipse(x, 7, 3, 4, GOLD)
    return _outlined(pen, 12)


def _recruit(side: int, striking: bool) -> Image.Image:
    pen = Sketch()
    pen.stroke([(60, 60), (92, 30)] if striking else [(66, 64), (84, 14)], 5, "#f3efe4")
    for hip, foot in ((41, 34), (53, 60)):
        pen.stroke([(hip, 72), (foot, 88)], 8, ROOF[side])
    pen.box(29, 50, 65, 76, 7, BANNER[side])
    pen.ellipse(47, 34, 18, 18, BANNER[side])
    pen.box(31.25, 31.25, 62.5, 52, 7, SKIN)
    for x in (37.5, 50):
        pen.box(x, 37.5, x + 6, 43.5, 0, INK)
    return _outlined(pen, 16)


def _captain(side: int, striking: bool, great: bool) -> Image.Image:
    """A helmeted head. The view puts a plate with the strength under it."""
    pen = Sketch()
    pen.stroke([(70, 58), (95, 34)] if striking else [(88, 60), (88, 10)], 6, "#f3efe4")
    pen.mirrored([(30, 28), (12, 60)], BANNER[side])
    pen.ellipse(50, 34, 24, 19, BANNER[side])
    pen.box(34, 38, 66, 62, 6, SKIN)
    for x in (41, 59):
        pen.ellipse(x, 47, 3.5, 4, INK)
    if great:
        pen.stroke([(20, 4), (28, 20), (50, 30), (72, 20), (80, 4)], 11, GOLD)
    else:
        pen.ellipse(50, 24, 7, 7, "#ffffff")
    return _outlined(pen)


def _spark() -> Image.Image:
    pen = Sketch()
    star = [
        (50, 0),
        (42, 32),
        (12, 12),
        (31, 42),
        (0, 52),
        (32, 60),
        (16, 90),
        (43, 70),
        (50, 100),
    ]
    pen.mirrored(star, "#ff9d1c")
    pen.mirrored([(50 + (x - 50) * 0.6, 50 + (y - 50) * 0.6) for x, y in star], "#fffbd0")
    return pen.image


def _flag() -> Image.Image:
    """A march's target: four corners, which leave what stands there in view."""
    image = Image.new("RGBA", (TILE, TILE))
    pen = ImageDraw.Draw(image)
    for _ in range(4):
        for box in ((0, 0, 6, 2), (0, 0, 2, 6)):
            pen.rectangle(box, INK)
        for box in ((0, 0, 5, 1), (0, 0, 1, 5)):
            pen.rectangle(box, CHOSEN)
        image.paste(image.rotate(90))
    image.paste((0, 0, 0, 0), (2, 9, 14, 15))  # where a number is
    return image


def _arrow(side: int, turns: int) -> Image.Image:
    """One step of a route, pointing up and then turned clockwise."""
    pen = Sketch()
    pen.mirrored([(50, 20), (22, 52), (41, 52), (41, 80)], (CHOSEN, BANNER[1])[side])
    return _outlined(pen, 16).rotate(-90 * turns)


def _chosen() -> Image.Image:
    image = Image.new("RGBA", (TILE, TILE), INK)
    image.paste(CHOSEN, (1, 1, TILE - 1, TILE - 1))
    return image


def _coin() -> Image.Image:
    pen = Sketch()
    pen.ellipse(50, 50, 38, 38, "#c9961e")
    pen.ellipse(50, 50, 31, 31, GOLD)
    pen.box(38, 38, 62, 62, 0, "#6b4c10")
    return pen.image


def _digit(rows: str) -> Image.Image:
    image = Image.new("RGBA", (3, 5))
    for y, row in enumerate(rows):
        for x in range(3):
            if int(row) >> 2 - x & 1:
                image.putpixel((x, y), (255, 255, 255, 255))
    return image


def _icon() -> Image.Image:
    pen = Sketch()
    pen.box(0, 0, 100, 100, 14, GRASS)
    pen.paste(_keep(1), 69, 31, 56)
    pen.paste(_keep(0), 36, 61, 70)
    return pen.image


def sheets() -> dict[str, list[Image.Image]]:
    """The tiles are in the order that `tenohira.games.castles.art` names them."""
    sides = (0, 1)
    ground = [_rock(), _bridge().rotate(90), _woods(), _bridge()]
    ground += [_meadow((28, 36), (72, 78)), _meadow((62, 44))]
    ground += [_field(side).image for side in sides]
    ground += [draw(side) for draw in (_fence, _village) for side in sides]
    ground += [_field(side).image for side in sides]
    ground += [_water(shores) for shores in range(16)]
    figures = [
        _captain(side, striking, rank == 2) if rank else _recruit(side, striking)
        for rank in range(3)
        for striking in (False, True)
        for side in sides
    ]
    figures += [_spark(), _flag(), _coin()]
    figures += [_arrow(side, turns) for side in sides for turns in range(4)] + [_chosen()]
    return {
        "ground.spr": [shrink(image, TILE) for image in ground],
        "figures.spr": [shrink(image, TILE) for image in figures],
        "keeps.spr": [shrink(_keep(side), KEEP) for side in sides],
        "digits.spr": [_digit(rows) for rows in DIGITS],
        "icon.spr": [shrink(_icon(), 40)],
    }


if __name__ == "__main__":
    for name, images in sheets().items():
        write_sheet(FOLDER / name, images, colours=128)
