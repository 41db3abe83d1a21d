"""The heap that a build's code takes at its heaviest, worked out from its .mpy files.

The shell and the open game's app stay loaded. Beside them there is one other module of the game,
and one that it imports only when it needs it, each with all that it imports at its top.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from tenohira_tools.build.image import Image
from tenohira_tools.build.mpy_file import Contents, read_contents
from tenohira_tools.build.packs import KERNEL

_GAMES = "tenohira.games."
_SHELL = ("board", "tenohira.shell.boot", "tenohira.shell.shell", "tenohira.ui.dialogs")
_KERNEL_MODULE = KERNEL.removesuffix(".mpy").replace("/", ".")
# What a game imports late, and then keeps.
_KEPT = {"shogi": ("tenohira.games.shogi.engine.driver", _KERNEL_MODULE)}

_HEAP_BLOCK = 16
_MODULE_BYTES = 96  # its object and its table of globals
_FUNCTION_BYTES = 40  # its object, and its place in a table
_NAME_BYTES = 8  # beside its letters


@dataclass(frozen=True)
class Load:
    """The code that is in memory at one moment."""

    module: str
    bytecode: int
    """With its constants, tables and names."""
    native: int


def heaviest_load(image: Image) -> Load:
    contents = {name: read_contents(mpy) for name, mpy in _modules(image)}

    def loads_of(game: str) -> Iterator[Load]:
        own = [name for name in image.sources if name.startswith(f"{_GAMES}{game}.")]
        kept = [*_SHELL, f"{_GAMES}{game}.app", *_KEPT.get(game, ())]
        # Names are never freed, so those of every screen and page of the game add up.
        met = _with_imports(image, [*kept, *own])
        names = image.names_in_pages.union(
            *(contents[name].names for name in met & contents.keys())
        )
        name_bytes = sum(len(name) + _NAME_BYTES for name in names)
        at_all_times = _with_imports(image, kept) & contents.keys()
        kept_names = {name for module in at_all_times for name in contents[module].names}
        for module in own:
            for late in [module, *_late_imports(image, module)]:
                loaded = _with_imports(image, [*kept, module, late]) & contents.keys()
                parts = [contents[name] for name in loaded]
                native = sum(sum(part.native) for part in parts)
                heap = name_bytes + sum(_heap_of(part, kept_names) for part in parts)
                yield Load(late, heap, native)

    games = sorted({name.split(".")[2] for name in image.sources if name.startswith(_GAMES)})
    loads = (load for game in games for load in loads_of(game))
    return max(loads, key=lambda load: load.bytecode + load.native)


def _modules(image: Image) -> Iterator[tuple[str, bytes]]:
    for path, mpy in image.modules.items():
        yield path.removesuffix(".mpy").removesuffix("/__init__").replace("/", "."), mpy


def _heap_of(module: Contents, interned: Collection[bytes]) -> int:
    """A string that is interned already takes no more."""

    def in_blocks(size: int) -> int:
        return -(-size // _HEAP_BLOCK) * _HEAP_BLOCK

    code = sum(in_blocks(size) + _FUNCTION_BYTES for size in module.bytecode)
    strings = [len(text) + 1 for text in module.strings if text not in interned]
    constants = sum(_HEAP_BLOCK + in_blocks(size) for size in (*module.constants, *strings))
    tables = in_blocks(2 * len(module.names) + 4 * len([*module.constants, *module.strings]))
    return _MODULE_BYTES + code + constants + tables


def _late_imports(image: Image, module: str) -> list[str]:
    source = image.sources[module]
    late = ((at, name) for line, at, name in source.imports() if line not in source.tree.body)
    names = (name for origin, alias in late for name in (origin, f"{origin}.{alias.name}"))
    return [name for name in names if name in image.sources]


def _with_imports(image: Image, modules: Iterable[str]) -> set[str]:
    found: set[str] = set()
    waiting = list(modules)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += image.sources[name].needs if name in image.sources else ()
    return found
