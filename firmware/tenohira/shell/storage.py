"""Versioned text files for saves and settings, which tell the player when something is wrong."""

from micropython import const

from tenohira import files
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    Parsed = TypeVar("Parsed")

_ENOSPC = const(28)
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
                self.explain(error)
            return False
        if name in self._failing:
            self._failing.remove(name)
        return True

    def read(self, name: str, version: int, parse: "Callable[[str], Parsed]") -> "Parsed | None":
        """Return what `parse` makes of a file, or None if it is absent, damaged or too new.

        `parse` refuses a text by raising ValueError. Any other error is a fault in the program,
        which says nothing about the file: it passes through, and the file stays.
        """
        path = self.path(name)
        if not files.exists(path):
            return None
        try:
            return parse(files.unseal(name, version, files.read(path, _LARGEST_FILE)))
        except files.NewerError:
            self.leave_alone(name)
        except ValueError:
            self.set_aside(name)
        return None

    def load(self, name: str, version: int, parse: "Callable[[str], Parsed]") -> "Parsed | None":
        """As `read`, for a parser that takes JSON apart without checking its shape first.

        Such a parser also refuses by missing an item, or by failing to unpack or index a value.
        """
        try:
            return self.read(name, version, parse)
        except (LookupError, OverflowError, RuntimeError):  # the last is for too deep a nesting
            pass
        except TypeError as error:
            if not any([sign in str(error) for sign in ("iterable", "subscript", "indices")]):
                raise
        self.set_aside(name)
        return None

    def remove(self, name: str) -> None:
        if name not in self.left_alone:
            files.discard(self.path(name))

    def explain(self, error: OSError) -> None:
        """Tell the player why a file was not saved."""
        if error.args and error.args[0] == _ENOSPC:
            message = tr(
                "The flash is full, so this was not saved. Delete some games to make room.",
                "容量が足りず、保存できません。不要な棋譜を削除してください。",
            )
        else:
            message = tr("Could not save: %s", "保存できません: %s") % error
        self.notify(message)

    def leave_alone(self, name: str) -> None:
        self.left_alone.append(name)
        message = tr(
            "%s is from a newer version. It is left alone, and changes are not saved.",
            "%s は新しい版のものです。そのまま残し、変更は保存しません。",
        )
        self.notify(message % self.path(name))

    def set_aside(self, name: str) -> None:
        path = self.path(name)
        try:
            path = files.set_aside(path)
        except OSError:
            self.left_alone.append(name)
        message = tr(
            "A saved file is damaged. It has been kept as %s.",
            "保存ファイルが壊れています。%s として残しました。",
        )
        self.notify(message % path)
