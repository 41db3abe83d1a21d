"""Fits the package into few blocks of flash. board_scripts/unpacker.py is the other half.

littlefs gives every file whole blocks of 4 KB, and the median module is a quarter of that. So the
modules are joined into packs: one for each game, and one for the rest. A folder takes two blocks
and is counted as four, so there is only one: ui/fonts.bin is stored as ui.fonts.bin.
"""

import zlib
from collections.abc import Mapping

from tenohira_tools.build.compiler import compile_module
from tenohira_tools.build.source import Source
from tenohira_tools.errors import ToolError
from tenohira_tools.paths import BOARD_SCRIPTS

PACK = "modules.pack"
PACKAGE = "tenohira"
KERNEL = f"{PACKAGE}/games/shogi/engine/backend.mpy"
"""It stays a file of its own, so that another back end can be put in its place."""
_INIT = f"{PACKAGE}/__init__.mpy"


def stored_as(path: str) -> str:
    """The path on a board of the file that has this path in the source tree."""
    top, slash, rest = path.partition("/")
    return top + slash + rest.replace("/", ".") if top == PACKAGE else path


def pack_modules(modules: Mapping[str, bytes], march: str) -> dict[str, bytes]:
    """From .mpy files by path, to the packs and the few files that stay apart."""
    files: dict[str, bytes] = {}
    offsets: dict[bytes, int] = {}
    for path, mpy in sorted(modules.items()):
        if not path.startswith(f"{PACKAGE}/") or path in (_INIT, KERNEL):
            files[path] = mpy
            continue
        pack = _pack_of(path)
        key = zlib.crc32(path.removeprefix(PACKAGE).encode()).to_bytes(4, "big")
        offsets[key] = len(files.get(pack, b""))
        files[pack] = files.get(pack, b"") + mpy

    index = b"".join(key + offset.to_bytes(3, "big") for key, offset in offsets.items())
    if any(index.count(key) != 1 for key in offsets):
        raise ToolError("two modules' names have the same checksum: rename the newest module")
    text = (BOARD_SCRIPTS / "unpacker.py").read_bytes()
    text += f"__path__ = _mount(__path__, {index!r})\ndel _mount\n".encode()
    files[_INIT] = compile_module(Source("unpacker.py", text).text(), PACKAGE, march)
    return files


def _pack_of(path: str) -> str:
    parts = path.split("/")
    in_a_game = parts[1] == "games" and len(parts) > 3
    return "/".join([*parts[: 3 if in_a_game else 1], PACK])
