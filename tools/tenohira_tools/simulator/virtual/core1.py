"""Core 1 of the rp2 chips, as a stand-in for `_thread`.

Only one thing can run here at a time. So a job counts as running from its start, but is called
only once it has been told to stop and the firmware waits for it. Meanwhile the engine's two
threads take turns, and time passes as if they had a core each.
"""

from .faults import HardwareFault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_LEAVING_US = 500  # from the end of its job until the port knows that the core is free
_STACK_LASTS_US = 1000  # too short for a collection


class Core1:
    def __init__(self, now_us: "Callable[[], int]") -> None:
        self._now_us = now_us
        self._job: tuple[Callable[..., object], tuple[Any, ...]] | None = None
        self._free_at_us = 0
        self._stack_bytes = 4096
        self._stack: bytearray | None = None
        self.starts = 0

    @property
    def is_running(self) -> bool:
        return self._job is not None or self._now_us() < self._free_at_us

    def stack_size(self, size: int) -> None:
        self._stack_bytes = max(size, 2048)

    def start_new_thread(self, job: "Callable[..., object]", arguments: "tuple[Any, ...]") -> None:
        if self.is_running:
            raise OSError("core1 in use")
        self._stack = bytearray(self._stack_bytes)  # on MicroPython this takes the heap it would
        self._job = job, arguments
        self.starts += 1

    def catch_up(self) -> None:
        """Core 0 is waiting. See drivers/second_core.py for the byte that tells a job to stop."""
        if self._job and self._job[1][0][0]:
            (job, arguments), self._job = self._job, None
            job(*arguments)
            self._stack = None
            self._free_at_us = self._now_us() + _LEAVING_US

    def interrupt_for_clock(self) -> None:
        """`machine.freq` has a core that was ever started use its last stack, in the heap."""
        self.require_rest("the clock was changed")
        if self.starts and self._now_us() > self._free_at_us + _STACK_LASTS_US:
            raise HardwareFault("the clock was changed when core 1's stack may have been reused")

    def require_rest(self, event: str) -> None:
        if self.is_running:
            raise HardwareFault("%s while core 1 was running" % event)
