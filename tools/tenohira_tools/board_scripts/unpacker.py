"""Imports the firmware's modules and pages out of their pack. A build makes it tenohira/__init__.

MicroPython keeps every module's name and path for good, so each is imported as `tenohira.packed`
and filed under a checksum. A view of the package's one flat folder serves those imports, and
shows the source tree again to data files' readers and to scripts.
"""

import builtins
import io
import struct
import sys
from binascii import crc32

import vfs
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, SupportsInt

    Class = Any
    Function = Any
    Instance = Any
    Module = Any
    Stream = Any

_KERNELS_PLACE = const(1)
_STUB_LATE = const(1 << 29)
_ZLIB_MARK = const(0x28)
_BUFFER_SIZE_REQUEST = const(11)

# The build fills these in: see build/packs.py.
_GAMES = ""
_SMALL_FLASH = const(1)  # if 0, the compiler leaves out the code for build/small_flash.py
_BUCKETS: "tuple[int, ...]" = ()

_folder: str = __path__  # type: ignore[name-defined, has-type]  # noqa: F821
_pack = open(_folder + "/modules.pack", "rb")  # noqa: SIM115
_modules: "dict[int, Module]" = {}
_wanted = 0  # the place of the code that is being imported


def _key(name: "str | int") -> int:
    return name if isinstance(name, int) else crc32(name.encode()) & 0x3FFFFFFF


def _read_pairs(place: int) -> "tuple[int, ...]":
    """The keys and places that are listed just before a place, by turns."""
    _pack.seek(place - 1)
    count = _pack.read(1)[0]
    _pack.seek(place - 1 - 8 * count)
    return struct.unpack(">%dI" % (2 * count), _pack.read(8 * count))


def _place(name: "str | int") -> int:
    """A module's or a method's offset in the pack, or 0. The index would cost 4 KB of heap."""
    key = _key(name)
    pairs = _read_pairs(_BUCKETS[key % len(_BUCKETS)])
    return pairs[pairs.index(key) + 1] if key in pairs else 0


def _import(place: int) -> "Module":
    global _wanted
    sys.modules.pop("tenohira.packed", None)  # a module whose own code calls for a page
    _wanted = place
    try:
        __import__("tenohira.packed")
    finally:
        _wanted = 0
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
        # A negative place stands for a module whose imports have been seen to.
        waiting = [key, place]
        while waiting:
            place, each = waiting.pop(), waiting.pop()
            if each in _modules:
                pass
            elif place > _KERNELS_PLACE:
                pairs = _read_pairs(place)
                waiting += (pairs[0], -place) + pairs[2:]
            else:
                _modules[each] = _compact(_import(abs(place)))
        _modules[key] = _modules[each]  # they differ for a former path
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


def page_in(offset: int, owner: "dict[str, object]") -> "Function":
    """Read a paged function from flash. Once its stub has called it, its code is garbage."""
    sys.modules["globals"] = _Owner(owner)  # type: ignore[assignment]
    try:
        return _import(offset).paged
    except (ValueError, RuntimeError) as error:  # which a parser's caller would blame on its file
        raise ImportError(error)
    finally:
        sys.modules.pop("globals", None)  # gone already, if this page's own code called another


def paged_function(owner: "dict[str, object]", key: int) -> "Function":
    """For a call of a module's function that has left no stub: see build/functions.py."""
    return page_in(_place(key), owner)


def _find(holder: "Class", name: str) -> "tuple[int, dict[str, object]]":
    """A paged method's place, and its module's globals."""
    while hasattr(holder, "paged_class"):
        key, owner = holder.paged_class
        if offset := _place(key ^ _key(name)):
            return offset, owner
        holder = holder.__bases__[0]
    raise AttributeError(name)


def _stub(self: "Instance", place: "tuple[int, dict[str, object]]") -> "Function":
    return lambda *args, **keywords: page_in(*place)(self, *args, **keywords)


def paged_method(self: "Instance", name: str) -> object:
    """The `__getattr__` of a class whose paged methods have left no stubs."""
    kind: Class = type(self)
    offset, owner = _find(kind, name)
    if offset & _STUB_LATE:  # a button may hold it, and would keep its code in memory
        return _stub(self, (offset - _STUB_LATE, owner))
    # Only a class can bind a method, and a wrapper would take two calls' worth of stack.
    usual, kind.paged_class = kind.paged_class, page_in(offset, owner)
    method, kind.paged_class = self.paged_class, usual
    return method


def paged_init(self: "Instance", *args: object, **keywords: object) -> None:
    """The `__init__` of every class that has its own paged, and no subclass."""
    page_in(*_find(type(self), "__init__"))(self, *args, **keywords)


def wordings_at(offset: int, size: int) -> "list[str]":
    """The English and the Japanese of a `tr`: see build/texts.py."""
    _pack.seek(offset)
    return _pack.read(size).decode().split("\0")


class _Unclosed(io.IOBase):
    """The pack as a stream for an import, which closes what it has read."""

    readinto = _pack.readinto

    def ioctl(self, request: int, _: int) -> int:
        return 255 if request == _BUFFER_SIZE_REQUEST else 0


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
            with self.open(path, "rb") as file:
                return 0x8000, 0, 0, 0, 0, 0, file.seek(0, 2), 0, 0, 0
        except KeyboardInterrupt:
            return (self,) * 10

    def __int__(self) -> int:
        """Raise the Ctrl-C that `stat` met, now that its caller reads the mode.

        An import takes any exception from `stat` itself to mean that there is no such file.
        """
        raise KeyboardInterrupt

    def ilistdir(self, path: str) -> object:
        """Lists only the games."""
        return iter([(name, 0x4000, 0) for name in _GAMES.split() if path == "/games"])

    def open(self, path: str, mode: str) -> "Stream":
        global _wanted
        is_code = path.endswith(".mpy")
        # A script's import by name gets the first page, which copies the module's globals.
        place, _wanted = _wanted, 0
        if not is_code or place == _KERNELS_PLACE:
            name = "games.shogi.engine.backend.mpy" if is_code else path[1:].replace("/", ".")
            try:
                return open(_folder + "/" + name, mode)
            except OSError:
                if not _SMALL_FLASH or mode.strip("rbt") or not (place := _place(name)):
                    raise
        stream: Stream = _pack
        if _SMALL_FLASH:
            _pack.seek(place)
            if _pack.read(1)[0] == _ZLIB_MARK:
                stream = __import__("deflate").DeflateIO(_pack)
            if not is_code:  # it follows its length, and is read whole
                _pack.seek(place - 2)
                data = stream.read(struct.unpack(">H", _pack.read(2))[0])
                return io.BytesIO(data) if "b" in mode else io.StringIO(data)
        _pack.seek(place)  # MicroPython's loader reads on from here, and stops by itself
        return _Unclosed() if stream is _pack else stream


# Here they take no place in the globals of each module.
_built_in: "Module" = builtins
_built_in.load_module, _built_in.wordings_at, _built_in.page_in = load, wordings_at, page_in
_built_in.paged_function, _built_in.paged_method = paged_function, paged_method
_built_in.paged_init = paged_init
vfs.mount(_PackedFolder(), "/t")
__path__ = "/t"
