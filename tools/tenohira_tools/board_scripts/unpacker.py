"""Imports the firmware's modules and pages out of their packs. A build makes it tenohira/__init__.

MicroPython keeps every module's name and path for good, so each is imported as `tenohira.packed`
and filed under a checksum. A view of the package's one flat folder serves those imports, and
shows the source tree again to data files' readers and to scripts.
"""

import os
import struct
import sys
from binascii import crc32

import vfs
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, SupportsInt

    Module = Any
    Stream = Any

_OFFSET_BITS = const(18)

# The build fills these in: see build/packs.py.
_PACKS: "tuple[str, ...]" = ()
_BUCKETS: "tuple[int, ...]" = ()

_folder: str = __path__  # type: ignore[name-defined, has-type]  # noqa: F821
_modules: "dict[int, Module]" = {}
_wanted: "Stream" = None


def _key(name: "str | int") -> int:
    return name if isinstance(name, int) else crc32(name.encode()) & 0x3FFFFFFF


def _open(name: str, offset: int) -> "Stream":
    """MicroPython's loader reads on from here and stops by itself, so nothing has to be copied."""
    pack = open(_folder + "/" + name, "rb")  # noqa: SIM115
    pack.seek(offset)
    return pack


def _open_place(place: int, before: int = 0) -> "Stream":
    return _open(_PACKS[place >> _OFFSET_BITS], place % (1 << _OFFSET_BITS) - before)


def _read_pairs(place: int) -> "tuple[int, ...]":
    """The keys and places that are listed just before a place, by turns."""
    if not place % (1 << _OFFSET_BITS):
        return ()
    with _open_place(place, 1) as pack:
        count = pack.read(1)[0]
        pack.seek(-1 - 8 * count, 1)
        return struct.unpack(">%dI" % (2 * count), pack.read(8 * count))


def _place(name: "str | int") -> int:
    """A module's pack and offset in one number, or 0. The index would cost 1.2 KB of heap."""
    key = _key(name)
    pairs = _read_pairs(_BUCKETS[key % len(_BUCKETS)])
    for at in range(0, len(pairs), 2):
        if pairs[at] == key:
            return pairs[at + 1]
    return 0


def _import(pack: "Stream") -> "Module":
    global _wanted
    sys.modules.pop("tenohira.packed", None)  # a module whose own code calls for a page
    _wanted = pack
    try:
        __import__("tenohira.packed")
    finally:
        _wanted = None
    sys.modules.pop("tenohira.packed", None)
    return globals().pop("packed")


def _compact(module: "Module") -> "Module":
    """Nothing asks for its name or path, and a table shrinks only when it is filled afresh."""
    names = module.__dict__
    del names["__name__"], names["__file__"]
    kept = names.copy()
    names.clear()
    names.update(kept)
    return module


def load(name: "str | int") -> "Module":
    key = _key(name)
    if key not in _modules:
        place = _place(key)
        if not place:
            raise ImportError("no module named %r" % name)
        # One at a time, since five imports inside each other would fill a Pico's stack.
        pairs = _read_pairs(place) or (key, place)
        for at in range(0, len(pairs), 2):
            if pairs[at] not in _modules:
                _modules[pairs[at]] = _compact(_import(_open_place(pairs[at + 1])))
        _modules[key] = _modules[pairs[-2]]  # they differ for a former path
    return _modules[key]


def loaded() -> "tuple[int, ...]":
    return tuple(_modules)


def forget(module: "str | int") -> None:
    del _modules[_key(module)]


def substitute(name: str, module: "Module") -> None:
    _modules[_key(name)] = module


class _Owner:
    """Lets a page import the globals of its module, which the shell may have released."""

    def __init__(self, names: "dict[str, object]") -> None:
        self.__names = names

    def __getattr__(self, name: str) -> object:
        return self.__names[name]


def page_in(offset: int, owner: "dict[str, object]") -> object:
    """Read a paged function from flash. Once its stub has called it, its code is garbage."""
    sys.modules["page_owner"] = _Owner(owner)  # type: ignore[assignment]
    try:
        return _import(_open("pages.pack", offset)).paged
    except (ValueError, RuntimeError) as error:  # which a parser's caller would blame on its file
        raise ImportError(error)
    finally:
        del sys.modules["page_owner"]


class _PackedFolder:
    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def stat(self, path: str) -> "tuple[SupportsInt, ...]":
        """An import asks about a folder, a .py and a .mpy. Every module passes for a package."""
        try:
            is_code = path.endswith(".mpy")
            if _wanted:
                if is_code:
                    return (0x8000,) * 10
                raise OSError(2)
            name = path.replace("/__init__", "").replace(".mpy", "").replace("/", ".")
            if _place("tenohira" + name):
                return (0x8000 if is_code else 0x4000,) * 10
            return os.stat(_folder + "/" + name[1:])
        except KeyboardInterrupt:
            return (self,) * 10

    def __int__(self) -> int:
        """Raise the Ctrl-C that `stat` met, now that its caller reads the mode.

        An import takes any exception from `stat` itself to mean that there is no such file.
        """
        raise KeyboardInterrupt

    def ilistdir(self, path: str) -> object:
        """Lists only the folders that have a pack of their own: the games."""
        start = path[1:] + "."
        for name in _PACKS:
            if name.startswith(start) and name.endswith(".modules.pack"):
                yield name[len(start) : -13], 0x4000, 0

    def open(self, path: str, mode: str) -> "Stream":
        global _wanted
        if not path.endswith(".mpy"):
            return open(_folder + "/" + path[1:].replace("/", "."), mode)
        # A script's import by name gets the first page, which copies the module's globals.
        pack, _wanted = _wanted or _open("pages.pack", 0), None
        return pack


vfs.mount(_PackedFolder(), "/t")
__path__ = "/t"
