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
        names = filter(_SHELF_NAME.fullmatch, board.listdir(LIBRARY_FOLDER))
        before = {name: board.read(f"{LIBRARY_FOLDER}/{name}") for name in names}
        for name, content in before.items():
            Path(scratch, name).write_bytes(content)
        yield _open(Path(scratch))
        after = {path.name: path.read_bytes() for path in sorted(Path(scratch).iterdir())}
        if after != before:
            _send(board, before, after)


@contextlib.contextmanager
def view_library(data: Path | None, port: str | None) -> Iterator[Library]:
    """A library only to read. It is a copy, so a simulator may go on playing meanwhile."""
    if not data:
        with open_library(None, port) as library:
            yield library
        return
    with tempfile.TemporaryDirectory() as scratch:
        # Newest first: a shelf vanishes only once the one before has taken in its games.
        for path in sorted((data / LIBRARY_FOLDER).glob("*.txt"), reverse=True):
            if _SHELF_NAME.fullmatch(path.name) and path.is_file():
                with contextlib.suppress(FileNotFoundError):
                    Path(scratch, path.name).write_bytes(path.read_bytes())
        yield _open(Path(scratch))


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
    for name in before.keys() - after.keys():
        board.remove(f"{LIBRARY_FOLDER}/{name}")
    for name, content in after.items():
        if before.get(name) != content:
            board.write(f"{LIBRARY_FOLDER}/{name}", content)
