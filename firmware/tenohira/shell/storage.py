"""Versioned text files for saves and settings, which tell the player when something is wrong."""

from micropython import const

from tenohira import files
from tenohira.shell import modules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    Parsed = TypeVar("Parsed")

_FAULTS = "tenohira.shell.storage_faults"
_LARGEST_FILE = const(65_536)


class Storage:
    """The files `folder/name.txt`. `notify` is called with each message for the player."""

    def __init__(self, notify: "Callable[[str], object]", folder: str = "data") -> None:
        self.notify = notify
        self.folder = folder
        self.left_alone: list[str] = []
        self._failing: list[str] = []

    def path(self, name: str) -> str:
        return "%s/%s.txt" % (self.folder, name)

    def save(self, name: str, version: int, text: str) -> bool:
        """Replace a file, safely against a power cut. Return whether that was done."""
        if name in self.left_alone:
            return False
        try:
            files.make_folder(self.folder)
            body = text.encode()  # not joined to its first line: a full heap has few large gaps
            files.write_atomically(self.path(name), (files.first_line(name, version, body), body))
        except OSError as error:
            # A game saves after every move, and the player needs telling only once.
            if name not in self._failing:
                self._failing.append(name)
                modules.call(_FAULTS, "explain", self, error)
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
            modules.call(_FAULTS, "leave_alone", self, name)
        # RuntimeError is how a parser reports nesting too deep for the stack.
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RuntimeError):
            modules.call(_FAULTS, "set_aside", self, name)
        return None

    def remove(self, name: str) -> None:
        if name not in self.left_alone:
            files.discard(self.path(name))
