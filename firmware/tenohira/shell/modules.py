"""Importing modules by name, and giving their memory back."""

import gc
import sys

from micropython import const

from tenohira.files import beside, exists

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Module = Any
    Result = Any
    Mark = tuple[str, ...]

_OURS = "tenohira."
_TIGHT_HEAP = const(30_000)
_COLLECT_AFTER = const(12_000)  # bytes allocated

GAMES_FOLDER = beside(beside(__file__, "")[:-1], "games")


def load(name: str) -> "Module":
    __import__(name)
    return sys.modules[name]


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


def mark() -> "Mark":
    """Return a note of what is loaded now, for `release`."""
    return tuple(name for name in sys.modules if name.startswith(_OURS))


def forget(name: str) -> None:
    """Drop a module, so that its memory is free once nothing else refers to it."""
    del sys.modules[name]
    package, leaf = name.rsplit(".", 1)
    if hasattr(sys.modules.get(package), leaf):
        delattr(sys.modules[package], leaf)


def release(kept: "Mark") -> None:
    """Forget the firmware's modules that were imported after the mark was made."""
    for name in [each for each in sys.modules if each.startswith(_OURS) and each not in kept]:
        forget(name)


def call(module: str, function: str, *arguments: object) -> "Result":
    """Call a function whose code is needed too rarely to stay in memory."""
    kept = mark()
    try:
        return run(module, function, *arguments)
    finally:
        release(kept)
