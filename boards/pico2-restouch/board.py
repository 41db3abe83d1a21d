"""A Raspberry Pi Pico 2 on Waveshare's Pico-ResTouch-LCD-2.8."""

from restouch import assemble

from tenohira.drivers.board import Board

BUFFER_SIZES = (41_300, 17_000, 128_000)


def build() -> Board:
    return assemble("pico2-restouch", BUFFER_SIZES, cpu_hz=150_000_000)
