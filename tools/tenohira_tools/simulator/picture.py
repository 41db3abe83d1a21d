"""The panel's pixels as an image."""

from array import array

from PIL import Image

from tenohira_tools.simulator.virtual.panel import HEIGHT, WIDTH


def to_image(pixels: bytes) -> Image.Image:
    """From RGB565 with the high byte first, as the panel model gives it."""
    words = array("H", pixels)
    words.byteswap()  # Pillow reads RGB565 only with the low byte first.
    return Image.frombytes("RGB", (WIDTH, HEIGHT), words.tobytes(), "raw", "BGR;16")
