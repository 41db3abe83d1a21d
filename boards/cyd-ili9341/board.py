"""The Cheap Yellow Display with an ILI9341 panel: usually the one with one USB socket."""

import cyd

from tenohira.drivers.board import Board
from tenohira.drivers.ili9341 import ILI9341

BUFFER_SIZES = cyd.BUFFER_SIZES


def build() -> Board:
    return cyd.assemble("cyd-ili9341", ILI9341)
