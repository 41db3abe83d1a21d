"""Prints checksums of random drawing. CPython and MicroPython must print the same."""

import sys
from binascii import crc32

from tenohira.rng import Random
from tenohira.ui import font
from tenohira.ui.canvas import Canvas
from tenohira.ui.sprites import Sheet
from tenohira.ui.wrap import wrap


class Display:
    checksum = 0

    def set_rotation(self, rotation):
        pass

    def blit(self, x, y, w, h, data):
        self.checksum = crc32(data, crc32(("%d %d %d %d" % (x, y, w, h)).encode(), self.checksum))


def scene(canvas, seed, sheet):
    rng = Random(seed)
    canvas.fill(0, 0, 240, 320, 0x1234)
    for _ in range(6):
        x, y, w, h = (rng.between(-15, 70) for _ in range(4))
        colour = rng.below(256) << 8 | rng.below(256)
        canvas.fill(y, x, w // 3, h // 3, colour ^ 0x5555)
        canvas.frame(x, y, w, h, colour, 2)
        canvas.rounded(h, x, abs(w) + 2, 18, colour, rng.between(1, 12))
        canvas.tint(w, y, 12, 9, colour, rng.below(33))
        canvas.sprite(sheet, 0, y, w, rng.below(2) == 1)
        face = rng.choice((font.SMALL, font.BODY, font.LARGE))
        canvas.text("Aj 将棋…é😀", x, h, colour, face, rng.below(3))


def paints_without_the_heap(canvas, sheet):
    """A painter that needs the heap is called again, so the calls are counted."""
    calls = [0]

    def draw(canvas):
        calls[0] += 1
        canvas.rounded(0, 0, 40, 40, 1)
        canvas.frame(0, 0, 9, 9, 2)
        canvas.sprite(sheet, 0, 3, 3, True)
        canvas.text("詰みq", 20, 5, 3, font.BODY, 1)

    canvas.invalidate(0, 0, 40, 40)
    canvas.flush(lambda *_: [[0, 320, draw, False]])
    return calls[0] == 1


def main(sheet_path):
    display = Display()
    canvas = Canvas(display, 3120)
    canvas.damaged = 0
    sheet = Sheet(sheet_path)
    for seed in range(12):
        rng = Random(seed << 26)
        for _ in range(30):
            canvas.invalidate(rng.below(90), rng.below(90), rng.below(20), rng.below(20))
        canvas.flush(
            lambda *_, seed=seed: [[0, 320, lambda canvas: scene(canvas, seed, sheet), False]]
        )
        print(rng.state, display.checksum)
    print("|".join(wrap("ひとつ、two three「四」。", font.BODY, 45)))
    print(paints_without_the_heap(canvas, sheet))
    sheet.close()


if __name__ == "__main__":
    main(sys.argv[1])
