"""Runs on MicroPython: flash, chips and a clock that take almost no heap, and a stylus for them.

A board's own files and drivers run on it, so the heap holds what that board's would.
"""

import gc

import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tenohira_tools.soak.walker import far_down
else:
    from walker import far_down

_BLOCK = 4096
_STEP_MS = 25


class Flash:
    """Code is read in and games are saved where the heap is fullest, so this watches the heap."""

    def __init__(self, path: str) -> None:
        self._file = open(path, "r+b")  # noqa: SIM115
        self._blocks = self._file.seek(0, 2) // _BLOCK
        self._last_block = -1
        self.watches = False
        self.peak = 0

    def note_heap(self) -> int:
        gc.collect()
        self.peak = max(self.peak, gc.mem_alloc())
        return gc.mem_alloc()

    def _seek(self, block: int, offset: int) -> None:
        self._file.seek(block * _BLOCK + offset)
        # What has not yet been collected can only overstate the heap in use.
        if self.watches and block != self._last_block and gc.mem_alloc() > self.peak:
            micropython.heap_lock()
            if not micropython.heap_unlock():  # under a painter's lock nothing is collected
                self.note_heap()
        self._last_block = block

    def readblocks(self, block: int, buffer: bytearray, offset: int) -> None:
        self._seek(block, offset)
        self._file.readinto(buffer)

    def writeblocks(self, block: int, buffer: bytearray, offset: int) -> None:
        self._seek(block, offset)
        self._file.write(buffer)

    def ioctl(self, operation: int, _: int) -> int:
        return self._blocks if operation == 4 else _BLOCK if operation == 5 else 0


class Machine:
    """The `machine` module, and every pin and bus in it: anything may be asked, to no effect."""

    def __call__(self, *_: object, **__: object) -> "Machine":
        return self

    def __getattr__(self, _: str) -> "Machine":
        return self

    def __setitem__(self, address: int, value: int) -> None:
        pass

    def read_u16(self) -> int:
        return 32_000  # USB power


class Rig:
    """The modules `time` and `_thread`, the touch chip, and the player who taps it."""

    default_calibration = (0, 0, 239, 0, 319)
    shell: "Any" = None

    def __init__(self) -> None:
        self._point: tuple[int, int] | None = None
        self._now = 0
        self._job: Any = None

    def read(self) -> "tuple[int, int] | None":
        return self._point

    def sleep_ms(self, _: int) -> None:
        pass

    def stack_size(self, size: int) -> None:
        self._stack_bytes = size

    def start_new_thread(self, job: object, arguments: object) -> None:
        """As the simulator's core 1, with the stack that the port takes from the heap."""
        self._job = job, arguments, bytearray(self._stack_bytes)

    def sleep_us(self, _: int) -> None:
        if self._job and self._job[1][0][0]:
            self._job[0](*self._job[1])
            self._job = None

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
            stylus = __import__("tenohira").load("tenohira.ui.stylus")
            point = far_down(lambda: self.shell.locate(target.lstrip("@")))
            self.press(*stylus.to_portrait(point[0], point[1], self.shell.canvas.rotation))
        else:
            self.press(target, y)
        self.release()

    def drag(self, x0: int, y0: int, x1: int, y1: int) -> None:
        self.press(x0, y0)
        self.tap(x1, y1)

    def screen(self) -> str:
        return str(far_down(lambda: self.shell.top.name))

    def state(self) -> "dict[str, Any]":
        """What the walker needs. The shell's own `state` lists every move, as no board would."""
        top = self.shell.top
        widgets = [name for widget in top.tappable() for name in widget.targets()]
        over = top.name == "shogi" and top.table.match.game.outcome()
        return {"screen": top.name, "widgets": widgets, "over": over}
