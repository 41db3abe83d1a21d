"""Viper's pointer casts, for viper functions that run as plain Python.

The viper compiler treats these names as casts and never looks at this module. CPython needs it,
and so does a board that had no room for native code and fell back to bytecode.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Buffer = Any
    Pointer = Any

if sys.implementation.name == "micropython":
    import uctypes  # type: ignore[import-not-found, unused-ignore]

    def _view(buffer: "Buffer", code: str) -> "Pointer":
        kind = {"B": uctypes.UINT8, "H": uctypes.UINT16, "i": uctypes.INT32}[code]
        # As with a real pointer, the length is not checked.
        layout: Any = {"items": (uctypes.ARRAY, kind | 0xFFFF)}
        return uctypes.struct(uctypes.addressof(buffer), layout).items
else:

    def _view(buffer: "Buffer", code: str) -> "Pointer":
        view: Any = memoryview(buffer)
        return view if view.format == code else view.cast("B").cast(code)


def ptr8(buffer: "Buffer") -> "Pointer":
    if isinstance(buffer, str):
        return buffer.encode("utf-8", "replace")
    return buffer if isinstance(buffer, (bytes, bytearray)) else _view(buffer, "B")


def ptr16(buffer: "Buffer") -> "Pointer":
    return _view(buffer, "H")


def ptr32(buffer: "Buffer") -> "Pointer":
    return _view(buffer, "i")
