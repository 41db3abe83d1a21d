"""The back ends that run inside CPython, and the choice of one for the firmware's imports."""

import functools
import importlib.util
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from tenohira.games.shogi import engine
from tenohira_tools.errors import ToolError

MODULE_NAME = engine.__name__ + ".backend"
ENGINE_FOLDER = Path(engine.__file__).parent
# The entry points that search. Each returns the number of nodes in its slice.
SLICE_SUFFIX = "_slice"


@functools.cache
def python_backend() -> ModuleType:
    """engine/backend.py itself, whatever use_backend has put under its name."""
    spec = importlib.util.spec_from_file_location(MODULE_NAME, ENGINE_FOLDER / "backend.py")
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@functools.cache
def load_backend(name: str) -> ModuleType:
    """A module to pass as `kernel=`."""
    if name == "python":
        return python_backend()
    if name != "native":
        raise ToolError(f"unknown back end {name!r}: choose native or python")
    from tenohira_tools.kernel.host import native_module

    return native_module(python_backend())


class _Substitute:
    """An import hook, so that the choice outlives the shell's release of a game's modules."""

    names: dict[str, Any] = {}

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name == MODULE_NAME else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(self.names)


_substitute = _Substitute()


def _reporting(
    search: Callable[..., int], on_nodes: Callable[[int], object]
) -> Callable[..., int]:
    def run(*arguments: object) -> int:
        nodes = search(*arguments)
        on_nodes(nodes)
        return nodes

    return run


def use_backend(name: str, on_nodes: Callable[[int], object] | None = None) -> None:
    """Make engine.backend this back end. `on_nodes` hears the size of each search slice."""
    _substitute.names = {
        key: _reporting(value, on_nodes) if on_nodes and key.endswith(SLICE_SUFFIX) else value
        for key, value in vars(load_backend(name)).items()
        if not key.startswith("__")
    }
    if _substitute not in sys.meta_path:  # type: ignore[comparison-overlap]
        sys.meta_path.insert(0, _substitute)  # type: ignore[arg-type]
    if MODULE_NAME in sys.modules:
        _substitute.exec_module(sys.modules[MODULE_NAME])
