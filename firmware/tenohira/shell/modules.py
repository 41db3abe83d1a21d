"""Importing modules by name, and giving their memory back."""

import gc

from micropython import const

import tenohira
from tenohira import forget, loaded
from tenohira.files import beside, exists

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Module = Any
    Result = Any
    Mark = tuple[object, ...]

# Bytes between two collections, each of which takes 20 ms or more.
_GARBAGE_WHILE_LOADING = const(10_000)
_LEAST_GARBAGE = const(6_000)

GAMES_FOLDER = beside(beside(__file__, "")[:-1], "games")


def load(name: str) -> "Module":
    _collect_after(_GARBAGE_WHILE_LOADING)
    return tenohira.load(name)


def collect() -> None:
    gc.collect()
    _collect_after(max(gc.mem_free() // 4, _LEAST_GARBAGE))


def _collect_after(garbage: int) -> None:
    """Left until the heap is full, garbage would scatter what lasts among useless gaps."""
    if hasattr(gc, "threshold"):  # CPython has none
        gc.threshold(garbage)


def scrub_stack(depth: int = 12) -> int:
    """Overwrite what finished calls left on the stack.

    The collector takes any word there for a pointer, and one stale screen keeps a whole game.
    """
    return depth and scrub_stack(depth - 1)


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
