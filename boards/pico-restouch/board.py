"""A Raspberry Pi Pico on Waveshare's Pico-ResTouch-LCD-2.8."""

from restouch import assemble

from tenohira.drivers.board import Board

BUFFER_SIZES = (41_300, 17_000, 20_000)


def build() -> Board:
    return assemble("pico-restouch", BUFFER_SIZES, cpu_hz=125_000_000, fast_hz=200_000_000)
