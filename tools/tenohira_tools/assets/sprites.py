"""Write and read the sprite sheets that `tenohira.ui.sprites` draws."""

import itertools
import struct
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from tenohira.ui.theme import rgb

_HEADER = struct.Struct("<3sB4H")
_PLAIN, _CODED = b"TS\1", b"TS\2"
_OPAQUE = 32
_LARGEST_BLOCK = 640  # the firmware's scratch buffer
_SHORTEST_RUN = 3


def write_sheet(path: Path | str, images: Sequence[Image.Image], colours: int = 64) -> None:
    """Write pictures of one size, reduced to a shared palette that includes transparency."""
    if len({image.size for image in images}) != 1:
        raise ValueError("a sheet needs one or more pictures of the same size")
    if not 2 <= colours <= 256:
        raise ValueError("a sheet has 2 to 256 colours")
    pixels = np.concatenate([np.asarray(image.convert("RGBA")).reshape(-1, 4) for image in images])
    visible = pixels[:, 3] >= 8
    palette, nearest = _quantise(pixels[visible], colours - 1)
    indices = np.zeros(len(pixels), np.uint8)
    indices[visible] = nearest + 1
    entries = bytes(4)
    for red, green, blue, alpha in palette.tolist():
        entries += struct.pack(
            "<HH", rgb(red << 16 | green << 8 | blue), round(alpha * _OPAQUE / 255)
        )
    width, height = images[0].size
    Path(path).write_bytes(encode_sheet(entries, indices.reshape(-1, height, width)))


def read_sheet(path: Path | str) -> list[Image.Image]:
    """Return a sheet's pictures as the board will show them."""
    data = Path(path).read_bytes()
    if data[:3] not in (_PLAIN, _CODED):
        raise ValueError(f"{path} is not a sprite sheet")
    stored, indices = decode_sheet(data)
    entries = np.frombuffer(stored, [("colour", ">u2"), ("alpha", "<u2")])
    colour = entries["colour"].astype(int)
    channels = [(colour >> 11) / 31, (colour >> 5 & 63) / 63, (colour & 31) / 31]
    palette = np.rint(np.stack([*channels, entries["alpha"] / _OPAQUE], 1) * 255).astype(np.uint8)
    return [Image.fromarray(palette[each]) for each in indices]


def encode_sheet(palette: bytes, indices: np.ndarray) -> bytes:
    """The file for a stored palette and bytes by sprite, row and column: coded, if that pays."""
    count, height, width = indices.shape
    colours, pixels = len(palette) // 4, indices.tobytes()
    plain = _HEADER.pack(_PLAIN, 0, width, height, count, colours) + palette + pixels
    if width > _LARGEST_BLOCK:
        return plain
    # A sprite is cut into as few blocks as can be, since each costs a read.
    parts = -(-height // min(_LARGEST_BLOCK // width, 255))
    rows = -(-height // parts)
    size = rows * width
    blocks = [
        _runs(pixels[at : at + size].ljust(size, b"\0"), colours)
        for at in range(0, len(pixels), size)
    ]
    head = _HEADER.pack(_CODED, rows, width, height, count, colours) + palette
    head += struct.pack("<H", max(map(len, blocks)))
    places = list(itertools.accumulate(map(len, blocks), initial=len(head) + 2 * len(blocks) + 2))
    if places[-1] >= min(len(plain), 1 << 16):
        return plain
    return head + struct.pack(f"<{len(places)}H", *places) + b"".join(blocks)


def decode_sheet(data: bytes) -> tuple[bytes, np.ndarray]:
    """The reverse of `encode_sheet`."""
    signature, _, width, height, count, colours = _HEADER.unpack_from(data)
    start = _HEADER.size + 4 * colours
    pixels = bytearray(data[start:] if signature == _PLAIN else b"")
    if signature == _CODED:
        for code in data[struct.unpack_from("<H", data, start + 2)[0] :]:
            more = _SHORTEST_RUN - 1 + code - colours
            pixels += bytes([code]) if code < colours else pixels[-1:] * more
    indices = np.frombuffer(pixels, np.uint8, count * height * width)
    return data[_HEADER.size : start], indices.reshape(count, height, width)


def _runs(pixels: bytes, colours: int) -> bytes:
    """As `tenohira.ui.pixels.expand` reads them."""
    longest, coded = _SHORTEST_RUN + 255 - colours, bytearray()
    for index, run in itertools.groupby(pixels):
        left = len(list(run))
        while (length := min(left, longest)) >= _SHORTEST_RUN:
            coded += bytes([index, colours + length - _SHORTEST_RUN])
            left -= length
        coded += bytes([index]) * left
    return bytes(coded)


def _quantise(pixels: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Return a palette and each pixel's entry, by k-means from the worst-served colours."""
    distinct, inverse, counts = np.unique(pixels, axis=0, return_inverse=True, return_counts=True)
    if len(distinct) <= size:
        return distinct, inverse.ravel()
    # Colour matters in proportion to alpha, and opaque must stay apart from nearly opaque.
    alpha = distinct[:, 3:] / 255
    points = np.hstack([distinct[:, :3] * alpha, alpha * 400, (alpha > 0.97) * 60.0])
    chosen = [int(counts.argmax())]
    error = np.full(len(points), np.inf)
    while len(chosen) < size:
        error = np.minimum(error, ((points - points[chosen[-1]]) ** 2).sum(1))
        chosen.append(int((error * np.sqrt(counts)).argmax()))
    centres = points[chosen]
    palette = distinct[chosen]
    for _ in range(8):
        nearest = ((centres**2).sum(1) - 2 * points @ centres.T).argmin(1)
        for entry in np.unique(nearest):
            members = nearest == entry
            # Squared weights keep a flat area at its exact colour, to match fills beside it.
            weights = counts[members].astype(float) ** 2
            centres[entry] = np.average(points[members], 0, weights)
            palette[entry] = np.rint(np.average(distinct[members], 0, weights))
    return palette, nearest[inverse.ravel()]
