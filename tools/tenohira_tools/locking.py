"""Lets one program at a time change a simulator's flash."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from tenohira_tools.errors import ToolError

LOCK_NAME = ".tenohira.lock"
WAIT_SECONDS = 10.0  # long enough for another push to end; a simulator may stay open for hours


@contextmanager
def sole_use(data: Path) -> Iterator[None]:
    """Hold the folder, which is made if need be. The lock ends with the process, too."""
    data.mkdir(parents=True, exist_ok=True)
    lock = FileLock(data.resolve() / LOCK_NAME)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        if sys.stderr.isatty():
            print(f"Waiting for another tenohira to finish with {data}", file=sys.stderr)
        try:
            lock.acquire(timeout=WAIT_SECONDS)
        except Timeout:
            raise ToolError(f"{data} is in use by a simulator or a push: close that one first")
    try:
        yield
    finally:
        lock.release()
