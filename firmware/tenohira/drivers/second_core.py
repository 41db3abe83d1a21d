"""Core 1 of the RP2040 and RP2350, for one job in machine code at a time."""

import time

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Buffer = bytearray | memoryview

_STACK_BYTES = const(2048)  # the least that the port allows, and it comes from the heap
_TOLD_TO_STOP = const(0)
_HAS_STOPPED = const(1)
_POLL_US = const(250)
_MOST_POLLS = const(2000)
# After its job the thread has still to leave MicroPython, which tells nobody when it has. A flash
# write in that moment could wait for ever for the core to pause.
_LEAVING_US = const(1000)


def _end_at_once(mailbox: bytearray) -> None:
    mailbox[_HAS_STOPPED] = 1


class SecondCore:
    """A job watches the first byte of its first argument, and sets the second as it ends.

    It must allocate nothing, and make no jump in bytecode, where it would run core 0's callbacks.
    """

    def __init__(self, threads: "Any", reset: "Callable[[], object]") -> None:  # noqa: ANN401
        """`threads` is the module `_thread`. `reset` is the only way out if the core hangs."""
        self._threads = threads
        self._reset = reset
        self._mailbox: Buffer | None = None
        self._has_run = self.may_run = False

    def run(self, job: "Callable[..., object]", arguments: "tuple[Buffer, ...]") -> None:
        """Start the job, unless it is running. With no gap in the heap, `may_run` turns false."""
        if self.may_run and not self._mailbox:
            self.may_run = self._start(job, arguments)

    def _start(self, job: "Callable[..., object]", arguments: "tuple[Buffer, ...]") -> bool:
        try:
            # The port claims the core before it asks for the stack, and never recovers from a
            # refusal. So the gap is found first, and a cleared list gives it back at once.
            ([0] * (_STACK_BYTES // 4 + 32)).clear()
        except MemoryError:
            return False
        mailbox = arguments[0]
        mailbox[_TOLD_TO_STOP] = mailbox[_HAS_STOPPED] = 0
        self._threads.stack_size(_STACK_BYTES)
        self._has_run = True
        # MicroPython takes a Ctrl-C only at a jump, so none can come between these two.
        self._mailbox = mailbox
        self._threads.start_new_thread(job, arguments)
        return True

    def allows_new_clock(self) -> bool:
        """Call this straight before `machine.freq`, which interrupts core 1 if it has ever run.

        The core then writes to its last thread's stack, though the collector may have given that
        to something else. So a thread must have ended only just now.
        """
        if self._has_run and not (self._mailbox or self._start(_end_at_once, (bytearray(2),))):
            return False
        self.stop()
        return True

    def stop(self) -> None:
        """Return once the core is at rest."""
        mailbox = self._mailbox
        if mailbox:
            mailbox[_TOLD_TO_STOP] = 1
            polls = 0
            while not mailbox[_HAS_STOPPED]:
                polls += 1
                if polls > _MOST_POLLS:
                    self._reset()
                time.sleep_us(_POLL_US)
            time.sleep_us(_LEAVING_US)
            self._mailbox = None
