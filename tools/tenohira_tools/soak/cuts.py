"""Cuts the power before every write of a soak, and starts a board from what is left.

littlefs keeps a file as it was until it is closed, renamed or removed, which
test_power_cuts.py shows page by page. So the moments between those are all that differ.
"""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from tenohira_tools.simulator import Simulator
from tenohira_tools.soak.inspection import SoakError

Files = tuple[tuple[str, bytes], ...]

_CHANGES = ("os.rename", "os.remove", "os.mkdir")
_watchers: list["Cuts"] = []


@cache
def _listen() -> None:
    """Once: Python cannot take an audit hook out again."""

    def hook(event: str, arguments: tuple) -> None:
        if _watchers and (
            event in _CHANGES or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
        ):
            _watchers[-1].cut_here()

    sys.addaudithook(hook)


class Cuts:
    """`events` has the files before, between and after the writes of each event that wrote."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.events: list[list[Files]] = []

    def _files(self) -> Files:
        paths = sorted(path for path in self._folder.rglob("*") if path.is_file())
        return tuple((str(path.relative_to(self._folder)), path.read_bytes()) for path in paths)

    def cut_here(self) -> None:
        if (files := self._files()) not in self.events[-1]:
            self.events[-1].append(files)

    @contextmanager
    def event(self) -> Iterator[None]:
        _listen()
        self.events.append([])
        _watchers.append(self)
        try:
            yield
        finally:
            _watchers.pop()
        if self.events[-1]:
            self.events[-1].append(self._files())
        else:
            self.events.pop()

    def check(self, board: str) -> int:
        """Require that no cut loses a game which the whole event kept. Returns their number."""
        games_in = cache(lambda files: _games_after_a_start(files, board))
        for before, *between, after in self.events:
            for files in between:
                if lost := games_in(before) & games_in(after) - games_in(files):
                    raise SoakError(f"a power cut loses the library's games {sorted(lost)}")
        return sum(len(moments) - 1 for moments in self.events)


def _games_after_a_start(files: Files, board: str) -> set[int]:
    """The library's ids, once the board has started without an error and read every game."""
    from tenohira.games.shogi.records.library import Library

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path, data in files:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
        with Simulator(folder, board) as sim, sim.running():
            library = Library()
            entries = library.entries()
            for entry in entries:
                library.load(entry)
        if damaged := [*library.damaged, *folder.rglob("*.damaged*")]:
            raise SoakError(f"a power cut damages {damaged[0]}")
    return {entry.id for entry in entries}
