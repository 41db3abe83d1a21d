"""Reads what a .mpy file will ask of a board's memory, and respells its names.

The format is described in MicroPython's docs/reference/mpyfiles.rst.
"""

import io
import itertools
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from tenohira_tools.build.bytecode import with_first_line, with_names_moved, without_class_labels
from tenohira_tools.mpy_number import encode_number

VERSION = (6, 3)
ARCHITECTURES = (
    "none",
    *("x86", "x64"),
    *("armv6", "armv6m", "armv7m", "armv7em", "armv7emsp", "armv7emdp"),
    *("xtensa", "xtensawin"),
    *("rv32imc", "rv64imc"),
)

_BYTECODE = 0
_NONE, _LAST_SINGLETON, _STR, _BYTES, _INT, _TUPLE = 1, 4, 5, 6, 7, 10
_SMALL_INTS = range(-1 << 30, 1 << 30)  # these are no objects
_VIPER, _HAS_RODATA, _HAS_BSS = 2, 0x20, 0x40


@dataclass
class Contents:
    """The names that a module brings, and the size of each of its parts in bytes."""

    names: list[bytes] = field(default_factory=list)
    strings: list[bytes] = field(default_factory=list)
    constants: list[int] = field(default_factory=list)
    """Those that are not strings."""
    bytecode: list[int] = field(default_factory=list)
    native: list[int] = field(default_factory=list)


def has_native_code(mpy: bytes) -> bool:
    return mpy[2] >> 2 != 0


def read_contents(mpy: bytes) -> Contents:
    return _read_module(io.BytesIO(mpy))


def read_each(modules: bytes) -> Iterator[Contents]:
    """For .mpy files that lie end to end."""
    stream = io.BytesIO(modules)
    while stream.tell() < len(modules):
        yield _read_module(stream)


def _read_module(stream: io.BytesIO) -> Contents:
    contents = _read_tables(stream)
    _read_function(stream, contents)
    return contents


def _read_tables(stream: io.BytesIO) -> Contents:
    stream.read(4)
    contents = Contents()
    name_count, constant_count = _number(stream), _number(stream)
    contents.names = [_read_name(stream) for _ in range(name_count)]
    for _ in range(constant_count):
        _read_constant(stream, contents)
    return contents


def rename(mpy: bytes, spellings: Mapping[str, str]) -> bytes:
    """Respell names in the module's table, through which all its code refers to them.

    Those that are now alike become one entry, unless machine code refers to them too.
    """
    stream = io.BytesIO(mpy)
    stream.seek(4)
    name_count, constant_count = _number(stream), _number(stream)
    entries = []
    for _ in range(name_count):
        start = stream.tell()
        new = spellings.get(_read_name(stream).decode())
        entries.append(
            bytes([len(new) << 1]) + new.encode() + b"\0" if new else mpy[start : stream.tell()]
        )
    table = entries if has_native_code(mpy) else list(dict.fromkeys(entries))
    head = [mpy[:4], encode_number(len(table)), encode_number(constant_count)]
    places = [table.index(entry) for entry in entries]
    renamed = b"".join([*head, *table, stream.read()])
    return _edit_functions(renamed, lambda code: with_names_moved(code, places))


def edit_strings(mpy: bytes, edit: Callable[[bytes], bytes]) -> bytes:
    """Pass each string among the module's constants through `edit`."""
    stream = io.BytesIO(mpy)
    stream.seek(4)
    name_count, constant_count = _number(stream), _number(stream)
    for _ in range(name_count):
        _read_name(stream)
    parts = [mpy[: stream.tell()]]
    while constant_count:
        constant_count -= 1
        start = stream.tell()
        kind = stream.read(1)[0]
        length = _number(stream) if kind > _LAST_SINGLETON else 0
        if kind == _STR:
            text = edit(stream.read(length + 1)[:-1])
            parts.append(bytes([kind]) + encode_number(len(text)) + text + b"\0")
            continue
        if kind == _TUPLE:
            constant_count += length
        else:
            stream.read(length + (kind == _BYTES))
        parts.append(mpy[start : stream.tell()])
    return b"".join([*parts, stream.read()])


def with_a_constant(mpy: bytes) -> bytes:
    """An empty table of constants may point at the next block of the heap, and keep it alive."""
    stream = io.BytesIO(mpy)
    stream.seek(4)
    _number(stream)
    count_at = stream.tell()
    if _number(stream):
        return mpy
    stream.seek(0)
    _read_tables(stream)
    names = mpy[count_at + 1 : stream.tell()]
    return mpy[:count_at] + b"\1" + names + bytes([_NONE]) + stream.read()


def keep_first_lines(mpy: bytes) -> bytes:
    """Cut each function's table of line numbers down to the line of its first statement."""
    return _edit_functions(mpy, with_first_line)


def drop_class_labels(mpy: bytes) -> bytes:
    """Nothing reads a class's `__module__` or `__qualname__`, and they take 16 bytes."""
    return _edit_functions(mpy, without_class_labels, first=1)


def _edit_functions(mpy: bytes, edit: Callable[[bytes], bytes], first: int = 0) -> bytes:
    """The module's own body is function 0. A module with machine code stays as it is."""
    if has_native_code(mpy):
        return mpy
    stream = io.BytesIO(mpy)
    _read_tables(stream)
    parts = [mpy[: stream.tell()]]
    numbers = itertools.count()
    while stream.tell() < len(mpy):
        header = _number(stream)
        code = stream.read(header >> 3)
        code = edit(code) if next(numbers) >= first else code
        parts += [encode_number(len(code) << 3 | header & 7), code]
        parts += [encode_number(_number(stream))] if header & 4 else []  # its children follow
    return b"".join(parts)


def _read_name(stream: io.BytesIO) -> bytes:
    """Empty for the names that every MicroPython has built in."""
    length = _number(stream)
    return b"" if length & 1 else stream.read((length >> 1) + 1)[:-1]


def _number(stream: io.BytesIO) -> int:
    value = 0
    while True:
        byte = stream.read(1)[0]
        value = value << 7 | byte & 0x7F
        if byte < 0x80:
            return value


def _read_constant(stream: io.BytesIO, contents: Contents) -> None:
    kind = stream.read(1)[0]
    if kind <= _LAST_SINGLETON:
        return
    length = _number(stream)
    if kind == _TUPLE:
        contents.constants.append(4 * length)
        for _ in range(length):
            _read_constant(stream, contents)
        return
    data = stream.read(length + (kind in (_STR, _BYTES)))
    if kind == _STR:
        contents.strings.append(data[:-1])
    elif kind != _INT or int(data) not in _SMALL_INTS:
        contents.constants.append(len(data))


def _read_function(stream: io.BytesIO, contents: Contents) -> None:
    header = _number(stream)
    kind, has_children, length = header & 3, header & 4, header >> 3
    stream.read(length)
    if kind == _BYTECODE:
        contents.bytecode.append(length)
    else:
        contents.native.append(length)
        flags = _number(stream)
        if kind == _VIPER:
            data = _number(stream) if flags & _HAS_RODATA else 0
            zeros = _number(stream) if flags & _HAS_BSS else 0
            if data + zeros:
                contents.constants.append(len(stream.read(data)) + zeros)
    for _ in range(_number(stream) if has_children else 0):
        _read_function(stream, contents)
