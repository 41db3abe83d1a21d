"""What a board with little flash keeps in the pack besides code, and what is deflated there.

A packed data file is held in RAM while it is open, and inflating takes time. So nothing that
shogi or the launcher needs to start is deflated, and a board with more flash gets none of this.
"""

import struct
import zlib
from fnmatch import fnmatch

from tenohira_tools.boards import BoardSpec

_ROOMY_FLASH = 2 << 20
_LEAST_SAVING = 100  # each stream also leaves 2 KB of garbage to collect
_WINDOW_BITS = 10
_ZLIB_MARK = b"("  # the first byte of a stream with that window, by which the board tells one

_READ_ONLY = (".spr", ".en.txt", ".ja.txt")  # a game may write to its other files
_LARGEST_SMALL_FILE = 3000
_READ_ONCE = (
    "tenohira/games/castles/ground.spr",
    "tenohira/games/castles/maps.txt",
    "tenohira/games/kunitori/provinces.txt",
    "tenohira/games/shogi/engine/weights_small.bin",  # only for a script with smaller buffers
    "tenohira/games/marubatsu/marks.spr",  # these stay open, but their games have the heap
    "tenohira/games/castles/figures.spr",
    "tenohira/games/swap/animals.spr",
    "tenohira/games/kunitori/map.spr",
    "tenohira/ui/fonts-licence.txt",
)
_MAY_WAIT = ("tenohira/games/", "tenohira/former/")
_NEEDED_AT_ONCE = ("*/__init__.mpy", "*/icon.spr", "*/games/shogi/*.mpy", "*/games/shogi/*.spr")


# Screens that are light even whole. As pages they would only take more flash, and more time.
_LIGHT = (
    *("*/shogi/screens/editing/*", "*/shogi/studying/draft.*", "*/shogi/screens/preparing/*"),
    *("*/reviewing/library.*", "*/reviewing/move_list.*", "*/screens/keyboard.*"),
    *("*/learning/course.*", "*/learning/l*", "*/learning/widgets.*", "*/studying/lessons.*"),
    *("*/practising/lines.*", "*/shogi/usi_line.*"),
)


def is_light(path: str) -> bool:
    return any(fnmatch(path, pattern) for pattern in _LIGHT)


def goes_in_the_pack(board: BoardSpec, path: str, data: bytes) -> bool:
    is_small = path.endswith(_READ_ONLY) and len(data) <= _LARGEST_SMALL_FILE
    return board.flash_bytes < _ROOMY_FLASH and (is_small or path in _READ_ONCE)


def packed_data(path: str, data: bytes) -> bytes:
    """Its length, and then the file."""
    return struct.pack(">H", len(data)) + _deflated_if_it_pays(path, data)


def packed_code(board: BoardSpec, path: str, mpy: bytes) -> bytes:
    may_deflate = board.flash_bytes < _ROOMY_FLASH and path.startswith(_MAY_WAIT)
    return _deflated_if_it_pays(path, mpy) if may_deflate else mpy


def _deflated_if_it_pays(path: str, data: bytes) -> bytes:
    deflated = zlib.compress(data, 9, _WINDOW_BITS)
    has_time = is_light(path) or not any(fnmatch(path, pattern) for pattern in _NEEDED_AT_ONCE)
    pays = has_time and len(data) - len(deflated) >= _LEAST_SAVING
    return deflated if pays or data.startswith(_ZLIB_MARK) else data
