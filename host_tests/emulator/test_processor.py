"""The emulator's own plumbing, driven by a few instructions in place of MicroPython."""

import struct
import subprocess
from pathlib import Path

import pytest

from tenohira_tools.emulator.pico import Pico
from tenohira_tools.emulator.runtime import library_folder, node_binary
from tenohira_tools.errors import ToolError
from tenohira_tools.simulator.virtual.faults import HardwareFault

# Makes each write of the table that follows it, and then sleeps.
WRITER = (
    0xA003,  # adr r0, table
    0xC806,  # next: ldmia r0!, {r1, r2}
    0x2900,  # cmp r1, #0
    0xD001,  # beq rest
    0x600A,  # str r2, [r1]
    0xE7FA,  # b next
    0xBF30,  # rest: wfi
    0xE7FD,  # b rest
)
CYCLES_PER_WRITE = 9
FLASH, RAM, SIO, DMA = 0x10000000, 0x20000000, 0xD0000000, 0x50000000
PINS, SPI, SSI, FLASH_SELECT = 0x40014000, 0x40040000, 0x18000000, 0x4001800C
DC, CS, SCK, MOSI, MISO, RESET, TOUCH_CS, CARD_CS = 8, 9, 10, 11, 12, 15, 16, 22


def program(writes):
    table = b"".join(struct.pack("<2I", *write) for write in [*writes, (0, 0)])
    return struct.pack("<8H", *WRITER) + table


def after(writes, ms=1000):
    pico = Pico(program=program(writes))
    pico.run(ms)
    return pico


def pin(number, level):
    return [(SIO + (0x14 if level else 0x18), 1 << number)]


def bus(divider):
    outputs = (DC, CS, RESET, TOUCH_CS, CARD_CS)
    mask = sum(1 << number for number in outputs)
    functions = [(PINS + 8 * number + 4, 5) for number in outputs]
    functions += [(PINS + 8 * number + 4, 1) for number in (SCK, MOSI, MISO)]
    return [(SIO + 0x10, mask), (SIO + 0x20, mask), *functions, (SPI + 0x10, divider)]


def command(code, data=b""):
    return [*pin(DC, 0), (SPI + 8, code), *pin(DC, 1), *((SPI + 8, byte) for byte in data)]


def to_flash(*data):
    return [(FLASH_SELECT, 2 << 8), *((SSI + 0x60, byte) for byte in data), (FLASH_SELECT, 3 << 8)]


def test_a_line_of_flash_that_is_not_in_the_cache_costs_60_cycles():
    # Each write is a new line of the table, and the loop's own lines stay in the cache.
    busy_us = after([(RAM, 1)] * 1000).busy_us
    assert busy_us == pytest.approx(1000 * (CYCLES_PER_WRITE + 60) / 125, rel=0.01)


def test_a_slower_flash_clock_makes_a_miss_dearer():
    busy_us = after([(SSI + 0x14, 4), *[(RAM, 1)] * 1000]).busy_us
    assert busy_us == pytest.approx(1000 * (CYCLES_PER_WRITE + 116) / 125, rel=0.01)


def test_an_hour_of_sleep_is_passed_over():
    pico = after([], ms=3_600_000)
    assert pico.asleep and pico.busy_us < 10
    assert pico.now_us == pytest.approx(3_600_000_000, abs=2)


def test_programming_only_clears_bits_and_erasing_takes_its_time():
    first_file_block = (0x0A, 0x00, 0x00)
    twice = to_flash(0x02, *first_file_block, 0xF0, 0x12) + to_flash(0x02, *first_file_block, 0x3C)
    assert after(twice).file_system()[:3] == b"\x30\x12\xff"
    erased = after(twice + to_flash(0x20, *first_file_block))
    assert set(erased.file_system()) == {0xFF}
    assert erased.busy_us == pytest.approx(45_800, rel=0.01)


def test_pixels_reach_the_panel_by_dma_and_take_their_time_on_the_wire():
    pause = to_flash(0xD8, 0x10, 0, 0)  # An erasure lasts the 120 ms that the panel needs.
    start = [*bus(4), *pin(CS, 0), *command(0x01), *pause, *command(0x11), *pause]
    start += command(0x3A, b"\x55") + command(0x21) + command(0x29) + command(0x2C)
    size = 240 * 320 * 2
    sender = [(DMA, FLASH), (DMA + 4, SPI + 8), (DMA + 8, size)]
    writes = [*start, *sender, (DMA + 0x40, SPI + 8), (DMA + 0x430, 0b11)]
    pico = after(writes)
    assert pico.circuit.panel.picture() == program(writes).ljust(size, b"\xff")
    assert pico.painted_us - after(start).busy_us == pytest.approx(size * 9.5 / 31.25, rel=0.01)


def test_the_chip_models_judge_the_clock_that_the_registers_give():
    with pytest.raises(HardwareFault, match="XPT2046: a clock of 31250000 Hz is too fast"):
        after([*bus(4), *pin(TOUCH_CS, 0), (SPI + 8, 0xD0)])


def test_an_unaligned_write_crashes_as_on_the_chip():
    with pytest.raises(ToolError, match="crashed .* 0x20000002 was not aligned"):
        after([(RAM + 2, 1)])


def test_the_rp2350_boots_from_its_rom_and_drives_a_pin():
    vectors = (RAM + 0x1000, FLASH + 0x21)
    image_definition = (0xFFFFDED3, 0x10210142, 0x1FF, 0, 0xAB123579, 0)
    backlight = 13
    light = [(0x40028004 + 8 * backlight, 5), (SIO + 0x38, 1 << backlight)]
    header = struct.pack("<8I", *vectors, *image_definition)
    writes = program([*light, (SIO + 0x18, 1 << backlight)])
    pico = Pico(board="pico2-restouch", program=header + writes)
    pico.run(100)
    assert pico.circuit.backlight == 1 and pico.asleep


def test_the_shortcuts_give_the_librarys_results_and_cycles():
    script = Path(__file__).with_name("compare_shortcuts.mjs")
    printed = subprocess.check_output([node_binary(), script, library_folder()], text=True)
    assert printed == "59392 compared\n"
