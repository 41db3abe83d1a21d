"""The library of a simulator or of a real board, opened on the PC by the firmware's own code."""

import contextlib
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tenohira.files import NewerError
from tenohira.games.shogi.records.library import LIBRARY_FOLDER, RESERVED_BYTES, Library
from tenohira_tools.errors import ToolError
from tenohira_tools.flash.connection import Connection, connect
from tenohira_tools.locking import sole_use

_SHELF_NAME = re.compile(r"[0-9]{6}(\.damaged-[0-9]+)?\.txt")


@contextlib.contextmanager
def open_library(data: Path | None, port: str | None) -> Iterator[Library]:
    """A board's library is copied here. If all goes well, what changed is then sent back."""
    if data:
        with sole_use(data):
            yield _open(data / LIBRARY_FOLDER)
        return
    with connect(port) as board, tempfile.TemporaryDirectory() as scratch:
        before = _shelves_on(board)
        _copy(before, Path(scratch))
        yield _open(Path(scratch))
        after = {path.name: path.read_bytes() for path in sorted(Path(scratch).iterdir())}
        if after != before:
            _send(board, before, after)


@contextlib.contextmanager
def view_library(data: Path | None, port: str | None) -> Iterator[Library]:
    """A library only to read. It is a copy, so a simulator may go on playing meanwhile."""
    if data:
        shelves = _shelves_in(data / LIBRARY_FOLDER)
    else:
        with connect(port) as board:
            shelves = _shelves_on(board)
    with tempfile.TemporaryDirectory() as scratch:
        _copy(shelves, Path(scratch))
        library = _open(Path(scratch))
        library.mend()
        yield library


def _shelves_on(board: Connection) -> dict[str, bytes]:
    shelves = {}
    for name in filter(_SHELF_NAME.fullmatch, board.listdir(LIBRARY_FOLDER)):
        try:
            shelves[name] = board.read(f"{LIBRARY_FOLDER}/{name}")
        except FileNotFoundError:  # it is a folder, and counts as a damaged shelf
            shelves[name] = b""
    return shelves


def _shelves_in(folder: Path) -> dict[str, bytes]:
    """Newest first, since a shelf vanishes only once the one before has taken in its games."""
    shelves = {}
    for path in sorted(folder.glob("*.txt"), reverse=True):
        if _SHELF_NAME.fullmatch(path.name):
            with contextlib.suppress(FileNotFoundError):
                shelves[path.name] = b"" if path.is_dir() else path.read_bytes()
    return shelves


def _copy(shelves: dict[str, bytes], folder: Path) -> None:
    for name, content in shelves.items():
        (folder / name).write_bytes(content)


def _open(folder: Path) -> Library:
    try:
        return Library(folder.as_posix())
    except NewerError:
        raise ToolError("the library was written by a newer Tenohira: update this one first")


def _send(board: Connection, before: dict[str, bytes], after: dict[str, bytes]) -> None:
    """Oldest shelf first, each in one step, so that a cut leaves a sound library."""
    block_size, free_blocks = board.free_space()

    def blocks(shelves: dict[str, bytes]) -> int:
        return sum(len(content) // block_size + 1 for content in shelves.values())

    if (free_blocks - blocks(after) + blocks(before)) * block_size < RESERVED_BYTES:
        raise ToolError("the board's flash has no room for these games: delete some first")
    for name, content in after.items():
        if before.get(name) != content:
            board.write(f"{LIBRARY_FOLDER}/{name}", content)
    for name in before.keys() - after.keys():
        board.remove(f"{LIBRARY_FOLDER}/{name}")
