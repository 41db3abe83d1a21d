"""A canvas over a plain array of pixels."""

import numpy as np
import pytest

from tenohira.ui.canvas import Canvas


class Paper:
    """A display that keeps its pixels as the canvas stores them, and counts what it is sent."""

    def __init__(self):
        self.pixels_sent = 0
        self.canvas = Canvas(self, 3120)

    def set_rotation(self, rotation):
        self.pixels = np.zeros((240, 320) if rotation & 1 else (320, 240), np.uint16)

    def blit(self, x, y, w, h, data):
        self.pixels[y : y + h, x : x + w] = np.frombuffer(data, np.uint16).reshape(h, w)
        self.pixels_sent += w * h

    def flush(self, draw, background=0):
        def paint(canvas):
            canvas.fill(0, 0, 320, 320, background)
            draw(canvas)

        self.canvas.flush(lambda *_: [[0, 320, paint, False]])
        return self.pixels.copy()

    def paint(self, draw, background=0):
        self.canvas.invalidate(0, 0, 320, 320)
        return self.flush(draw, background)


@pytest.fixture
def paper():
    return Paper()
