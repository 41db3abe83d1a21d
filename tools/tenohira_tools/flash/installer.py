"""Brings a board's files into line with an image, in an order that survives a cut at any point.

1. Other people's files that are in the way are copied to backups.
2. The manifest is widened to cover both the old files and the new.
3. main.py is replaced by a notice that asks for another run.
4. Stale files go, and changed files arrive: drivers first, so that the notice can be drawn.
5. The real main.py arrives, and the manifest is narrowed.

A file gets its name only when it is whole. A second run trusts only the hashes that it finds.
"""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

from tenohira_tools.build.image import Image
from tenohira_tools.build.littlefs import BLOCKS_PER_FOLDER, blocks_of
from tenohira_tools.build.manifest import MANIFEST, Manifest, digest
from tenohira_tools.errors import ToolError
from tenohira_tools.flash.connection import TEMPORARY, Connection
from tenohira_tools.paths import BOARD_SCRIPTS

MAIN = "main.py"
_SPARE_BLOCKS = 8  # for the manifest, the notice, and littlefs's own copying
_REPLACED_IN_ONE_STEP = 4096


@dataclass(frozen=True)
class Plan:
    """What an install will do. `found` has the size and digest of the files that matter to it."""

    image: Image
    previous: Manifest
    found: dict[str, tuple[int, str]]
    send: list[str]
    stale: list[str]
    foreign: list[str]

    @property
    def differing(self) -> list[str]:
        """The files that keep the board from running exactly this image."""
        found = {path: file_digest for path, (_, file_digest) in self.found.items()}
        changed = [path for path in self.send if found.get(path) != digest(self.image.files[path])]
        return sorted({*changed, *self.foreign})

    @property
    def bytes_to_send(self) -> int:
        return sum(len(self.image.files[path]) for path in self.send)


def read_manifest(board: Connection) -> Manifest:
    try:
        return Manifest.parse(board.read(MANIFEST))
    except FileNotFoundError:
        return Manifest()


def plan_install(board: Connection, image: Image, previous: Manifest) -> Plan:
    # MicroPython prefers x.py to x.mpy, so such a file would silently replace one of ours.
    shadows = {path.removesuffix(".mpy") + ".py" for path in image.files if path.endswith(".mpy")}
    found = board.describe(sorted({MANIFEST, *image.files, *previous.paths(), *shadows}))
    digests = {path: file_digest for path, (_, file_digest) in found.items()}
    for path in (MANIFEST, *image.files):
        if digests.get(path) == "":
            raise ToolError(f"the board has a folder called {path}: rename it, then flash again")

    send = [path for path, data in image.files.items() if digests.get(path) != digest(data)]
    ours = {path for path in found if previous.owns(path, digests[path])}
    stale = sorted(ours - image.files.keys())
    foreign = [
        path
        for path in sorted({*send, *shadows} & found.keys() - ours)
        if digests[path] and _is_somebodys_work(path, previous)
    ]
    if MANIFEST in found and not previous.board:
        foreign.append(MANIFEST)
    if (send or stale or foreign) and MAIN not in send:
        send.append(MAIN)
    send.sort(key=lambda path: (path == MAIN, not _draws_the_notice(path)))
    return Plan(image, previous, found, send, stale, foreign)


def _is_somebodys_work(path: str, previous: Manifest) -> bool:
    """Of a file with contents that we never wrote. If it is not, it is ours, and damaged."""
    return path.endswith(".py") or not (path.startswith("tenohira/") or path in previous.paths())


def _draws_the_notice(path: str) -> bool:
    """The board's own module, and the pack that holds the drivers and their pages."""
    return path.endswith((".mpy", ".pack")) and "/games." not in path


def check_space(board: Connection, plan: Plan) -> None:
    """Refuse, before anything is written, an install that would run out of flash."""
    block_size, free_blocks = board.free_space()

    def blocks_now(path: str) -> int:
        return blocks_of(plan.found[path][0], block_size)

    new_blocks = [blocks_of(len(plan.image.files[path]), block_size) for path in plan.send]
    replaced = [blocks_now(path) for path in plan.send if path in plan.found]
    folders = {path.rpartition("/")[0] for path in plan.send}
    folders -= {path.rpartition("/")[0] for path in plan.found}
    needed = (
        sum(new_blocks)
        - sum(replaced)
        - sum(map(blocks_now, plan.stale))
        + sum(map(blocks_now, plan.foreign))
        + BLOCKS_PER_FOLDER * len(folders)
        + _SPARE_BLOCKS
    )
    if plan.send and needed > free_blocks:
        raise ToolError(
            f"the install needs {needed * block_size // 1024} KB of flash and the board has "
            f"{free_blocks * block_size // 1024} KB free: remove other files or old games from it"
        )


def install(
    board: Connection, plan: Plan, on_progress: Callable[[str, int], None]
) -> dict[str, str]:
    """Carry out a plan, telling the path and the bytes sent so far. Return the backups made."""
    final = plan.image.manifest()
    backups = {path: _back_up(board, path) for path in plan.foreign}
    if plan.send:
        notice = (BOARD_SCRIPTS / "unfinished.py").read_bytes()
        widened = Manifest(final.board, plan.previous.entries | final.entries)
        widened.add(MAIN, digest(notice))
        board.write(MANIFEST, widened.format())
        board.write(MAIN, notice)
        for path in (*plan.stale, *plan.foreign):
            if path != MANIFEST and path not in plan.image.files:
                board.remove(path, prune=True)
        _send_files(board, plan, on_progress)
    if plan.send or plan.previous != final:
        board.write(MANIFEST, final.format())
    board.remove(TEMPORARY)
    return backups


def _send_files(board: Connection, plan: Plan, on_progress: Callable[[str, int], None]) -> None:
    done = 0
    for path in plan.send:

        def report(sent: int, path: str = path, done: int = done) -> None:
            on_progress(path, done + sent)

        # A flash that is full of games has no room for a large file and its successor together.
        if path in plan.found and plan.found[path][0] > _REPLACED_IN_ONE_STEP:
            board.remove(path)
        board.write(path, plan.image.files[path], report)
        done += len(plan.image.files[path])


def _back_up(board: Connection, path: str) -> str:
    """Copy rather than rename, so that the board never lacks a main.py. Keep older backups."""
    data = board.read(path)
    for number in itertools.count(1):
        backup = f"{path}.bak{number if number > 1 else ''}"
        existing = board.describe([backup]).get(backup)
        if not existing:
            board.write(backup, data)
            break
        if existing[1] == digest(data):
            break
    return backup
