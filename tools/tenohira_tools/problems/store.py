"""The collections of mate problems on a board, or in a simulator's flash."""

import contextlib
import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tenohira import files
from tenohira.games.shogi.records.library import RESERVED_BYTES
from tenohira.games.shogi.studying import problem_collections, problem_progress
from tenohira.games.shogi.studying.problem_collections import FOLDER, file_name
from tenohira.games.shogi.studying.problem_file import Problem
from tenohira.games.shogi.studying.problem_progress import FIRST_COLLECTION, ProblemProgress
from tenohira_tools.errors import ToolError
from tenohira_tools.flash.connection import Connection, connect
from tenohira_tools.locking import sole_use

MOST_COLLECTIONS = 20
MOST_PROBLEMS = 2000  # in all, since a board keeps their marks in RAM

_PROGRESS = f"{FOLDER}/{problem_progress.FILE}.txt"


class _Folder:
    """A simulator's flash, as much like a Connection as is needed here."""

    def __init__(self, root: Path) -> None:
        self._root = root

    def listdir(self, folder: str) -> list[str]:
        return [path.name for path in (self._root / folder).glob("*")]

    def read(self, path: str) -> bytes:
        return (self._root / path).read_bytes()

    def write(self, path: str, data: bytes) -> None:
        (self._root / path).parent.mkdir(exist_ok=True)
        files.write_atomically(str(self._root / path), [data])

    def remove(self, path: str) -> None:
        (self._root / path).unlink()


@dataclass
class Collection:
    key: int
    name: str
    problems: list[Problem] = field(default_factory=list)
    is_damaged: bool = False  # then `problems` has those that can still be read


class Store:
    def __init__(self, flash: Connection | _Folder) -> None:
        self._flash = flash
        keys = problem_collections.keys_among(flash.listdir(FOLDER))
        self.collections = [self._read(key) for key in keys]

    def _read(self, key: int) -> Collection:
        collection = Collection(key, file_name(key))
        file, count = io.BytesIO(self._flash.read(_path(key))), 0
        try:
            collection.name, count, _ = problem_collections.read_head(file)
        except files.NewerError:
            raise ToolError(f"{_path(key)} is from a newer Tenohira: update this one first")
        except ValueError:
            collection.is_damaged = True
        for index in range(count):
            try:
                collection.problems.append(problem_collections.read_problem(file, index))
            except ValueError:
                collection.is_damaged = True
        return collection

    def named(self, name: str) -> Collection | None:
        return next((each for each in self.collections if each.name == name), None)

    def progress(self) -> ProblemProgress:
        """One that is damaged is left for the board to set aside."""
        try:
            data = self._flash.read(_PROGRESS)
            return ProblemProgress(
                files.unseal(problem_progress.FILE, problem_progress.VERSION, data)
            )
        except files.NewerError:
            raise ToolError(f"{_PROGRESS} is from a newer Tenohira: update this one first")
        except (FileNotFoundError, ValueError):
            return ProblemProgress()

    def add(self, problems: dict[str, list[Problem]]) -> dict[str, int]:
        """Append to the collections of these names what they lack. Returns how many each got."""
        added = {}
        for name, offered in problems.items():
            collection = self.named(name) or self._begin(name)
            known = {problem.sfen: problem for problem in collection.problems}
            for problem in offered:
                known.setdefault(problem.sfen, problem)
            added[name] = len(known) - len(collection.problems)
            collection.problems = list(known.values())
        self._check_limits()
        changed = [each for each in self.collections if added.get(each.name)]
        contents = [problem_collections.collection_bytes(it.name, it.problems) for it in changed]
        self._check_room(contents)
        for collection, content in zip(changed, contents):
            # The marks go by number, so they cannot outlive a change of the numbers.
            if collection.is_damaged or added[collection.name] == len(collection.problems):
                self._forget(collection)
            self._flash.write(_path(collection.key), content)
        return added

    def remove(self, collection: Collection) -> None:
        self._forget(collection)
        self._flash.remove(_path(collection.key))
        self.collections.remove(collection)

    def _begin(self, name: str) -> Collection:
        taken = {collection.key for collection in self.collections}
        free = (key for key in range(FIRST_COLLECTION, 1000) if key not in taken)
        self.collections.append(Collection(next(free, 0), name))
        return self.collections[-1]

    def _check_limits(self) -> None:
        total = sum(len(collection.problems) for collection in self.collections)
        if len(self.collections) > MOST_COLLECTIONS or total > MOST_PROBLEMS:
            raise ToolError(
                f"that would make {total:,} problems in {len(self.collections)} collections, and "
                f"a board holds {MOST_PROBLEMS:,} in {MOST_COLLECTIONS}: nothing is added. "
                "`problems remove` makes room, and --name joins files in one collection"
            )

    def _check_room(self, contents: list[bytes]) -> None:
        if contents and isinstance(self._flash, Connection):
            block_size, free_blocks = self._flash.free_space()
            needed = sum(len(content) // block_size + 1 for content in contents)
            if (free_blocks - needed) * block_size < RESERVED_BYTES:
                raise ToolError(
                    "the board's flash has no room for these problems: "
                    "remove a collection or delete some games first"
                )

    def _forget(self, collection: Collection) -> None:
        progress = self.progress()
        before = progress.text()
        progress.forget(collection.key)
        if (text := progress.text()) != before:
            sealed = files.seal(problem_progress.FILE, problem_progress.VERSION, text)
            self._flash.write(_PROGRESS, sealed)


def _path(key: int) -> str:
    return f"{FOLDER}/{file_name(key)}"


@contextlib.contextmanager
def open_store(data: Path | None, port: str | None, *, to_change: bool) -> Iterator[Store]:
    if data:
        with sole_use(data) if to_change else contextlib.nullcontext():
            yield Store(_Folder(data))
    else:
        with connect(port) as board:
            yield Store(board)
