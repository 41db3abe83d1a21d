"""CPython's stand-in for the part of MicroPython's `framebuf` that the canvas uses."""

from array import array

RGB565 = 1


class FrameBuffer:
    def __init__(self, buffer: bytearray | memoryview, width: int, height: int, mode: int) -> None:
        data = memoryview(buffer).cast("B")
        if mode != RGB565 or width < 1 or height < 1 or len(data) < 2 * width * height:
            raise ValueError("not a buffer of this many RGB565 pixels")
        self._pixels = data[: 2 * width * height].cast("H")
        self._width = width
        self._height = height

    def fill(self, colour: int) -> None:
        self.fill_rect(0, 0, self._width, self._height, colour)

    def fill_rect(self, x: int, y: int, w: int, h: int, colour: int) -> None:
        stride = self._width
        left, right = max(x, 0), min(x + w, stride)
        top, bottom = max(y, 0), min(y + h, self._height)
        if left >= right or top >= bottom:
            return
        pixel = array("H", (colour & 0xFFFF,))
        if right - left == stride:
            self._pixels[top * stride : bottom * stride] = pixel * ((bottom - top) * stride)
        elif right - left == 1:
            self._pixels[top * stride + left : bottom * stride : stride] = pixel * (bottom - top)
        else:
            row = pixel * (right - left)
            for start in range(top * stride + left, bottom * stride, stride):
                self._pixels[start : start + len(row)] = row

    def rect(self, x: int, y: int, w: int, h: int, colour: int) -> None:
        self.fill_rect(x, y, w, 1, colour)
        self.fill_rect(x, y + h - 1, w, 1, colour)
        self.fill_rect(x, y, 1, h, colour)
        self.fill_rect(x + w - 1, y, 1, h, colour)

    def line(self, x0: int, y0: int, x1: int, y1: int, colour: int) -> None:
        """Draw the nearest pixel at each step of the longer axis; a tie goes towards the end."""
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)

        def along(start: int, end: int, step: int) -> int:
            distance = (2 * abs(end - start) * step + steps) // (2 * steps)
            return start + distance if end > start else start - distance

        for step in range(steps + 1):
            x, y = along(x0, x1, step), along(y0, y1, step)
            if 0 <= x < self._width and 0 <= y < self._height:
                self._pixels[y * self._width + x] = colour & 0xFFFF
