"""The build against the figures that docs/measurements.md states under "Budgets"."""

import re

import pytest

from tenohira_tools.build.image import build_image
from tenohira_tools.build.littlefs import BLOCK_BYTES
from tenohira_tools.build.sizes import sizes_of
from tenohira_tools.emulator import flash_chip
from tenohira_tools.emulator.measure import full_library
from tenohira_tools.emulator.player import with_probe
from tenohira_tools.emulator.subject import Subject


@pytest.fixture
def stated(repository):
    page = (repository / "docs/measurements.md").read_text(encoding="utf-8")

    def figure(row):
        return int(re.search(rf"^\| {row} \| ([\d,]+) \|", page, re.MULTILINE)[1].replace(",", ""))

    return figure


def test_the_picos_heap_keeps_its_margin(stated):
    image = build_image("pico-restouch")
    free = image.board.heap_bytes - sizes_of(image).rp2_total
    assert free >= stated("Pico: free heap in bytes, at least")


def test_the_picos_flash_keeps_its_margin(stated):
    pico = Subject("pico-restouch")
    flash = flash_chip.pack(with_probe(pico.firmware | full_library(pico)))
    free = len(flash) // BLOCK_BYTES - flash_chip.blocks_in_use(flash)
    assert free >= stated("Pico: free blocks of flash with 500 games, at least")


@pytest.mark.parametrize("board", ["cyd-ili9341", "cyd-st7789"])
def test_the_esp32_keeps_to_its_figure(stated, board):
    total = sizes_of(build_image(board)).esp32_total
    assert total <= stated("ESP32: peak heap and code beyond 10 KB in bytes, at most")
