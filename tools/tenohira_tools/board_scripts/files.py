"""File operations that the PC calls through the raw REPL. This runs on the board."""

import binascii
import hashlib
import os

_FOLDER = 0x4000
_ENOENT = 2
_ENOTDIR = 20
_chunk = memoryview(bytearray(768))


def stat(path: str) -> "tuple[int, ...] | None":
    try:
        return os.stat(path)
    except OSError as error:
        if error.args[0] in (_ENOENT, _ENOTDIR):
            return None
        raise


def describe(path: str) -> "tuple[int, str] | None":
    """The size and SHA-256 of a file, (0, "") for a folder, None if there is neither."""
    status = stat(path)
    if status is None:
        return None
    if status[0] & _FOLDER:
        return 0, ""
    digest = hashlib.sha256()
    with open(path, "rb") as file:
        while count := file.readinto(_chunk):
            digest.update(_chunk[:count])
    return status[6], binascii.hexlify(digest.digest()).decode()


def names(folder: str) -> "list[str]":
    return os.listdir(folder) if stat(folder) else []


def send(path: str) -> None:
    with open(path, "rb") as file:
        while data := file.read(len(_chunk)):
            print(binascii.b2a_base64(data).decode(), end="")


def publish(temporary: str, path: str, digest: str) -> bool:
    """Give a file its name if it arrived whole. littlefs renames atomically."""
    found = describe(temporary)
    if not found or found[1] != digest:
        return False
    parts = path.split("/")
    for depth in range(1, len(parts)):
        folder = "/".join(parts[:depth])
        if not stat(folder):
            os.mkdir(folder)
    os.rename(temporary, path)
    return True


def free_space() -> "tuple[int, int]":
    """The size of a block, and how many are free."""
    status = os.statvfs(os.getcwd())
    return status[1], status[4]


def remove(path: str, prune: bool) -> None:
    """Remove a file if it is there and, with `prune`, the folders that this leaves empty."""
    if stat(path):
        os.remove(path)
    while prune and "/" in path:
        path = path.rsplit("/", 1)[0]
        if stat(path) and not os.listdir(path):
            os.rmdir(path)


def finish_interrupted_rename() -> None:
    """After a power cut in mid-rename, littlefs hides a neighbouring file until the next write.

    Even a write that fails puts that right.
    """
    try:
        os.mkdir(".")
    except OSError:
        pass


finish_interrupted_rename()
