"""Drawing without a frame buffer.

Changes are noted as damaged rectangles. Each is then painted from scratch, one band at a time,
into a small strip that goes to the panel in one piece, so nothing flickers.
"""

from array import array

import framebuf
from micropython import const, heap_lock, heap_unlock

from tenohira.ui import pixels
from tenohira.ui.font import BODY, SCRATCH, SMALL, Font
from tenohira.ui.pixels import INDEXED, STREAMED, TILE, blend

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from tenohira.ui.sprites import Sheet

    Buffer = Any
    Display = Any

# An alignment is the number of half widths by which the text starts to the left of x.
LEFT = const(0)
CENTRE = const(1)
RIGHT = const(2)

_MAX_DAMAGE = const(24)
_MAX_RADIUS = const(12)


class Canvas:
    """While painting, `left`, `top`, `right` and `bottom` bound the band that `pixels` holds."""

    def __init__(self, display: "Display", strip_pixels: int) -> None:
        self._display = display
        self.pixels = bytearray(2 * strip_pixels)
        self.left = self.top = self.right = self.bottom = 0
        self._frame = framebuf.FrameBuffer(self.pixels, 1, 1, framebuf.RGB565)
        self._window = array("H", bytes(14))
        self._damage = array("H", bytes(8 * _MAX_DAMAGE + 8))
        self.damaged = 0
        self.rotation = -1
        self.rotate(0)

    def rotate(self, rotation: int) -> None:
        """Turn the picture by this many quarter turns clockwise."""
        if rotation != self.rotation:
            self._display.set_rotation(rotation)
            self.rotation = rotation
            self.width, self.height = (320, 240) if rotation & 1 else (240, 320)
            self.damaged = 0
            self.invalidate(0, 0, self.width, self.height)

    def invalidate(self, x: int, y: int, w: int, h: int) -> None:
        """Mark a box for repainting. It is widened to even columns, to make rows whole words."""
        # Conditional expressions, because a call of min or max costs 1,000 cycles.
        right = x + w if x + w < self.width else self.width
        bottom = y + h if y + h < self.height else self.height
        x = x if x > 0 else 0
        y = y if y > 0 else 0
        if x < right and y < bottom:
            damage = self._damage
            at = self.damaged * 4
            damage[at] = x & ~1
            damage[at + 1] = y
            damage[at + 2] = right + 1 & ~1
            damage[at + 3] = bottom
            self.damaged = pixels.add_damage(self.damaged, damage)

    def flush(self, layers_in: "Callable[[int, int, int, int], list[Any]]") -> None:
        """Repaint the damage. `layers_in` lists what lies in a rectangle, from the bottom up.

        A layer is a list of its top, its bottom, its painter, and whether that needs the heap.
        """
        strip = memoryview(self.pixels)
        while self.damaged:
            self.damaged -= 1
            at = self.damaged * 4
            left, top, right, end = self._damage[at : at + 4]
            layers = layers_in(left, top, right, end)
            width = right - left
            rows = len(strip) // 2 // width
            self._frame = framebuf.FrameBuffer(self.pixels, width, rows, framebuf.RGB565)
            self.left = self._window[0] = left
            self.right = right
            self._window[2] = width
            while top < end:
                self.top = self._window[1] = top
                self.bottom = bottom = top + rows if top + rows < end else end
                while not self._paint_band(layers):
                    pass
                rows = bottom - top
                self._display.blit(left, top, width, rows, strip[: 2 * width * rows])
                top = bottom

    def _paint_band(self, layers: "list[Any]") -> bool:
        """Paint each layer with the heap locked. Return False if one needs it unlocked.

        MicroPython puts the frames of all but the smallest functions on the heap, and finding room
        in a crowded one takes up to 1 ms a call. With the heap locked they go on the stack.
        """
        self.unclip()
        for layer in layers:
            top, bottom, draw, needs_heap = layer
            if top >= self.bottom or bottom <= self.top:
                continue
            if needs_heap:
                draw(self)
                continue
            heap_lock()
            try:
                draw(self)
            except MemoryError:
                layer[3] = True
                return False
            finally:
                while heap_unlock():
                    pass
        return True

    def touches(self, x: int, y: int, w: int, h: int) -> bool:
        return y < self.bottom and y + h > self.top and x < self.right and x + w > self.left

    def clip(self, x: int, y: int, w: int, h: int) -> None:
        """Keep text, sprites and images inside a box, until `unclip`."""
        window = self._window
        window[3] = x if x > self.left else self.left
        window[4] = y if y > self.top else self.top
        window[5] = self.right if x + w > self.right else x + w if x + w > 0 else 0
        window[6] = self.bottom if y + h > self.bottom else y + h if y + h > 0 else 0

    def unclip(self) -> None:
        window = self._window
        window[3] = self.left
        window[4] = self.top
        window[5] = self.right
        window[6] = self.bottom

    def fill(self, x: int, y: int, w: int, h: int, colour: int) -> None:
        self._frame.fill_rect(x - self.left, y - self.top, w, h, colour)

    def frame(self, x: int, y: int, w: int, h: int, colour: int, thickness: int = 1) -> None:
        x -= self.left
        y -= self.top
        for inset in range(thickness):
            self._frame.rect(x + inset, y + inset, w - 2 * inset, h - 2 * inset, colour)

    def tint(self, x: int, y: int, w: int, h: int, colour: int, alpha: int) -> None:
        """Lay a colour over a box, from alpha 0 (not at all) to 32 (opaque)."""
        window = self._window
        SCRATCH[0] = alpha
        blend(0, x, y, w, h, 0, SCRATCH, window, colour, self.pixels, window)

    def rounded(self, x: int, y: int, w: int, h: int, colour: int, radius: int = 4) -> None:
        """Fill a box with smooth round corners, of radius 1 to 12."""
        radius = min(radius, _MAX_RADIUS, w >> 1, h >> 1)
        size = 2 * radius
        self.fill(x, y + radius, w, h - size, colour)
        if self.top >= y + radius and self.bottom <= y + h - radius:
            return
        self.fill(x + radius, y, w - size, h, colour)
        # A corner is a whole disc, which the small font keeps under the code of its radius.
        codes = SMALL.glyphs.codes
        codes[0] = 1
        codes[1] = radius
        top = y
        while radius > 0:
            if top < self.bottom and top + size > self.top:
                pixels.draw_glyphs(x, top, colour, SMALL, self.pixels, self._window)
                if w > size:
                    pixels.draw_glyphs(x + w - size, top, colour, SMALL, self.pixels, self._window)
            if top == y + h - size:
                break
            top = y + h - size

    def text(
        self, text: str, x: int, y: int, colour: int, font: Font = BODY, align: int = LEFT
    ) -> None:
        """Draw one line whose top is at y, and whose left, centre or right is at x."""
        if y < self.bottom and y + font.height > self.top:
            x -= font.lay_out(text) * align >> 1
            pixels.draw_glyphs(x, y, colour, font, self.pixels, self._window)

    def sprite(self, sheet: "Sheet", index: int, x: int, y: int, turned: bool = False) -> None:
        """Blend a sprite over what is there; `turned` stands it on its head."""
        window = self._window
        height = sheet.height
        if y >= window[6] or y + height <= window[4]:
            return
        if not 0 <= index < sheet.count:
            raise IndexError("no sprite %d" % index)
        width = sheet.width
        if x >= window[5] or x + width <= window[3]:
            return
        at = ((index + 1) * width * height - 1) if turned else index * width * height
        step = -1 if turned else 1
        band = self.pixels
        if sheet.indices:
            blend(
                at, x, y, width, height, step, sheet.indices, sheet.palette, INDEXED, band, window
            )
        else:
            blend(at, x, y, width, height, step, SCRATCH, sheet, STREAMED, band, window)

    def compose(self, sheet: "Sheet", index: int, background: int, into: "Buffer") -> None:
        """Render a sprite over a plain colour into width * height * 2 bytes, for `image`."""
        width = sheet.width
        height = sheet.height
        framebuf.FrameBuffer(into, width, height, framebuf.RGB565).fill(background)
        band = self.pixels, self._window
        self.pixels, self._window = into, array("H", (0, 0, width, 0, 0, width, height))
        try:
            self.sprite(sheet, index, 0, 0)
        finally:
            self.pixels, self._window = band

    def image(self, tile: "Buffer", x: int, y: int, w: int, h: int) -> None:
        """Copy an opaque picture of w * h panel colours."""
        blend(0, x, y, w, h, 1, tile, tile, TILE, self.pixels, self._window)
