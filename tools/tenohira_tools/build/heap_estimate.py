"""The heap that a build's code takes at its heaviest, worked out from its .mpy files.

The shell and the open game's app stay loaded. Beside them there is one other module of the game,
one that it imports only when it needs it, and one that this imports likewise. Each brings all that
it imports at its top.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from tenohira_tools.build.image import Image
from tenohira_tools.build.mpy_file import Contents, read_contents

_GAMES = "tenohira.games."
_SHOGI = _GAMES + "shogi."
_SHELL = ("board", "tenohira.shell.boot", "tenohira.shell.shell", "tenohira.ui.dialogs")
# What a module of shogi imports late, and then keeps while it opens others.
_KEPT = {
    "app": ("engine.driver", "engine.backend"),
    "screens.coaching.coach": ("coaching.analyser", "coaching.probes", "engine.mate"),
    "screens.solving.problem_sets": ("screens.solving.problem_list",),
}

_HEAP_BLOCK = 16
_MODULE_BYTES = 96  # its object and its table of globals
_FUNCTION_BYTES = 40  # its object, and its place in a table
_NAME_BYTES = 8  # beside its letters


@dataclass(frozen=True)
class Load:
    """The code that is in memory at one moment."""

    modules: tuple[str, ...]
    """Each is imported by the one before."""
    bytecode: int
    """With its constants, tables and names."""
    native: int


def heaviest_load(image: Image) -> Load:
    games = sorted({name.split(".")[2] for name in image.sources if name.startswith(_GAMES)})
    loads = (load for game in games for load in loads_of(image, game))
    return max(loads, key=lambda load: load.bytecode + load.native)


def loads_of(image: Image, game: str) -> Iterator[Load]:
    contents = dict(_modules(image))

    def loaded_with(modules: Iterable[str]) -> set[str]:
        return _with_imports(image, modules) & contents.keys()

    own = [name for name in image.sources if name.startswith(f"{_GAMES}{game}.")]
    app = f"{_GAMES}{game}.app"
    always = loaded_with([*_SHELL, app, *_kept_by(app)])
    interned = {name for module in always for name in contents[module].names}
    heap = {name: _heap_of(contents[name], interned) for name in contents}
    # Names are never freed, so those of every screen and page of the game add up.
    met = always | loaded_with(own)
    names = interned.union(*(contents[name].names for name in met))
    names = names.union(*(image.names_in_pages.get(name, ()) for name in met))
    name_bytes = sum(len(name) + _NAME_BYTES for name in names)
    for first in own:
        for second in [first, *_late_imports(image, first)]:
            # What stays loaded opens screens one at a time, and each of those is a first itself.
            for third in [second, *(() if first in always else _late_imports(image, second))]:
                chain = tuple(dict.fromkeys((first, second, third)))
                loaded = always | loaded_with([*chain, *_kept_by(first)])
                native = sum(sum(contents[name].native) for name in loaded)
                yield Load(chain, name_bytes + sum(heap[name] for name in loaded), native)


def _kept_by(module: str) -> list[str]:
    return [_SHOGI + name for name in _KEPT.get(module.removeprefix(_SHOGI), ())]


def _modules(image: Image) -> Iterator[tuple[str, Contents]]:
    """No package is among them, since a linked import goes straight to its module."""
    for path, mpy in image.modules.items():
        contents = read_contents(mpy)
        if not path.endswith("/__init__.mpy"):
            yield path.removesuffix(".mpy").replace("/", "."), contents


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
