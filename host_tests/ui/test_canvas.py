"""The canvas against NumPy and Pillow, and against itself when drawn in pieces."""

import random

import numpy as np
import pytest
from PIL import Image

from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import LARGE
from tenohira.ui.sprites import Sheet
from tenohira_tools.assets.sprites import read_sheet, write_sheet


def channels(pixels):
    packed = np.asarray(pixels, np.uint16).byteswap().astype(int)
    return np.stack([packed >> 11, packed >> 5 & 63, packed & 31], -1)


@pytest.fixture
def sheet_path(tmp_path):
    """Noise, in sprites larger than the scratch buffer."""
    noise = np.random.default_rng(1).integers(0, 256, (3, 45, 38, 4), np.uint8)
    write_sheet(tmp_path / "noise.spr", [Image.fromarray(each) for each in noise])
    return str(tmp_path / "noise.spr")


def test_colours_are_stored_high_byte_first():
    assert theme.rgb(0xFF0000).to_bytes(2, "little") == b"\xf8\x00"
    assert theme.rgb(0x0000FF).to_bytes(2, "little") == b"\x00\x1f"


def test_tint_mixes_each_channel_by_itself(paper):
    rng = random.Random(1)
    extremes = [(0, 0xFFFF, 31), (0xFFFF, 0, 31), (0xFFFF, 0, 1), (0x1234, 0xFFFF, 32)]
    cases = [(rng.getrandbits(16), rng.getrandbits(16), rng.randrange(33)) for _ in range(300)]
    for under, over, alpha in extremes + cases:
        paper.canvas.damaged = 0
        paper.canvas.invalidate(0, 0, 1, 1)
        mixed = paper.flush(lambda c, o=over, a=alpha: c.tint(0, 0, 1, 1, o, a), under)[0, 0]
        expected = (channels(under) * (32 - alpha) + channels(over) * alpha) // 32
        assert (channels(mixed) == expected).all()


@pytest.mark.parametrize("in_ram", [False, True])
@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("place", [(50, 60), (-9, -20), (220, 300)])
def test_a_sprite_matches_pillow(paper, sheet_path, in_ram, turned, place):
    sheet = Sheet(sheet_path)
    if in_ram:
        sheet.load(bytearray(6000))
    drawn = paper.paint(lambda canvas: canvas.sprite(sheet, 1, *place, turned), theme.WHITE)
    sheet.close()
    sprite = read_sheet(sheet_path)[1].rotate(180 * turned)
    expected = Image.new("RGB", (240, 320), "white")
    expected.paste(sprite, place, sprite)
    assert np.abs(channels(drawn) - np.asarray(expected) / 255 * (31, 63, 31)).max() < 1.3


def test_flat_colours_survive_the_palette(tmp_path):
    noise = np.random.default_rng(2).integers(0, 256, (40, 40, 4), np.uint8)
    noise[:20] = (0xDE, 0xAE, 0x5A, 255)
    write_sheet(tmp_path / "a.spr", [Image.fromarray(noise)], colours=16)
    assert read_sheet(tmp_path / "a.spr")[0].getpixel((0, 0)) == (0xDE, 0xAE, 0x5A, 255)


def test_bad_sheets_and_indices_are_refused(paper, sheet_path, tmp_path):
    (tmp_path / "newer.spr").write_bytes(b"TS\3\1" + b"\1\0" * 20)
    with pytest.raises(ValueError, match="not a sprite sheet"):
        Sheet(str(tmp_path / "newer.spr"))
    sheet = Sheet(sheet_path)
    with pytest.raises(ValueError, match="needs 5130 bytes"):
        sheet.load(bytearray(5129))
    with pytest.raises(IndexError):
        paper.paint(lambda canvas: canvas.sprite(sheet, 3, 0, 0))
    sheet.close()


@pytest.mark.parametrize("radius", range(2, 13))
def test_a_disc_is_round(paper, radius):
    size = 2 * radius
    drawn = paper.paint(lambda canvas: canvas.rounded(5, 7, size, size, theme.WHITE, radius))
    cover = channels(drawn[7 : 7 + size, 5 : 5 + size])[..., 1] / 63
    assert cover.sum() == pytest.approx(np.pi * radius**2, rel=0.06)
    assert np.abs(cover - cover.T).max() < 0.08 and np.abs(cover - cover[::-1]).max() < 0.08


def test_clip_holds_text_inside_its_box(paper):
    def draw(canvas):
        canvas.clip(20, 14, 30, 9)
        canvas.text("将棋 shogi", 5, 8, theme.WHITE, LARGE)

    drawn = paper.paint(draw)
    whole = paper.paint(lambda canvas: canvas.text("将棋 shogi", 5, 8, theme.WHITE, LARGE))
    assert drawn.sum() == whole[14:23, 20:50].sum() > 0


@pytest.mark.parametrize("rotation", [0, 1])
def test_any_damage_repaints_what_a_full_redraw_would(paper, sheet_path, rotation):
    sheet = Sheet(sheet_path)

    def scene(canvas):
        canvas.rounded(10, 10, 200, 90, theme.WOOD, 9)
        canvas.frame(30, 60, 150, 150, theme.RED, 2)
        canvas.text("▲７六歩 jiffy", 120, 80, theme.WHITE, LARGE, CENTRE)
        canvas.sprite(sheet, 2, 90, 95, True)
        canvas.tint(100, 40, 60, 90, theme.GREEN, 12)

    paper.canvas.rotate(rotation)
    whole = paper.paint(scene, theme.PANEL)
    rng = random.Random(rotation)
    for count in (1, 3, 10, 30, 80, 200):
        for _ in range(4):
            for _ in range(count):
                x, y = rng.randrange(-20, 330), rng.randrange(-20, 330)
                w, h = rng.randrange(1000 // (count + 10)), rng.randrange(1000 // (count + 10))
                paper.canvas.invalidate(x, y, w, h)
                paper.pixels[max(y, 0) : max(y + h, 0), max(x, 0) : max(x + w, 0)] = 1
            assert (paper.flush(scene, theme.PANEL) == whole).all()
    sheet.close()


def test_only_the_damage_is_sent(paper):
    paper.paint(lambda canvas: None)
    paper.pixels_sent = 0
    for box in [(0, 0, 26, 26), (200, 280, 26, 26), (0, 0, 26, 26), (26, 0, 26, 26)]:
        paper.canvas.invalidate(*box)
    assert paper.canvas.damaged == 2
    paper.flush(lambda canvas: None)
    assert paper.pixels_sent == 3 * 26 * 26
