"""MicroPython on a PC, where a stand-in `machine` plays a Pico on the ResTouch module."""

from restouch import assemble

from tenohira.drivers.board import Board

BUFFER_SIZES = (41_300, 17_000, 20_000)


def build() -> Board:
    return assemble("unix", BUFFER_SIZES, cpu_hz=125_000_000, fast_hz=200_000_000)
