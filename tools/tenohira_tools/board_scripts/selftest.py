"""The board's half of `tenohira doctor`: start the hardware, draw test cards, time the engine."""

import gc
import time

import framebuf

from tenohira.shell import settings
from tenohira.shell.boot import boot
from tenohira.ui.stylus import to_screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

_WIDTH, _HEIGHT, _LINE = 240, 320, 16
_WHITE = 0xFFFF


class SelfTest:
    """It draws through the drivers alone, so that a fault above them cannot spoil the test."""

    def __init__(self) -> None:
        shell = boot()
        settings.load(shell)
        gc.collect()
        self.free_heap = gc.mem_free()
        self.all_native = shell.all_native
        self.board = shell.board
        self.buffers = shell.buffers
        self.speed = speed = shell.speed
        self.fitted = speed.fitted if speed else 0
        self.core = speed.core if speed else None
        self.speed_setting = shell.settings["speed"]
        self.stored_calibration = shell.settings["calibration"]
        self.board.display.set_rotation(0)

    def card(self, text: str, boxes: "Sequence[tuple[int, int, int, int, int]]") -> None:
        """Coloured boxes on black, and a line of text across the middle."""
        display = self.board.display
        display.fill(0, 0, _WIDTH, _HEIGHT, 0)
        for box in boxes:
            display.fill(*box)
        pixels = bytearray(2 * _WIDTH * _LINE)
        line = framebuf.FrameBuffer(pixels, _WIDTH, _LINE, framebuf.RGB565)
        line.text(text, _WIDTH // 2 - 4 * len(text), 4, _WHITE)
        display.blit(0, (_HEIGHT - _LINE) // 2, _WIDTH, _LINE, pixels)
        self.board.set_brightness(80)

    def timed(self, action: "Callable[[], object]", levers: int) -> "tuple[object, int]":
        """As `with_time`, with the fast clock or the second core, which end before the REPL."""
        if not (levers and self.speed):
            return with_time(action)
        try:
            self.speed.pull(levers)
            return with_time(action)
        finally:
            self.speed.pull(0)

    def next_tap(self, seconds: int) -> "tuple[tuple[int, int], tuple[int, int]] | None":
        """The raw reading and the pixel at which the stylus next lifts, if it does in time."""
        touch, last, start = self.board.touch, None, time.ticks_ms()
        while time.ticks_diff(time.ticks_ms(), start) < seconds * 1000:
            reading = touch.read()
            if last and not reading:
                calibration = self.stored_calibration or touch.default_calibration
                return last, to_screen(last, calibration, 0)
            last = reading
            self.board.idle(10)
        return None


def perft(depth: int) -> int:
    from tenohira.games.shogi.position import Position

    return Position().perft(depth)


def with_time(action: "Callable[[], object]") -> "tuple[object, int]":
    """A call's result, and the microseconds that it took."""
    start = time.ticks_us()
    return action(), time.ticks_diff(time.ticks_us(), start)
