"""Tenohira: the firmware, and its register of the modules that are in memory.

A build puts its own register in this file's place. That one knows modules by number, because
MicroPython never frees a module's name or path.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Key = Any
    Module = Any


def load(name: str) -> "Module":
    __import__(name)
    return sys.modules[name]


def loaded() -> "tuple[Key, ...]":
    return tuple(name for name in sys.modules if name.startswith("tenohira."))


def forget(module: "Key") -> None:
    """Drop a module, by its name or its key. Its memory is free once nothing else refers to it."""
    del sys.modules[module]
    package, leaf = module.rsplit(".", 1)
    if hasattr(sys.modules.get(package), leaf):
        delattr(sys.modules[package], leaf)


def substitute(name: str, module: "Module") -> None:
    """Have every later import of this name find another module."""
    sys.modules[name] = module
    package, leaf = name.rsplit(".", 1)
    setattr(sys.modules[package], leaf, module)
