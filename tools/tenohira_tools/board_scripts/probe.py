"""boot.py on the emulated Pico. It lets the PC ask the running firmware a question.

A pulse on a spare pin has one line of input evaluated beside main.py's globals.
"""

import gc
import json
import sys
import time

from machine import Pin

_ballast = None


def limit_heap(free_bytes: int) -> None:
    """Leave only this much heap, since older MicroPython leaves more than 1.29 does."""
    global _ballast
    gc.collect()
    _ballast = bytearray(max(0, gc.mem_free() - free_bytes))


def free_heap() -> int:
    gc.collect()
    return gc.mem_free()


def timed(action: "object") -> int:
    """The microseconds that a call takes."""
    start = time.ticks_us()
    action()  # type: ignore[operator]
    return time.ticks_diff(time.ticks_us(), start)


def _answer(_: Pin) -> None:
    try:
        reply = [eval(sys.stdin.readline(), globals()), None]
    except Exception as error:
        reply = [None, repr(error)]
    print("\x1e" + json.dumps(reply))


Pin(0, Pin.IN).irq(_answer, Pin.IRQ_RISING)
