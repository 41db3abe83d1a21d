"""Scopes for imports, which give the memory of modules back."""

import gc

import tenohira
from tenohira import forget, loaded
from tenohira.files import beside, exists
from tenohira.heap import GARBAGE_ON_A_TINY_HEAP, GARBAGE_WHILE_LOADING, TINY_HEAP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Module = Any
    Result = Any
    Mark = tuple[object, ...]

_collect_after = getattr(gc, "threshold", abs)  # CPython has none
_IS_TINY = hasattr(gc, "threshold") and gc.mem_free() + gc.mem_alloc() < TINY_HEAP
_WHILE_LOADING = GARBAGE_ON_A_TINY_HEAP if _IS_TINY else GARBAGE_WHILE_LOADING
_OTHERWISE = GARBAGE_ON_A_TINY_HEAP if _IS_TINY else -1

GAMES_FOLDER = beside(beside(__file__, "")[:-1], "games")


class Transient:
    """The modules that are first imported in this `with` block are released at its end.

    Their memory is free once nothing refers to them, the caller's own locals included.
    """

    def __init__(self) -> None:
        _collect_after(_WHILE_LOADING)
        self.mark = loaded()

    def __enter__(self) -> object:
        return None

    def __exit__(self, *_: object) -> None:
        release(self.mark)


def load(name: str) -> "Module":
    """Import a module whose name is data, such as a game's."""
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


def zero_stack(depth: int = 8) -> object:
    """With the heap locked, this goes further than `scrub_stack`, and takes 5 KB of stack.

    MicroPython then puts a call's values on the stack, and clears them. The list, which is never
    built, makes them 96 a call. `zero_stack_lower` clears the gaps between them.
    """
    if depth >= 0:
        return depth > 1 and zero_stack(depth - 1)
    return [
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    ]  # fmt: skip


def zero_stack_lower() -> None:
    zero_stack()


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
    """Import, call and release by name, which no type checker can follow: prefer `Transient`."""
    with Transient():
        return getattr(load(module), function)(*arguments)
