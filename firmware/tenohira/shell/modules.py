"""Importing modules by name, and giving their memory back."""

import sys

from tenohira.files import beside, exists

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Module = Any
    Result = Any
    Mark = tuple[str, ...]

# A build writes this list for boards that free native code only on a reset.
_NATIVE_LIST = "tenohira/native.txt"
GAMES_FOLDER = beside(beside(__file__, "")[:-1], "games")


def load(name: str) -> "Module":
    __import__(name)
    return sys.modules[name]


def has_game(game: str) -> bool:
    is_name = not game.strip("abcdefghijklmnopqrstuvwxyz0123456789_")
    path = "%s/%s/app" % (GAMES_FOLDER, game)
    return is_name and (exists(path + ".mpy") or exists(path + ".py"))


def load_native(names: "Sequence[str] | None") -> bool:
    """Import the listed native modules. Return False if any had to fall back to bytecode.

    They precede every mark, so they are never released, and so never loaded twice.
    """
    if names is None and exists(_NATIVE_LIST):
        with open(_NATIVE_LIST) as file:
            names = file.read().split()
    all_native = True
    for name in names or ():
        try:
            load(name)
        except MemoryError:
            all_native = False
            sys.modules[name] = module = load(name + "_bytecode")
            package, leaf = name.rsplit(".", 1)
            setattr(sys.modules[package], leaf, module)
    return all_native


def mark() -> "Mark":
    """Return a note of what is loaded now, for `release`."""
    return tuple(name for name in sys.modules if name.startswith("tenohira."))


def forget(name: str) -> None:
    """Drop a module, so that its memory is free once nothing else refers to it."""
    del sys.modules[name]
    package, leaf = name.rsplit(".", 1)
    if hasattr(sys.modules.get(package), leaf):
        delattr(sys.modules[package], leaf)


def release(kept: "Mark") -> None:
    """Forget the firmware's modules that were imported after the mark was made."""
    for name in mark():
        if name not in kept:
            forget(name)


def call(module: str, function: str, *arguments: object) -> "Result":
    """Call a function whose code is needed too rarely to stay in memory."""
    kept = mark()
    try:
        return getattr(load(module), function)(*arguments)
    finally:
        release(kept)
