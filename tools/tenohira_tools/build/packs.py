"""Fits the package into few blocks of flash. board_scripts/unpacker.py is the other half.

littlefs gives every file whole blocks of 4 KB, and the median module is a quarter of that. So the
modules are joined into packs: one for each game, and one for the rest. A folder takes two blocks
and is counted as four, so there is only one: ui/fonts.bin is stored as ui.fonts.bin.
"""

import struct
import zlib
from collections.abc import Mapping, Sequence

from tenohira.former import CURRENT_PATHS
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

_FIRST_PACK = f"{PACKAGE}/{PACK}"
_OFFSET_BITS = 18
_BUCKET_COUNT = 24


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

    `needs` names, by path, the modules that have to be loaded first. Each module follows a list
    of them and itself. The first pack ends with the index: such lists again, of all modules by
    bucket, in which a former path has the place of its module.
    """
    packed = {path: mpy for path, mpy in sorted(modules.items()) if path.startswith(f"{PACKAGE}/")}
    names = {path: _module_name(path) for path in packed}
    former = {old: new for old, new in CURRENT_PATHS.items() if new in names.values()}
    indexed = [*names.values(), *former]
    if len(set(map(key_of, indexed))) < len(indexed):
        raise ToolError("two modules' names have the same checksum: rename the newest module")
    buckets = [
        [name for name in indexed if key_of(name) % _BUCKET_COUNT == number]
        for number in range(_BUCKET_COUNT)
    ]

    def lay_out(known: Mapping[str, int]) -> tuple[dict[str, bytes], dict[str, int], list[int]]:
        packs, places = {_FIRST_PACK: b""}, {}

        def add_list(pack: str, listed: Sequence[str]) -> int:
            packs[pack] = packs.get(pack, b"") + (_pairs(listed, known) if pack != KERNEL else b"")
            if len(packs[pack]) >> _OFFSET_BITS:
                raise ToolError(f"{pack} is over {1 << _OFFSET_BITS - 10} KB")
            return list(packs).index(pack) << _OFFSET_BITS | len(packs[pack])

        for path, mpy in packed.items():
            places[names[path]] = add_list(_pack_of(path), [*needs[path], names[path]])
            packs[_pack_of(path)] += mpy
        places |= {old: places[new] for old, new in former.items()}
        bucket_places = [add_list(_FIRST_PACK, bucket) for bucket in buckets]
        return packs, places, bucket_places

    # A list is as long whatever places it holds, so a first pass with none finds them all.
    packs, _, bucket_places = lay_out(lay_out({})[1])
    stored = tuple(stored_as(pack).removeprefix(f"{PACKAGE}/") for pack in packs)
    text = (BOARD_SCRIPTS / "unpacker.py").read_text(encoding="utf-8")
    text = text.replace('str, ...]" = ()', f'str, ...]" = {stored!r}')
    text = text.replace('int, ...]" = ()', f'int, ...]" = {tuple(bucket_places)!r}')
    apart = {path: mpy for path, mpy in modules.items() if path not in packed}
    return apart | packs, Source(f"{PACKAGE}/__init__.py", text.encode())


def _module_name(path: str) -> str:
    return path.removesuffix(".mpy").removesuffix("/__init__").replace("/", ".")


def _pairs(names: Sequence[str], places: Mapping[str, int]) -> bytes:
    pairs = (struct.pack(">II", key_of(name), places.get(name, 0)) for name in names)
    return b"".join(pairs) + bytes([len(names)])


def _pack_of(path: str) -> str:
    parts = path.split("/")
    in_a_game = parts[1] == "games" and len(parts) > 3
    return path if path == KERNEL else "/".join([*parts[: 3 if in_a_game else 1], PACK])
