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
