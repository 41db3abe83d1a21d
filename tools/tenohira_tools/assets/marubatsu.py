"""Draws the noughts and crosses. Run it as a module to rewrite the game's sprite sheets.

The marks are brush strokes, in several frames, so that they appear as they would be written.
"""

import math

from PIL import Image

from tenohira_tools.assets.sketch import Sketch, shrink
from tenohira_tools.assets.sprites import write_sheet
from tenohira_tools.paths import FIRMWARE_PACKAGE

FOLDER = FIRMWARE_PACKAGE / "games" / "marubatsu"
MARK = 56
BADGE = 20
FRAMES = 4

VERMILION = "#c42318"
INDIGO = "#1d3566"
_DABS = 240


def nought(written: float = 1, colour: str = VERMILION, weight: float = 1) -> Image.Image:
    """One clockwise stroke from the bottom, which thins as the brush lifts."""
    pen = Sketch()
    for dab in range(round(_DABS * written)):
        along = dab / _DABS
        angle = math.radians(105 + 352 * along)
        width = weight * (7.6 - 3.6 * along**3)
        pen.ellipse(50 + 38 * math.cos(angle), 50 + 38 * math.sin(angle), width, width, colour)
    return pen.image


def cross(written: float = 1, colour: str = INDIGO, weight: float = 1) -> Image.Image:
    """Two slightly bowed strokes, the first from the top right."""
    pen = Sketch()
    for dab in range(round(_DABS * written)):
        stroke, along = divmod(2 * dab / _DABS, 1)
        side = 1 if stroke else -1
        bow = 2 * math.sin(math.pi * along)
        width = weight * (7.8 - 2.8 * along**2)
        travel = 68 * (along - 0.5)
        pen.ellipse(50 + side * (travel - bow), 50 + travel + bow, width, width, colour)
    return pen.image


def _icon() -> Image.Image:
    pen = Sketch()
    pen.box(0, 0, 100, 100, 12, "#dcae5e")
    pen.stroke([(50, 8), (50, 92)], 3, "#5a3f18")
    pen.stroke([(8, 50), (92, 50)], 3, "#5a3f18")
    for mark, x, y in ((nought, 26, 26), (cross, 74, 26), (cross, 26, 74), (nought, 74, 74)):
        pen.paste(mark(weight=1.35), x, y, 37)
    return pen.image


def sheets() -> dict[str, list[Image.Image]]:
    marks = [mark((frame + 1) / FRAMES) for mark in (nought, cross) for frame in range(FRAMES)]
    # Badges stand on the dark background, so their colours are lighter.
    badges = [nought(1, "#ff6a58", 1.3), cross(1, "#8fb4ff", 1.3)]
    return {
        "marks.spr": [shrink(image, MARK) for image in marks],
        "badges.spr": [shrink(image, BADGE) for image in badges],
        "icon.spr": [shrink(_icon(), 40)],
    }


if __name__ == "__main__":
    for name, images in sheets().items():
        write_sheet(FOLDER / name, images)
