"""Catches a second load of native code, which on the ESP32 uses executable RAM for good."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from tenohira_tools.paths import FIRMWARE_PACKAGE
from tenohira_tools.simulator.virtual.faults import HardwareFault

_KERNEL = "tenohira.games.shogi.engine.backend"
_KERNEL_SOURCES = "tenohira.games.shogi.engine.kernel."
_DECORATOR = re.compile(rb"^\s*@micropython\.(viper|native)\b", re.MULTILINE)


@cache
def native_modules() -> tuple[str, ...]:
    """The firmware's modules that a build compiles to machine code."""
    names = [
        ".".join(path.relative_to(FIRMWARE_PACKAGE.parent).with_suffix("").parts)
        for path in sorted(FIRMWARE_PACKAGE.rglob("*.py"))
        if _DECORATOR.search(path.read_bytes())
    ]
    return (_KERNEL, *(name for name in names if not name.startswith(_KERNEL_SOURCES)))


class NativeGuard:
    """Lasts from one reset to the next. Python asks a finder only for modules it has not got."""

    def __init__(self) -> None:
        self._loaded = set(native_modules()) & set(sys.modules)

    def find_spec(self, name: str, *_: object) -> None:
        if name in self._loaded:
            raise HardwareFault(f"ESP32: the native module {name} was loaded twice")
        if name in native_modules():
            self._loaded.add(name)

    @contextmanager
    def watching(self) -> Iterator[None]:
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
