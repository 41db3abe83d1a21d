"""The picture that is shipped agrees with the borders that the rules use."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from tenohira.games.kunitori import inks
from tenohira.ui.sprites import Sheet
from tenohira_tools.assets.kunitori_map import around, roomiest_point
from tenohira_tools.paths import FIRMWARE_PACKAGE


@pytest.fixture(scope="module")
def picture():
    sheet = Sheet(str(FIRMWARE_PACKAGE / "games/kunitori/map.spr"))
    pixels = bytearray(sheet.width * sheet.height)
    sheet.load(pixels)
    return np.array(pixels, int).reshape(sheet.height, sheet.width)


def land(picture, province):
    return (picture - inks.FIRST_PROVINCE) // inks.PER_PROVINCE == province


def reach(mask, through, steps):
    """The pixels beside those that a walk from the mask can reach."""
    for _ in range(steps):
        mask = mask | (np.any(around(mask), 0) & through)
    return np.any(around(mask), 0)


def test_neighbours_are_those_across_a_drawn_border_or_crossing(atlas, picture):
    assert atlas.count == len(set(atlas.names)) == 37
    border, crossing = picture == inks.BORDER, picture == inks.CROSSING
    for province in range(atlas.count):
        own = land(picture, province)
        by_land = reach(own, border, 2)
        ferry = reach(reach(own, border, 1) & crossing, crossing, 24)
        by_sea = reach(ferry & crossing, border, 1)
        seen = [
            other
            for other in range(atlas.count)
            if other != province
            and (land(picture[by_land], other).sum() >= 4 or land(picture[by_sea], other).any())
        ]
        assert seen == list(atlas.neighbours[province]), atlas.id(province)


def test_every_province_is_one_piece_in_its_box_with_room_for_a_stylus(atlas, picture):
    for province in range(atlas.count):
        own, (x, y, w, h) = land(picture, province), atlas.box(province)
        assert own[y : y + h, x : x + w].sum() == own.sum()
        assert roomiest_point(own)[2] >= 9, atlas.id(province)
        flooded = Image.fromarray(own[y : y + h, x : x + w].astype(np.uint8)).copy()
        centre_x, centre_y = atlas.centre(province)
        ImageDraw.floodfill(flooded, (centre_x - x, centre_y - y), 2)
        assert (np.asarray(flooded) == 2).sum() > max(450, 0.97 * own.sum()), atlas.id(province)
