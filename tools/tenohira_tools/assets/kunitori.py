"""Draws Kunitori's map, crests and icon: `python -m tenohira_tools.assets.kunitori`."""

import itertools
import math
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from tenohira.games.kunitori import inks
from tenohira.games.kunitori.clans import COLOURS
from tenohira_tools.assets import kunitori_map as japan
from tenohira_tools.assets.sketch import Sketch, shrink
from tenohira_tools.assets.sprites import write_sheet
from tenohira_tools.paths import FIRMWARE_PACKAGE

_SCALE = 3
_DARK = "#1a140c"


def _spread(mask: np.ndarray, samples: int) -> np.ndarray:
    """Grow a mask, by turns to the sides and to the corners, which keeps it nearly round."""
    for step in range(samples):
        if step % 2:
            mask = mask | np.roll(mask, 1, 0) | np.roll(mask, -1, 0)
            mask = mask | np.roll(mask, 1, 1) | np.roll(mask, -1, 1)
        else:
            mask = mask | np.any(japan.around(mask), 0)
    return mask


def _coverage(mask: np.ndarray) -> np.ndarray:
    shape = (japan.HEIGHT, _SCALE, japan.WIDTH, _SCALE)
    return np.asarray(mask.reshape(shape).mean((1, 3)))


def _map_inks(fine: np.ndarray, owner: np.ndarray) -> np.ndarray:
    """The ink of every pixel. The firmware chooses each ink's colour."""
    islets = np.any([japan.outline(points, _SCALE) for points in japan.ISLETS], 0)
    edge = np.any([fine != other for other in japan.around(fine)], 0)
    line = _coverage(_spread(edge, 1))
    land = np.pad((fine != japan.SEA) | islets, 12)
    shallows = _coverage(_spread(land, 10)[12:-12, 12:-12])

    picture = np.where(shallows > 0.5, inks.SHALLOWS, 0)
    picture[_coverage(islets) > 0.4] = inks.ISLET
    picture[line > 0.2] = inks.SHORE
    shade = np.full(owner.shape, inks.FILL)
    shade[_coverage(_spread(edge, 7)) > 0.5] = inks.RIM
    shade[line > 0.2] = inks.EDGE
    on_land = owner != japan.SEA
    picture[on_land] = (inks.FIRST_PROVINCE + owner * inks.PER_PROVINCE + shade)[on_land]
    picture[line > 0.75] = inks.BORDER

    image = Image.fromarray(picture.astype(np.uint8))
    for ends in japan.CROSSINGS:
        ImageDraw.Draw(image).line(ends, inks.BORDER, 4)
        ImageDraw.Draw(image).line(ends, inks.CROSSING, 2)
    return np.asarray(image)


def _write_inks(path: Path, picture: np.ndarray) -> None:
    """A sheet numbers its colours in rising order, so ink n is stored as the nth shade of red."""
    assert np.array_equal(np.unique(picture), np.arange(picture.max() + 1))
    opaque = np.where(picture, 255, 0).astype(np.uint8)
    write_sheet(path, [Image.fromarray(np.dstack([picture, picture, picture, opaque]))], 256)


def _province_lines(owner: np.ndarray) -> str:
    pairs = set(japan.border_lengths(owner))
    pairs |= {(int(owner[y0, x0]), int(owner[y1, x1])) for (x0, y0), (x1, y1) in japan.CROSSINGS}
    lines = []
    for number, seat in enumerate(japan.SEATS):
        rows, columns = (owner == number).nonzero()
        left, top = columns.min(), rows.min()
        box = (left, top, columns.max() + 1 - left, rows.max() + 1 - top)
        x, y, _ = japan.roomiest_point(owner == number)
        neighbours = sorted(a + b - number for a, b in pairs if number in (a, b))
        fields = (seat.name, seat.kanji, seat.income, x, y, *box, *neighbours)
        lines.append(" ".join(map(str, fields)) + "\n")
    return "".join(lines)


def _ring(count: int, radius: float) -> list[tuple[float, float]]:
    turns = (2 * math.pi * step / count for step in range(count))
    return [(50 + radius * math.sin(turn), 50 - radius * math.cos(turn)) for turn in turns]


def _crests() -> list[Image.Image]:
    """Simplified from the clans' historical crests, in the order of the clans."""
    shimazu, otomo, chosokabe, mori, oda, takeda, uesugi, hojo = all_ = [Sketch() for _ in COLOURS]
    for sketch, colour in zip(all_, COLOURS):
        sketch.ellipse(50, 50, 50, 50, f"#{colour:06x}")
    shimazu.ellipse(50, 50, 41, 41, _DARK)
    shimazu.ellipse(50, 50, 32, 32, f"#{COLOURS[0]:06x}")
    shimazu.stroke([(16, 50), (84, 50)], 12, _DARK)
    shimazu.stroke([(50, 16), (50, 84)], 12, _DARK)
    for x, y in [(50, 50), *_ring(6, 28)]:
        chosokabe.ellipse(x, y, 11, 11, _DARK)
    mori.box(22, 18, 78, 29, 2, _DARK)
    for x, y in (50, 47), (35, 71), (65, 71):
        mori.ellipse(x, y, 13, 13, _DARK)
    for x, y in _ring(5, 23):
        oda.ellipse(x, y, 17, 17, _DARK)
    oda.ellipse(50, 50, 21, 21, f"#{COLOURS[4]:06x}")
    oda.ellipse(50, 50, 10, 10, _DARK)
    for x, y in (50, 31), (50, 69), (26, 50), (74, 50):
        takeda.polygon([(x - 20, y), (x, y - 16), (x + 20, y), (x, y + 16)], _DARK)
    for side in -1, 1:
        uesugi.ellipse(50 + 15 * side, 42, 10, 10, _DARK)
        uesugi.polygon(
            [(50 + x * side, y) for x, y in ((6, 46), (42, 30), (32, 62), (8, 84))], _DARK
        )
    for x, y in (50, 14), (32, 44), (68, 44):
        hojo.polygon([(x, y), (x + 18, y + 30), (x - 18, y + 30)], _DARK)
    for x in 31, 69:
        otomo.ellipse(x, 58, 15, 21, _DARK)
        otomo.polygon([(x - 13, 47), (x + (50 - x) / 2, 15), (x + 13, 47)], _DARK)
    return [shrink(sketch.image, 16) for sketch in all_]


def _castles() -> list[Image.Image]:
    """One to three keeps side by side, drawn pixel by pixel because they are so small."""
    keep = ("..#..", ".###.", "#####", ".#.#.", "#####")
    images = []
    for count in 1, 2, 3:
        image = Image.new("RGBA", (17, 5))
        for left in range(9 - 3 * count, 6 + 3 * count, 6):
            dots = [(left + x, y) for y in range(5) for x in range(5) if keep[y][x] == "#"]
            ImageDraw.Draw(image).point(dots, _DARK)
        images.append(image)
    return images


def _arrows() -> list[Image.Image]:
    """For attacks lost, won and planned: one for each point of the compass, and its centre."""
    images = []
    for colour in "#b8ae9e", "#f02820", "#ffffff":
        sketch, head = Sketch(), [(88, 50), (26, 20), (40, 50), (26, 80)]
        sketch.stroke([*head, head[0]], 16, _DARK)
        sketch.polygon(head, colour)
        for down, across in itertools.product((-1, 0, 1), repeat=2):
            images.append(shrink(sketch.image.rotate(math.degrees(math.atan2(-down, across))), 13))
    return images


def _flag() -> Image.Image:
    """A general's pennant, at the right of a square the size of an arrow's."""
    image = Image.new("RGBA", (13, 13))
    pen = ImageDraw.Draw(image)
    pen.polygon([(6, 0), (12, 3), (6, 6)], "#ffffff", _DARK)
    pen.line((6, 0, 6, 11), _DARK)
    return image


def _icon(fine: np.ndarray) -> Image.Image:
    sketch = Sketch()
    sketch.box(0, 0, 100, 100, 16, f"#{inks.SEA_COLOUR:06x}")
    colours = [COLOURS[clan] for clan in (0, 2, 3, 4, 5, 6)]
    palette = np.array([(*colour.to_bytes(3, "big"), 255) for colour in colours] + [(0,) * 4])
    regions = np.where(fine == japan.SEA, len(colours), np.digitize(fine, (6, 9, 16, 25, 33)))
    land = Image.fromarray(palette[regions].astype(np.uint8))
    sketch.paste(land.resize((900, 800)).rotate(8, expand=True).resize((900, 900)), 50, 48, 96)
    sketch.stroke([(20, 12), (20, 46)], 3, "#faeec8")
    sketch.box(22, 12, 38, 38, 1, "#faeec8")
    sketch.ellipse(30, 23, 5, 5, "#de1e1a")
    return shrink(sketch.image, 40)


def write_all(folder: Path) -> None:
    fine = japan.provinces(_SCALE)
    owner = fine[1::_SCALE, 1::_SCALE]
    _write_inks(folder / "map.spr", _map_inks(fine, owner))
    (folder / "provinces.txt").write_bytes(_province_lines(owner).encode())
    write_sheet(folder / "crests.spr", _crests(), 96)
    write_sheet(folder / "castles.spr", _castles())
    write_sheet(folder / "arrows.spr", [*_arrows(), _flag()])
    write_sheet(folder / "icon.spr", [_icon(fine)])


if __name__ == "__main__":
    write_all(FIRMWARE_PACKAGE / "games" / "kunitori")
