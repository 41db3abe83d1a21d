"""Write and read the sprite sheets that `tenohira.ui.sprites` draws."""

import struct
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from tenohira.ui.theme import rgb

_HEADER = struct.Struct("<3sx4H")
_SIGNATURE = b"TS\1"
_OPAQUE = 32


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
    data = _HEADER.pack(_SIGNATURE, *images[0].size, len(images), len(palette) + 1) + bytes(4)
    for red, green, blue, alpha in palette.tolist():
        data += struct.pack(
            "<HH", rgb(red << 16 | green << 8 | blue), round(alpha * _OPAQUE / 255)
        )
    Path(path).write_bytes(data + indices.tobytes())


def read_sheet(path: Path | str) -> list[Image.Image]:
    """Return a sheet's pictures as the board will show them."""
    data = Path(path).read_bytes()
    signature, width, height, count, colours = _HEADER.unpack_from(data)
    if signature != _SIGNATURE:
        raise ValueError(f"{path} is not a sprite sheet")
    entries = np.frombuffer(data, [("colour", ">u2"), ("alpha", "<u2")], colours, _HEADER.size)
    colour = entries["colour"].astype(int)
    channels = [(colour >> 11) / 31, (colour >> 5 & 63) / 63, (colour & 31) / 31]
    palette = np.rint(np.stack([*channels, entries["alpha"] / _OPAQUE], 1) * 255).astype(np.uint8)
    indices = np.frombuffer(data, np.uint8, offset=_HEADER.size + 4 * colours)
    return [Image.fromarray(palette[each]) for each in indices.reshape(count, height, width)]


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
