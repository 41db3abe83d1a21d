"""Draws the swap puzzle's animals. Run it as a module to rewrite the game's sprite sheets.

Each animal is drawn on a 100x100 grid, and has an outline of its own as well as a colour.
"""

import math
from collections.abc import Callable

from PIL import Image

from tenohira_tools.assets.sketch import Sketch, shrink
from tenohira_tools.assets.sprites import write_sheet
from tenohira_tools.paths import FIRMWARE_PACKAGE

FOLDER = FIRMWARE_PACKAGE / "games" / "swap"
CELL = 28
BADGE = 18
# The size of the animal and the reach of its sparks in each frame of vanishing.
VANISHING = ((1.0, 0), (0.8, 30), (0.55, 36), (0.3, 41), (0.0, 44))

INK = "#241a18"
WHITE = "#ffffff"


def _eyes(pen: Sketch, spread: float, y: float, size: float = 5.5) -> None:
    for x in (50 - spread, 50 + spread):
        pen.ellipse(x, y, size, size * 1.2, INK)


def rabbit(pen: Sketch) -> None:
    for x in (34, 66):
        pen.ellipse(x, 29, 11, 26, "#f6f3ee")
        pen.ellipse(x, 28, 4.5, 17, "#f5a3b5")
    pen.ellipse(50, 70, 33, 26, "#f6f3ee")
    _eyes(pen, 14.3, 68)
    pen.polygon([(43, 77), (57, 77), (50, 85)], "#ee6f8c")


def fox(pen: Sketch) -> None:
    pen.mirrored([(50, 26), (38, 26), (12, 5), (10, 42), (4, 55), (50, 96)], "#f58a1f")
    for side in (-1, 1):
        pen.polygon([(50 + side * x, y) for x, y in ((33, 17), (19, 29), (33, 37))], "#7a3a10")
        pen.polygon([(50 + side * x, y) for x, y in ((46, 55), (15, 63), (0, 96))], "#fff3df")
    _eyes(pen, 17.9, 52)
    pen.ellipse(50, 88, 7.5, 6.5, INK)


def frog(pen: Sketch) -> None:
    pen.ellipse(50, 62, 47, 27, "#54c43c")
    for x in (27, 73):
        pen.ellipse(x, 33, 17, 18, "#54c43c")
        pen.ellipse(x, 33, 11, 12, WHITE)
    _eyes(pen, 23, 34)
    pen.stroke([(50 + x, 73 - x * x / 70) for x in range(-28, 29, 4)], 5, "#1c5516")


def chick(pen: Sketch) -> None:
    pen.ellipse(50, 56, 39, 39, "#ffdc32")
    pen.stroke([(50, 20), (44, 8)], 8, "#ffdc32")
    pen.stroke([(51, 20), (60, 10)], 8, "#ffdc32")
    _eyes(pen, 17.9, 48)
    pen.polygon([(36, 64), (50, 55), (64, 64), (50, 76)], "#ea641a")


def fish(pen: Sketch) -> None:
    pen.polygon([(62, 50), (97, 22), (90, 50), (97, 78)], "#2f7fe8")
    pen.polygon([(30, 28), (56, 13), (58, 34)], "#2f7fe8")
    pen.polygon([(38, 72), (56, 86), (56, 66)], "#2f7fe8")
    pen.ellipse(39, 50, 36, 26, "#49b4ff")
    pen.stroke([(48 - y * y / 50, 50 + y) for y in range(-16, 17, 4)], 4.5, "#1f63c4")
    pen.ellipse(23, 45, 9.5, 10, WHITE)
    pen.ellipse(22, 45, 5.5, 6.5, INK)


def crab(pen: Sketch) -> None:
    for side in (-1, 1):
        for leg in (((26, 68), (44, 72)), ((22, 76), (36, 90)), ((20, 58), (33, 38))):
            pen.stroke([(50 + side * x, y) for x, y in leg], 7.5, "#f0403a")
        pen.ellipse(50 + side * 31, 25, 16, 18, "#f0403a")
        pen.polygon([(50 + side * x, y) for x, y in ((31, 28), (17, 2), (35, 2))], None)
    pen.ellipse(50, 67, 31, 21, "#f0403a")
    for x in (39.3, 60.7):
        pen.ellipse(x, 54, 9.5, 10.5, WHITE)
    _eyes(pen, 10.7, 54, 5)
    pen.stroke([(50 + x, 77 - x * x / 28) for x in range(-10, 11, 2)], 4, "#7c1414")


def owl(pen: Sketch) -> None:
    pen.box(14, 17, 86, 94, 13, "#a876f0")
    pen.mirrored([(50, 20), (38, 18), (12, 5), (14, 40), (50, 40)], "#a876f0")
    pen.ellipse(50, 81, 22, 12, "#dcc8fb")
    for x in (33, 67):
        pen.ellipse(x, 44, 15, 15, WHITE)
    _eyes(pen, 16, 44, 6.5)
    pen.polygon([(42, 55), (58, 55), (50, 70)], "#ffc226")


ANIMALS = (rabbit, fox, frog, chick, fish, crab, owl)


def _drawn(animal: Callable[[Sketch], None]) -> Image.Image:
    """The animal with a margin, so that neighbours never touch."""
    pen, cell = Sketch(), Sketch()
    animal(pen)
    cell.paste(pen.image, 50, 50, 94)
    return cell.image


def _vanishing(animal: Image.Image, scale: float, reach: float) -> Image.Image:
    """The animal flashes pale and shrinks inside a ring of sparks."""
    pen = Sketch()
    if scale:
        pale = Image.blend(
            animal, Image.new("RGBA", animal.size, WHITE), 0.6 if not reach else 0.2
        )
        pale.putalpha(animal.getchannel("A"))
        pen.paste(pale, 50, 50, 100 * scale)
    for spark in range(8 if reach else 0):
        angle = spark * math.tau / 8
        size = 3 + 4 * scale
        pen.ellipse(
            50 + reach * math.cos(angle), 50 + reach * math.sin(angle), size, size, "#ffe9a0"
        )
    return pen.image


def _tick() -> Image.Image:
    pen = Sketch()
    pen.stroke([(26, 54), (43, 71), (74, 32)], 13, "#7ad66a")
    return pen.image


def _bomb() -> Image.Image:
    """Marks are drawn over an animal, so they keep to the edge of its cell."""
    pen = Sketch()
    pen.ellipse(50, 50, 50, 50, "#ff3b2e")
    pen.ellipse(50, 50, 43, 43, None)
    pen.ellipse(78, 79, 21, 21, WHITE)
    pen.ellipse(78, 79, 16, 16, INK)
    pen.ellipse(73, 74, 4, 4, WHITE)
    pen.stroke([(84, 64), (90, 52)], 7, WHITE)
    pen.ellipse(91, 49, 8, 8, "#ffdc32")
    return pen.image


def _star() -> Image.Image:
    pen = Sketch()
    for flip in (0, 100):
        for x, y in ((flip, 0), (flip, 100)):
            across, down = (30 if x == 0 else 70), (30 if y == 0 else 70)
            pen.stroke([(across, y), (x, y), (x, down)], 15, "#ffd23c")
    for radius, colour in (31, INK), (24, "#fff2a0"):
        turns = [(radius / (1 + point % 2), point * math.tau / 10) for point in range(10)]
        pen.polygon([(74 + r * math.sin(a), 76 - r * math.cos(a)) for r, a in turns], colour)
    return pen.image


def _icon(animals: list[Image.Image]) -> Image.Image:
    pen = Sketch()
    for kind, x, y in ((2, 25, 25), (1, 75, 25), (3, 25, 75), (4, 75, 75)):
        pen.paste(animals[kind], x, y, 48)
    return pen.image


def sheets() -> dict[str, list[Image.Image]]:
    animals = [_drawn(animal) for animal in ANIMALS]
    vanishing = [_vanishing(animal, *frame) for frame in VANISHING for animal in animals]
    return {
        "animals.spr": [shrink(image, CELL) for image in [*animals, *vanishing, Sketch().image]],
        "badges.spr": [shrink(image, BADGE) for image in [*animals, _tick()]],
        "specials.spr": [shrink(image, CELL) for image in (_bomb(), _star())],
        "icon.spr": [shrink(_icon(animals), 40)],
    }


if __name__ == "__main__":
    for name, images in sheets().items():
        write_sheet(FOLDER / name, images, colours=200)
