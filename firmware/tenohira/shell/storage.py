"""Versioned text files for saves and settings, which tell the player when something is wrong."""

import os

from micropython import const

from tenohira import files
from tenohira.shell import modules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    Parsed = TypeVar("Parsed")

_LARGEST_FILE = const(65_536)


class Storage:
    """The files `folder/name.txt`. `notify` is called with each message for the player."""

    def __init__(self, notify: "Callable[[str], object]", folder: str = "data") -> None:
        self._notify = notify
        self._folder = folder
        self._left_alone: list[str] = []
        self._failing: list[str] = []

    def mend(self) -> None:
        """Let littlefs finish a rename that a power cut interrupted. Call it before any load.

        Until the next attempt to write, such a rename can hide a neighbouring file.
        """
        try:
            os.mkdir(self._folder)
        except OSError:
            pass

    def path(self, name: str) -> str:
        return "%s/%s.txt" % (self._folder, name)

    def save(self, name: str, version: int, text: str) -> bool:
        """Replace a file, safely against a power cut. Return whether that was done."""
        if name in self._left_alone:
            return False
        try:
            files.make_folder(self._folder)
            files.write_atomically(self.path(name), (files.seal(name, version, text),))
        except OSError as error:
            # A game saves after every move, and the player needs telling only once.
            if name not in self._failing:
                self._failing.append(name)
                self._tell("not_saved", error)
            return False
        if name in self._failing:
            self._failing.remove(name)
        return True

    def load(self, name: str, version: int, parse: "Callable[[str], Parsed]") -> "Parsed | None":
        """Return what `parse` makes of a file, or None if it is absent, damaged or too new."""
        path = self.path(name)
        if not files.exists(path):
            return None
        try:
            return parse(files.unseal(name, version, files.read(path, _LARGEST_FILE)))
        except files.NewerError:
            self._left_alone.append(name)
            self._tell("newer", path)
        # RuntimeError is how a parser reports nesting too deep for the stack.
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RuntimeError):
            self._set_aside(name)
        return None

    def remove(self, name: str) -> None:
        if name not in self._left_alone:
            files.discard(self.path(name))

    def _set_aside(self, name: str) -> None:
        try:
            path = files.set_aside(self.path(name))
        except OSError:
            path = self.path(name)
            self._left_alone.append(name)
        self._tell("damaged", path)

    def _tell(self, message: str, detail: object) -> None:
        self._notify(modules.call("tenohira.shell.storage_messages", message, detail))
