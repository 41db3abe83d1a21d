"""The Cheap Yellow Display with an ST7789 panel: usually the one with two USB sockets."""

import cyd

from tenohira.drivers.board import Board
from tenohira.drivers.st7789 import ST7789

BUFFER_SIZES = cyd.BUFFER_SIZES


def build() -> Board:
    return cyd.assemble("cyd-st7789", ST7789)
