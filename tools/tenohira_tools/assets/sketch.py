"""Draws shapes on a square of 100x100 units, large, so that shrinking smooths their edges."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

Points = Sequence[tuple[float, float]]

_UNIT = 6
_CLEAR = (0, 0, 0, 0)


class Sketch:
    """A transparent picture. Colours are CSS strings, and None rubs out."""

    def __init__(self) -> None:
        self.image = Image.new("RGBA", (100 * _UNIT, 100 * _UNIT), _CLEAR)
        self._draw = ImageDraw.Draw(self.image)

    def ellipse(self, x: float, y: float, across: float, down: float, colour: str | None) -> None:
        """An ellipse from its centre and its two radii."""
        corners = [(x - across, y - down), (x + across, y + down)]
        self._draw.ellipse(_scaled(corners), colour or _CLEAR)

    def box(
        self, left: float, top: float, right: float, bottom: float, radius: float, colour: str
    ) -> None:
        corners = _scaled([(left, top), (right, bottom)])
        self._draw.rounded_rectangle(corners, radius * _UNIT, colour)

    def polygon(self, points: Points, colour: str | None) -> None:
        self._draw.polygon(_scaled(points), colour or _CLEAR)

    def mirrored(self, left_half: Points, colour: str) -> None:
        self.polygon([*left_half, *((100 - x, y) for x, y in reversed(left_half))], colour)

    def stroke(self, points: Points, width: float, colour: str) -> None:
        """A line through the points, with round ends and joints."""
        self._draw.line(_scaled(points), colour, round(width * _UNIT))
        for x, y in points:
            self.ellipse(x, y, width / 2, width / 2, colour)

    def paste(self, image: Image.Image, x: float, y: float, size: float) -> None:
        """Another square picture, scaled to the size and centred on the point."""
        corner = round((x - size / 2) * _UNIT), round((y - size / 2) * _UNIT)
        self.image.alpha_composite(shrink(image, round(size * _UNIT)), corner)


def shrink(image: Image.Image, size: int) -> Image.Image:
    return image.resize((size, size), Image.Resampling.BOX)


def _scaled(points: Points) -> list[tuple[float, float]]:
    return [(x * _UNIT, y * _UNIT) for x, y in points]
