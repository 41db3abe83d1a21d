"""Importing modules by name, and giving their memory back."""

import gc

from micropython import const

from tenohira import forget, load, loaded
from tenohira.files import beside, exists

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Result = Any
    Mark = tuple[object, ...]

_TIGHT_HEAP = const(30_000)
_COLLECT_AFTER = const(12_000)  # bytes allocated

GAMES_FOLDER = beside(beside(__file__, "")[:-1], "games")


def run(module: str, function: str, *arguments: object) -> "Result":
    """Import a module and call its function, collecting garbage often meanwhile.

    Left until the heap is full, an import's garbage would scatter the code among useless gaps.
    At other times a threshold only costs pauses.
    """
    if not hasattr(gc, "threshold"):  # CPython
        return getattr(load(module), function)(*arguments)
    usual = gc.threshold()
    gc.threshold(_COLLECT_AFTER if gc.mem_free() > _TIGHT_HEAP else _COLLECT_AFTER // 3)
    try:
        return getattr(load(module), function)(*arguments)
    finally:
        gc.threshold(usual)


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
        return run(module, function, *arguments)
    finally:
        release(kept)
