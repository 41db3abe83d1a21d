"""Fits the package into few blocks of flash. board_scripts/unpacker.py is the other half.

littlefs gives every file whole blocks of 4 KB, and the median module is a quarter of that. Opening
a file also takes longer than loading a small module. So all pages and modules are joined into one
pack, which stays open. small_flash.py may add data to it. A folder takes two blocks and is counted
as four, so there is only one: ui/fonts.bin is stored as ui.fonts.bin.
"""

import struct
import zlib
from collections.abc import Mapping, Sequence
from fnmatch import fnmatch

from tenohira.former import CURRENT_PATHS
from tenohira_tools.build.source import Source
from tenohira_tools.errors import ToolError
from tenohira_tools.paths import BOARD_SCRIPTS

PACK = "modules.pack"
PACKAGE = "tenohira"
MOUNT_POINT = "/t"
PAGES = f"{PACKAGE}/{PACK}"
"""The pack, which begins with the pages and the wordings."""
KERNEL = f"{PACKAGE}/games/shogi/engine/backend.mpy"
"""It stays a file of its own, so that another back end can be put in its place."""
INIT = f"{PACKAGE}/__init__.mpy"

_KERNELS_PLACE = 1  # no module can begin there
_BUCKET_COUNT = 48


def stored_as(path: str) -> str:
    """The path on a board of the file that has this path in the source tree."""
    top, slash, rest = path.partition("/")
    return top + slash + rest.replace("/", ".") if top == PACKAGE else path


def key_of(module: str) -> int:
    """The number by which a board knows a module. It fits a small integer."""
    return zlib.crc32(module.encode()) & 0x3FFFFFFF


def pack_modules(
    modules: Mapping[str, bytes],
    needs: Mapping[str, Sequence[str]],
    pages: bytes = b"",
    methods: Mapping[int, int] | None = None,
    data: Mapping[str, bytes] | None = None,
) -> tuple[dict[str, bytes], Source]:
    """From .mpy files by path, to the pack, the files that stay apart, and their unpacker.

    `needs` names, by path, the modules that have to be loaded first. Each module follows a list
    of itself and them. The pack ends with the index: such lists again, by bucket, of all modules,
    their former paths, and `methods`, which has the places of pages by key. The files in `data`
    are indexed too, by the names that they would have in the folder. Only with them may a module
    be deflated.
    """
    packed = {path: mpy for path, mpy in sorted(modules.items()) if path.startswith(f"{PACKAGE}/")}
    names = {path: _module_name(path) for path in packed}
    former = {old: new for old, new in CURRENT_PATHS.items() if new in names.values()}
    files = {stored_as(path).partition("/")[2]: each for path, each in (data or {}).items()}
    keys = [*map(key_of, [*names.values(), *former, *files]), *(methods or {})]
    if len(set(keys)) < len(keys):
        raise ToolError("two names have the same checksum: rename the newest module or method")

    def lay_out(known: Mapping[int, int]) -> tuple[bytes, dict[int, int], list[int]]:
        pack = bytearray(pages)
        places = {key_of(_module_name(KERNEL)): _KERNELS_PLACE, **(methods or {})}

        def add_list(listed: Sequence[int]) -> int:
            pack.extend(b"".join(struct.pack(">II", key, known.get(key, 0)) for key in listed))
            pack.append(len(listed))
            return len(pack)

        for name, contents in files.items():
            places[key_of(name)] = len(pack) + 2  # past its length
            pack.extend(contents)
        for path, mpy in packed.items():
            if path != KERNEL:
                listed = [key_of(name) for name in (names[path], *reversed(needs[path]))]
                places[listed[0]] = add_list(listed)
                pack.extend(mpy)
        places |= {key_of(old): places[key_of(new)] for old, new in former.items()}
        buckets = [
            add_list([key for key in keys if key % _BUCKET_COUNT == number])
            for number in range(_BUCKET_COUNT)
        ]
        return bytes(pack), places, buckets

    # A list is as long whatever places it holds, so a first pass with none finds them all.
    pack, _, bucket_places = lay_out(lay_out({})[1])
    games = [path.split("/")[2] for path in packed if fnmatch(path, f"{PACKAGE}/games/*/app.mpy")]
    text = (BOARD_SCRIPTS / "unpacker.py").read_text(encoding="utf-8")
    text = text.replace('_GAMES = ""', f"_GAMES = {' '.join(dict.fromkeys(games))!r}")
    text = text.replace("_SMALL_FLASH = const(1)", f"_SMALL_FLASH = const({int(bool(files))})")
    text = text.replace('int, ...]" = ()', f'int, ...]" = {tuple(bucket_places)!r}')
    apart = {path: mpy for path, mpy in modules.items() if path not in packed or path == KERNEL}
    return apart | {PAGES: pack}, Source(f"{PACKAGE}/__init__.py", text.encode())


def _module_name(path: str) -> str:
    return path.removesuffix(".mpy").removesuffix("/__init__").replace("/", ".")
