"""Stands in for main.py while `tenohira flash` is at work, in case the install is cut off."""

import framebuf

LINES = ("Tenohira is only partly", "installed. Please run", "`tenohira flash` again.")
WIDTH = 240
LINE_HEIGHT = 16


def show_on_screen() -> None:
    device = __import__("board").build()
    device.display.fill(0, 0, device.display.width, device.display.height, 0)
    pixels = bytearray(WIDTH * LINE_HEIGHT * 2)
    strip = framebuf.FrameBuffer(pixels, WIDTH, LINE_HEIGHT, framebuf.RGB565)
    for row, line in enumerate(LINES):
        strip.fill(0)
        strip.text(line, 24, 4, 0xFFFF)
        device.display.blit(0, 136 + row * LINE_HEIGHT, WIDTH, LINE_HEIGHT, pixels)
    device.set_brightness(60)


print(" ".join(LINES))
try:
    show_on_screen()
except Exception:
    pass  # The drivers are among the files that did not arrive, so the console must do.
