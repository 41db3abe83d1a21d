"""boot.py on the emulated Pico. It lets the PC ask the running firmware a question.

A pulse on pin 0 has one line of input evaluated beside main.py's globals. One on pin 1 has the
free heap noted.
"""

import gc
import json
import sys
import time

import micropython
from machine import Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

shell: "Any" = None  # until main.py sets it
_ballast = None
_lowest = _PLENTY = 1 << 20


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


def save_something() -> object:
    return shell.storage.save("probe", 1, str(time.ticks_us()))


def resume() -> None:
    """At the REPL, after a Ctrl-C."""
    shell.changed = True  # or a tick that was cut short would never be followed by another
    shell.run()


def ponder_for_minutes() -> None:
    table = shell.screens[0].table
    table.opponent.ponder(table.match, 12)


def screen_name() -> object:
    return shell.screens[-1].name


def shogi_position() -> object:
    return shell.screens[0].table.match.game.sfen()


def state() -> object:
    return shell.state()


def locate(name: str) -> object:
    return shell.locate(name)


def busy() -> object:
    return shell.busy()


def take_lowest_heap() -> int:
    global _lowest
    lowest, _lowest = min(_lowest, free_heap()), _PLENTY
    return lowest


def _answer() -> None:
    question = sys.stdin.readline()
    try:
        reply = [eval(question, globals()), None]
    except Exception as error:
        reply = [None, repr(error)]
    print(end="\x1e")
    json.dump(reply, sys.stdout)  # A long answer may find no room in one piece.
    print()


def _on_pulse(pin: Pin) -> None:
    global _lowest
    # The firmware may be painting with the heap locked. Only unlocking tells how deeply.
    micropython.heap_lock()
    depth = micropython.heap_unlock()
    for _ in range(depth):
        micropython.heap_unlock()
    if pin is _question:
        _answer()
    else:
        gc.collect()  # not `free_heap`: at the firmware's deepest, the stack has no room for calls
        _lowest = min(_lowest, gc.mem_free())
    for _ in range(depth):
        micropython.heap_lock()


_question = Pin(0, Pin.IN)
_question.irq(_on_pulse, Pin.IRQ_RISING)
Pin(1, Pin.IN).irq(_on_pulse, Pin.IRQ_RISING)
