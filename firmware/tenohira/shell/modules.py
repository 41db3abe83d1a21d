"""Importing modules by name, and giving their memory back."""

import gc

from micropython import const

import tenohira
from tenohira import forget, loaded
from tenohira.files import beside, exists
from tenohira.paging import paged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Module = Any
    Result = Any
    Mark = tuple[object, ...]

_TINY_HEAP = const(200_000)
_collect_after = getattr(gc, "threshold", abs)  # CPython has none
# Bytes of garbage. Only the smallest heap is worth a threshold's pauses all the time.
_IS_TINY = hasattr(gc, "threshold") and gc.mem_free() + gc.mem_alloc() < _TINY_HEAP
_WHILE_LOADING, _OTHERWISE = (5_000, 5_000) if _IS_TINY else (10_000, -1)

GAMES_FOLDER = beside(beside(__file__, "")[:-1], "games")


def load(name: str) -> "Module":
    """Import a module, and collect garbage often from now until `relax`.

    Left until the heap is full, it would scatter the new code and widgets among useless gaps.
    """
    _collect_after(_WHILE_LOADING)
    return tenohira.load(name)


def relax() -> None:
    """A threshold slows all code down, since even the call frames that are freed count."""
    _collect_after(_OTHERWISE)


def scrub_stack(depth: int = 12) -> int:
    """Overwrite what finished calls left on the stack.

    The collector takes any word there for a pointer, and one stale screen keeps a whole game.
    """
    return depth and scrub_stack(depth - 1)


@paged
def has_game(game: str) -> bool:
    is_name = not game.strip("abcdefghijklmnopqrstuvwxyz0123456789_")
    path = "%s/%s/app" % (GAMES_FOLDER, game)
    return is_name and (exists(path + ".mpy") or exists(path + ".py"))


def release(kept: "Mark") -> None:
    """Forget the firmware's modules that were imported since `loaded` gave this mark."""
    for module in loaded():
        if module not in kept:
            forget(module)


def call(module: str, function: str, *arguments: object) -> "Result":
    """Call a function whose code is needed too rarely to stay in memory."""
    kept = loaded()
    try:
        return getattr(load(module), function)(*arguments)
    finally:
        release(kept)
