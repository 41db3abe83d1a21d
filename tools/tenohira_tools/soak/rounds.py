"""Runs on MicroPython: rounds of the random stylus through every game, and the heap after each.

The built firmware is on a littlefs image, and has a board without chips, so that the heap holds
only what a real board's would. `heap.py` starts it and reads what it prints.
"""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BLOCK = 4096
_STEP_MS = 25


class Flash:
    def __init__(self, path: str) -> None:
        self._file = open(path, "r+b")  # noqa: SIM115
        self._blocks = self._file.seek(0, 2) // _BLOCK

    def readblocks(self, block: int, buffer: bytearray, offset: int) -> None:
        self._file.seek(block * _BLOCK + offset)
        self._file.readinto(buffer)

    def writeblocks(self, block: int, buffer: bytearray, offset: int) -> None:
        self._file.seek(block * _BLOCK + offset)
        self._file.write(buffer)

    def ioctl(self, operation: int, _: int) -> int:
        return self._blocks if operation == 4 else _BLOCK if operation == 5 else 0


class Rig:
    """The board, its display, its touch chip and its clock, and the player who taps it."""

    battery = power_key = speaker = None
    default_calibration = (0, 0, 239, 0, 319)
    shell: "Any" = None

    def __init__(self, buffer_sizes: "list[int]") -> None:
        self.buffer_sizes = buffer_sizes
        self.display = self.touch = self
        self._point: tuple[int, int] | None = None
        self._now = 0

    def _ignore(self, *_: object) -> None:
        pass

    blit = set_rotation = set_colours = set_brightness = sleep = wake = idle = _ignore

    def read(self) -> "tuple[int, int] | None":
        return self._point

    sleep_until_touch = read

    def ticks_ms(self) -> int:
        return self._now

    ticks_us = ticks_ms

    def localtime(self) -> "tuple[int, ...]":
        return 2026, 1, 1, 0, 0, 0, 3, 1

    def ticks_diff(self, later: int, earlier: int) -> int:
        return later - earlier

    def ticks_add(self, ticks: int, delta: int) -> int:
        return ticks + delta

    def wait(self, ms: int) -> None:
        for _ in range(0, ms, _STEP_MS):
            self._now += _STEP_MS
            self.shell.step()
            if self.shell.last_error:
                raise self.shell.last_error

    def press(self, x: int, y: int) -> None:
        self._point = x, y
        self.wait(_STEP_MS)

    def release(self) -> None:
        self._point = None
        self.wait(2 * _STEP_MS)

    def tap(self, target: "int | str", y: int = 0) -> None:
        if isinstance(target, str):
            stylus = sys.modules["tenohira.ui.stylus"]
            point = self.shell.locate(target.lstrip("@"))
            self.press(*stylus.to_portrait(point[0], point[1], self.shell.canvas.rotation))
        else:
            self.press(target, y)
        self.release()

    def drag(self, x0: int, y0: int, x1: int, y1: int) -> None:
        self.press(x0, y0)
        self.tap(x1, y1)

    def state(self) -> "dict[str, Any]":
        return self.shell.state()


def _heap(name: str) -> int:
    gc.collect()
    return getattr(gc, name)()


def _meet_every_name() -> None:
    """Import each module once. MicroPython never frees a name, which must not count as a leak."""
    modules = sys.modules["tenohira.shell.modules"]
    with open("modules.txt") as names:
        for name in names:
            gc.collect()
            mark = modules.mark()
            modules.load(name.strip())
            modules.release(mark)


def main(plan: "dict[str, Any]") -> None:
    vfs = __import__("vfs")
    volume = vfs.VfsLfs2(Flash("flash.img"), progsize=256)
    vfs.umount("/")
    vfs.mount(volume, "/")
    sys.path[:] = [""]
    rig = Rig(plan["buffer_sizes"])
    sys.modules["time"] = rig  # type: ignore[assignment]
    boot = __import__("tenohira.shell.boot", None, None, ("boot",)).boot
    rig.shell = shell = boot(rig, plan["native"])
    walker = __import__("walker").Walker(rig, plan["seed"])
    _meet_every_name()
    shell.start(calibrated=True, seed=plan["seed"])
    for _ in range(plan["rounds"]):
        least_free, worst_screen = 1 << 29, ""
        for game in plan["games"]:
            for _ in range(plan["events"]):
                if shell.settings["game"] != game and walker.go_home() and game:
                    rig.tap("@" + game)
                walker.act()
                free = _heap("mem_free")
                if free < least_free:
                    least_free, worst_screen = free, shell.top.name
            if not walker.go_home():
                raise RuntimeError("no way out of " + shell.top.name)
        rig.wait(2500)  # for a toast to go
        print(_heap("mem_alloc"), least_free, worst_screen)
