"""The list, kept on the board, of the files that a build consists of. Only those are ours."""

import hashlib
import re
from dataclasses import dataclass, field

from tenohira_tools.errors import ToolError

MANIFEST = "install.txt"
VERSION = 1
# Enough to tell our file from an edited one. Transfers are checked against the whole digest.
_DIGITS = 16
_HEADER = re.compile(r"tenohira install (\d{1,9})(?: (\S+))?")
_ENTRY = re.compile(rf"([0-9a-f]{{{_DIGITS}}}) ((?:\w[\w.-]*/)*\w[\w.-]*)", re.ASCII)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@dataclass
class Manifest:
    """While an install is under way, a path is listed with both its old and its new contents."""

    board: str = ""
    entries: set[tuple[str, str]] = field(default_factory=set)

    @classmethod
    def parse(cls, data: bytes) -> "Manifest":
        """Anything unreadable is left out, so its files count as somebody else's."""
        first, *lines = data.decode(errors="replace").splitlines() or [""]
        header = _HEADER.match(first)
        if not header:
            return cls()
        if int(header[1]) > VERSION:
            raise ToolError("a newer Tenohira is installed on this board: update these tools")
        entries = filter(None, map(_ENTRY.fullmatch, lines))
        return cls(header[2] or "", {(entry[2], entry[1]) for entry in entries})

    def format(self) -> bytes:
        lines = [f"{digest} {path}\n" for path, digest in sorted(self.entries)]
        return "".join([f"tenohira install {VERSION} {self.board}\n", *lines]).encode()

    def add(self, path: str, digest: str) -> None:
        self.entries.add((path, digest[:_DIGITS]))

    def owns(self, path: str, digest: str) -> bool:
        return (path, digest[:_DIGITS]) in self.entries

    def paths(self) -> set[str]:
        return {path for path, _ in self.entries}
