"""Files that survive a power cut, and the first line that tells their version and checksum."""

import os
from binascii import crc32

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

_LONGEST_FIRST_LINE = const(80)
_FOLDER = const(0x4000)

before_writing: "Callable[[], object]" = bool  # a board with a second core stops it here


class DamagedError(ValueError):
    """The file is not what was written."""


class NewerError(ValueError):
    """The file was written by a later release."""


def beside(module_file: str, name: str) -> str:
    """Return the path of a data file in the folder of the module with this `__file__`."""
    return module_file[: max(module_file.rfind("/"), module_file.rfind("\\")) + 1] + name


def exists(path: str) -> bool:
    try:
        int(os.stat(path)[0])  # a build's view of its packs passes a Ctrl-C on in the mode
    except OSError:
        return False
    return True


def is_folder(path: str) -> bool:
    try:
        return bool(int(os.stat(path)[0]) & _FOLDER)
    except OSError:
        return False


def make_folder(path: str) -> None:
    if not exists(path):
        before_writing()
        os.mkdir(path)


def discard(path: str) -> None:
    """Remove a file if that can be done."""
    before_writing()
    try:
        os.remove(path)
    except OSError:
        pass


def read(path: str, limit: int) -> bytes:
    """Return a file's bytes; of one too long for the heap, only enough to read its version."""
    if is_folder(path):
        return b""  # which no reader takes for sound, so the folder is set aside
    with open(path, "rb") as file:
        size = file.seek(0, 2)
        file.seek(0)
        return file.read(size if size <= limit else _LONGEST_FIRST_LINE)


def write_atomically(path: str, chunks: "Iterable[bytes]") -> None:
    """Replace a file. After a power cut or an OSError it is either all old or all new."""
    temporary = path + ".tmp"
    before_writing()
    try:
        with open(temporary, "wb") as file:
            for chunk in chunks:
                file.write(chunk)
        # MicroPython's rename overwrites; on Windows only CPython's replace does.
        getattr(os, "replace", os.rename)(temporary, path)
    except OSError:
        discard(temporary)
        raise


def set_aside(path: str) -> str:
    """Rename a damaged file to a name that is not in use, and return that name."""
    dot = path.rfind(".")
    if dot <= path.rfind("/"):
        dot = len(path)
    number = 1
    while True:
        new_path = "%s.damaged-%d%s" % (path[:dot], number, path[dot:])
        if not exists(new_path):
            before_writing()
            os.rename(path, new_path)
            return new_path
        number += 1


def first_line(name: str, version: int, body: bytes) -> bytes:
    return ("tenohira %s %d %08x\n" % (name, version, crc32(body))).encode()


def seal(name: str, version: int, text: str) -> bytes:
    """Return the text under the line `tenohira NAME VERSION CRC32`."""
    body = text.encode()
    return first_line(name, version, body) + body


def unseal(name: str, version: int, data: bytes) -> str:
    """Return the text that `seal` was given, by this version or an earlier one."""
    end = data.find(b"\n", 0, _LONGEST_FIRST_LINE)
    words = data[: max(end, 0)].split()
    if len(words) < 3 or words[:2] != [b"tenohira", name.encode()] or not words[2].isdigit():
        raise DamagedError("not a %s file" % name)
    if int(words[2].decode()) > version:
        raise NewerError("the %s file is from a newer version" % name)
    body = memoryview(data)[end + 1 :]
    if words[3:] != [("%08x" % crc32(body)).encode()]:
        raise DamagedError("the %s file fails its checksum" % name)
    try:
        return str(body, "utf-8")
    except UnicodeError:
        raise DamagedError("the %s file is not text" % name)
