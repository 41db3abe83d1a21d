"""The answer to `usi`. A GUI waits only briefly for it, so it must not wait for the compiler."""

import itertools
from collections.abc import Callable, Iterator
from importlib import metadata

from tenohira_tools.usi.options import DECLARATIONS


def introduce(write: Callable[[str], None]) -> None:
    name = f"id name Tenohira {metadata.version('tenohira')}"
    for line in (name, "id author The Tenohira project", *DECLARATIONS, "usiok"):
        write(line)


def greet(lines: Iterator[str], write: Callable[[str], None]) -> Iterator[str] | None:
    """Answer until a line needs the engine. Return that line and the rest, or None at the end."""
    for line in lines:
        match line.split():
            case ["usi", *_]:
                introduce(write)
            case ["quit", *_]:
                break
            case [_, *_]:
                return itertools.chain([line], lines)
    return None
