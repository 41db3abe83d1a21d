"""boot.py on the emulated Pico. It lets the PC ask the running firmware a question.

A pulse on a spare pin has one line of input evaluated beside main.py's globals.
"""

import gc
import json
import sys
import time

from machine import Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

shell: "Any" = None  # until main.py sets it
_ballast = None


def limit_heap(free_bytes: int) -> None:
    """Leave only this much heap, since older MicroPython leaves more than 1.29 does."""
    global _ballast
    gc.collect()
    _ballast = bytearray(max(0, gc.mem_free() - free_bytes))


def free_heap() -> int:
    gc.collect()
    return gc.mem_free()


def redraw_us() -> int:
    start = time.ticks_us()
    shell.repaint()
    return time.ticks_diff(time.ticks_us(), start)


def is_pondering() -> bool:
    return bool(shell.screens[0].table.opponent.pondering)


def state() -> object:
    return shell.state()


def locate(name: str) -> object:
    return shell.locate(name)


def busy() -> object:
    return shell.busy()


def _answer(_: Pin) -> None:
    try:
        reply = [eval(sys.stdin.readline(), globals()), None]
    except Exception as error:
        reply = [None, repr(error)]
    print("\x1e" + json.dumps(reply))


Pin(0, Pin.IN).irq(_answer, Pin.IRQ_RISING)
