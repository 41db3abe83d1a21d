"""Imports the firmware's modules out of their packs. The build makes this tenohira/__init__.

It mounts a view of the package's one flat folder, which looks like the source tree again.
"""

import os
from binascii import crc32

import vfs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Stream = Any


class _PackedFolder:
    def __init__(self, folder: str, index: bytes) -> None:
        self._folder = folder
        self._index = index

    def _offset(self, path: str) -> int:
        """Where a module starts in its pack, or -1."""
        at = self._index.find(crc32(path.encode()).to_bytes(4, "big"))
        return at if at < 0 else int.from_bytes(self._index[at + 4 : at + 7], "big")

    def _file(self, path: str) -> str:
        return self._folder + "/" + path[1:].replace("/", ".")

    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def stat(self, path: str) -> "tuple[int, ...]":
        """An import asks about a folder, a .py and a .mpy. The index answers without the flash."""
        if path.endswith(".mpy"):
            if self._offset(path) >= 0:
                return (0x8000,) * 10
        elif path.endswith(".py") or self._offset(path + ".mpy") >= 0:
            raise OSError(2)
        elif self._offset(path + "/__init__.mpy") >= 0:
            return (0x4000,) * 10
        return os.stat(self._file(path))

    def ilistdir(self, path: str) -> object:
        """Lists only the folders that have a pack of their own: the games."""
        start = path[1:] + "."
        for name in os.listdir(self._folder):
            if name.startswith(start) and name.endswith(".modules.pack"):
                yield name[len(start) : -13], 0x4000, 0

    def open(self, path: str, mode: str) -> "Stream":
        offset = self._offset(path)
        if offset < 0:
            return open(self._file(path), mode)
        game = path[: path.find("/", 7) + 1] if path.startswith("/games/") else ""
        # The loader reads on from here and stops by itself, so nothing has to be copied.
        pack = open(self._file((game or "/") + "modules.pack"), "rb")  # noqa: SIM115
        pack.seek(offset)
        return pack


def _mount(folder: str, index: bytes) -> str:
    """Return the package's new path. It is short, since each module's `__file__` is kept."""
    vfs.mount(_PackedFolder(folder, index), "/t")
    return "/t"
