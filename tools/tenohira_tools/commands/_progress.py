"""A progress bar on standard error, where that is a terminal."""

from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")


def track(items: Iterable[Item], total: int | None = None) -> Iterable[Item]:
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    hidden = not console.is_terminal
    return progress.track(items, total=total, console=console, transient=True, disable=hidden)
