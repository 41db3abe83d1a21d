"""Makes CPython look to the firmware like the MicroPython of one board."""

import gc
import os
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TextIO

from tenohira_tools.boards import BoardSpec
from tenohira_tools.simulator.virtual import machine
from tenohira_tools.simulator.virtual.processor import Processor

_TIME_FUNCTIONS = ("sleep_ms", "sleep_us", "ticks_ms", "ticks_us", "ticks_add", "ticks_diff")
_FOLDER, _FILE = 0x4000, 0x8000
_CHANGES_TO_FOLDERS = ("os.mkdir", "os.remove", "os.rename", "os.rmdir")

_current: tuple[Processor, BoardSpec] | None = None
_on_flash = False


def attach(processor: Processor, spec: BoardSpec) -> None:
    """Supply `machine`, and what MicroPython adds to the standard modules."""
    global _current
    if _current and processor is _current[0]:
        return
    _current = processor, spec
    sys.modules["machine"] = machine
    machine.attach(processor)
    vars(time).update({name: getattr(processor.clock, name) for name in _TIME_FUNCTIONS})
    vars(gc).update(mem_free=lambda: spec.heap_bytes, mem_alloc=lambda: 0)
    vars(sys).update(print_exception=_print_exception)
    vars(sys.implementation).update(_machine=processor.chip)
    vars(os).update(ilistdir=_ilistdir)
    if processor.is_rp2:
        _report_flash_writes()


@cache
def _report_flash_writes() -> None:
    """Tell the processor of every write to `data`, which is all that the firmware writes."""

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        writes = event in _CHANGES_TO_FOLDERS or (
            event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        )
        if writes and _current and _on_flash and str(arguments[0]).startswith("data"):
            _current[0].write_flash()

    sys.addaudithook(audit)


def spend_nodes(count: int) -> None:
    """Let the time of a slice of search pass on the board that is running."""
    if _current:
        processor, spec = _current
        processor.clock.spend(count * 100_000_000 // (spec.nodes_per_second * processor.pace))


@contextmanager
def second_core(processor: Processor) -> Iterator[None]:
    """A board's files get the model as `_thread`. CPython needs its own everywhere else."""
    own = sys.modules["_thread"]
    sys.modules["_thread"] = processor.core1  # type: ignore[assignment]
    try:
        yield
    finally:
        sys.modules["_thread"] = own


@contextmanager
def on_flash(root: Path) -> Iterator[None]:
    """Work in the board's flash, with no collections: CPython's take far longer than a board's."""
    global _on_flash
    collect, _on_flash = gc.collect, True
    vars(gc).update(collect=lambda: 0)
    try:
        with chdir(root):
            yield
    finally:
        _on_flash = False
        vars(gc).update(collect=collect)


def _print_exception(error: BaseException, file: TextIO | None = None) -> None:
    traceback.print_exception(error, file=file)


def _ilistdir(path: str = ".") -> Iterator[tuple[str, int, int, int]]:
    entries = sorted(Path(path).iterdir())  # littlefs, too, lists in order of name.
    return ((e.name, _FOLDER if e.is_dir() else _FILE, 0, e.stat().st_size) for e in entries)
