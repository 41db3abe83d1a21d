"""Fits the package into few blocks of flash. board_scripts/unpacker.py is the other half.

littlefs gives every file whole blocks of 4 KB, and the median module is a quarter of that. So the
modules are joined into packs: one for each game, and one for the rest. A folder takes two blocks
and is counted as four, so there is only one: ui/fonts.bin is stored as ui.fonts.bin.
"""

import zlib
from collections.abc import Mapping, Sequence

from tenohira_tools.build.source import Source
from tenohira_tools.errors import ToolError
from tenohira_tools.paths import BOARD_SCRIPTS

PACK = "modules.pack"
PACKAGE = "tenohira"
MOUNT_POINT = "/t"
PAGES = f"{PACKAGE}/pages.pack"
KERNEL = f"{PACKAGE}/games/shogi/engine/backend.mpy"
"""It stays a file of its own, so that another back end can be put in its place."""
INIT = f"{PACKAGE}/__init__.mpy"

_OFFSET_BITS = 18


def stored_as(path: str) -> str:
    """The path on a board of the file that has this path in the source tree."""
    top, slash, rest = path.partition("/")
    return top + slash + rest.replace("/", ".") if top == PACKAGE else path


def key_of(module: str) -> int:
    """The number by which a board knows a module. It fits a small integer."""
    return zlib.crc32(module.encode()) & 0x3FFFFFFF


def pack_modules(
    modules: Mapping[str, bytes], needs: Mapping[str, Sequence[str]]
) -> tuple[dict[str, bytes], Source]:
    """From .mpy files by path, to the packs, the files that stay apart, and their unpacker.

    `needs` names, by path, the modules that have to be loaded first.
    """
    packs: dict[str, bytes] = {}
    keys, index = [], b""
    for path, mpy in sorted(modules.items()):
        if path.startswith(f"{PACKAGE}/"):
            pack = _pack_of(path)
            packs[pack] = packs.get(pack, b"") + (_preface(needs[path]) if path != KERNEL else b"")
            offset = len(packs[pack])
            if offset >> _OFFSET_BITS:
                raise ToolError(f"{pack} is over {1 << _OFFSET_BITS - 10} KB")
            packs[pack] += mpy
            name = path.removesuffix(".mpy").removesuffix("/__init__").replace("/", ".")
            keys.append(key_of(name).to_bytes(4, "big"))
            index += keys[-1] + (list(packs).index(pack) << _OFFSET_BITS | offset).to_bytes(3)
    if any(index.count(key) != 1 for key in keys):
        raise ToolError("two modules' names have the same checksum: rename the newest module")

    names = tuple(stored_as(pack).removeprefix(f"{PACKAGE}/") for pack in packs)
    text = (BOARD_SCRIPTS / "unpacker.py").read_text(encoding="utf-8")
    text = text.replace('...]" = ()', f'...]" = {names!r}')
    text = text.replace('_INDEX = b""', f"_INDEX = {index!r}")
    apart = {path: mpy for path, mpy in modules.items() if not path.startswith(f"{PACKAGE}/")}
    return apart | packs, Source(f"{PACKAGE}/__init__.py", text.encode())


def _preface(needs: Sequence[str]) -> bytes:
    return b"".join(key_of(name).to_bytes(4, "big") for name in needs) + bytes([len(needs)])


def _pack_of(path: str) -> str:
    parts = path.split("/")
    in_a_game = parts[1] == "games" and len(parts) > 3
    return path if path == KERNEL else "/".join([*parts[: 3 if in_a_game else 1], PACK])
