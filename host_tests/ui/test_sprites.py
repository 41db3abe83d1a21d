"""Both versions of a sheet give the pixels that were stored, however they are read or clipped."""

import struct

import numpy as np
import pytest

from tenohira.ui.sprites import Sheet
from tenohira_tools.assets.sprites import decode_sheet, encode_sheet
from tenohira_tools.paths import FIRMWARE_PACKAGE

# Count, height, width and colours: one block a sprite, several, blocks across sprites, one row.
SHAPES = [(5, 24, 24, 64), (3, 28, 28, 200), (3, 45, 38, 250), (1, 9, 640, 2), (9, 300, 1, 9)]


def opaque_palette(colours):
    """Each index is its own colour."""
    return bytes(4) + b"".join(struct.pack("<HH", index, 32) for index in range(1, colours))


def streaks(rng, count, height, width, colours):
    size = count * height * width
    lengths = rng.choice([1, 1, 1, 2, 3, 4, 9, 60, 300], size)
    return np.repeat(rng.integers(0, colours, size, np.uint8), lengths)[:size].reshape(
        count, height, width
    )


def as_first_released(palette, indices):
    count, height, width = indices.shape
    header = struct.pack("<3sx4H", b"TS\1", width, height, count, len(palette) // 4)
    return header + palette + indices.tobytes()


@pytest.fixture(params=[as_first_released, encode_sheet], ids=["plain", "coded"])
def stored(request, tmp_path, shape):
    rng = np.random.default_rng(1)
    indices, palette = streaks(rng, *shape), opaque_palette(shape[3])
    data = request.param(palette, indices)
    assert data[2] == (2 if request.param is encode_sheet else 1)
    assert decode_sheet(data)[0] == palette
    assert (decode_sheet(data)[1] == indices).all()
    (tmp_path / "a.spr").write_bytes(data)
    sheet = Sheet(str(tmp_path / "a.spr"))
    yield sheet, indices, rng
    sheet.close()


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_any_stretch_can_be_read(stored):
    sheet, indices, rng = stored
    pixels = indices.tobytes()
    for start in [0, len(pixels) - 1, *rng.integers(len(pixels), size=20).tolist()]:
        into = bytearray(b"\xff" * int(rng.choice([1, 5, 700, 1500])))
        sheet.read(start, memoryview(into))
        assert into == pixels[start : start + len(into)].ljust(len(into), b"\xff")
    sheet.load(bytearray(len(pixels)))
    assert sheet.indices == pixels


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_any_part_can_be_drawn_either_way_up(paper, stored):
    sheet, indices, rng = stored
    for turned in [False, True] * 6:
        index = int(rng.integers(sheet.count))
        x, y = (int(rng.integers(1 - size, 60)) for size in (sheet.width, sheet.height))
        left, top = rng.integers(0, 12, 2).tolist()

        def draw(canvas, left=left, top=top, sprite=(sheet, index, x, y, turned)):
            canvas.clip(left, top, 70, 70)
            canvas.sprite(*sprite)

        whole = np.zeros((1000, 1400), int)
        whole[300 + y :, 640 + x :][: sheet.height, : sheet.width] = np.rot90(
            indices[index], 2 * turned
        )
        expected = np.zeros((320, 240), int)
        expected[top : top + 70, left : left + 70] = whole[300 + top :, 640 + left :][:70, :70]
        assert (paper.paint(draw) == expected).all()


@pytest.mark.parametrize("shape", [(1, 2, 641, 2), (2, 30, 30, 256), (200, 100, 100, 250)])
def test_what_runs_cannot_hold_is_stored_plain(shape):
    indices, palette = streaks(np.random.default_rng(1), 1, *shape[1:]), opaque_palette(shape[3])
    indices = indices.repeat(shape[0], 0)
    assert encode_sheet(palette, indices) == as_first_released(palette, indices)


@pytest.mark.parametrize(
    "header", [b"", b"TS\1", b"TS\2\0" + b"\1\0" * 4, b"TS\2\3" + b"\0\1" * 4]
)
def test_a_header_that_makes_no_sense_is_refused(tmp_path, header):
    (tmp_path / "a.spr").write_bytes(header)
    with pytest.raises(ValueError, match="not a sprite sheet"):
        Sheet(str(tmp_path / "a.spr"))


def test_the_firmwares_sheets_are_as_the_tools_would_store_them():
    for path in FIRMWARE_PACKAGE.rglob("*.spr"):
        assert encode_sheet(*decode_sheet(path.read_bytes())) == path.read_bytes(), path
