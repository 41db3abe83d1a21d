"""Collects the files of one board: compiled modules, the kernel and the data beside them."""

import functools
import platform
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from tenohira_tools.boards import BoardSpec, load_board
from tenohira_tools.build.linker import Linker, compiled_path, fallback_path
from tenohira_tools.build.manifest import MANIFEST, Manifest, digest
from tenohira_tools.build.packs import INIT, KERNEL, stored_as
from tenohira_tools.build.small_flash import goes_in_the_pack, packed_data
from tenohira_tools.build.source import Source
from tenohira_tools.errors import ToolError
from tenohira_tools.paths import BOARD_SCRIPTS, FIRMWARE_PACKAGE, MAIN_SCRIPT

NATIVE_LIST = "tenohira/native.txt"

_KERNEL_SOURCES = "tenohira/games/shogi/engine/kernel/"
# MicroPython runs these by name, and only from source.
_SCRIPTS = ("main.py", "boot.py", "play.py")


@dataclass(frozen=True)
class Image:
    """What goes on a board, by path from the root of its flash."""

    board: BoardSpec
    files: dict[str, bytes]
    modules: dict[str, bytes] = field(default_factory=dict)
    """Every .mpy, as it was before packing."""
    sources: dict[str, Source] = field(default_factory=dict)
    """By the module's name."""
    names_in_pages: dict[str, set[bytes]] = field(default_factory=dict)
    """By the name of their module."""
    page_places: dict[str, int] = field(default_factory=dict)
    """By `module:function`."""

    def manifest(self) -> Manifest:
        manifest = Manifest(self.board.name)
        for path, data in self.files.items():
            manifest.add(path, digest(data))
        return manifest

    def with_manifest(self) -> dict[str, bytes]:
        """Every file that an install leaves on an empty board."""
        return {**self.files, MANIFEST: self.manifest().format()}

    def write(self, folder: Path) -> None:
        """Fill a folder. An earlier build's files are replaced or removed, and no others."""
        listing = folder / MANIFEST
        earlier = Manifest.parse(listing.read_bytes()) if listing.is_file() else Manifest()
        ours = earlier.paths() | ({MANIFEST} if earlier.board else set())
        files = self.with_manifest()
        for path, data in files.items():
            if (
                path not in ours
                and (folder / path).exists()
                and (folder / path).read_bytes() != data
            ):
                raise ToolError(f"{folder / path} would be overwritten: choose another folder")
        for path in ours - files.keys():
            (folder / path).unlink(missing_ok=True)
        for path, data in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)


def architecture(board: BoardSpec) -> str:
    """mpy-cross's name for the board's processor."""
    if board.march != "host":
        return board.march
    if platform.machine().lower() not in ("x86_64", "amd64"):
        raise ToolError(f"the unix board needs an x86-64 PC, and this is {platform.machine()}")
    return "x64"


@functools.cache
def build_image(board_name: str) -> Image:
    return image_for(load_board(board_name))


def image_for(board: BoardSpec, script: bytes = b"") -> Image:
    """The names that `script` mentions keep their spelling, so that it can run on the board."""
    march = architecture(board)
    files, packed, sources = {}, {}, {}
    for path, data in _sources(board):
        if goes_in_the_pack(board, path, data):
            packed[path] = packed_data(path, data)
        elif not path.endswith(".py") or path in _SCRIPTS:
            files[path] = data
        elif compiled_path(path) not in (KERNEL, INIT):
            source = Source(path, data)
            sources[source.module] = source
    scripts = {path: data for path, data in files.items() if path in _SCRIPTS} | {"script": script}
    scripts |= {file.name: file.read_bytes() for file in BOARD_SCRIPTS.glob("*.py")}
    linker = Linker(board, march, sources, [Source(path, data) for path, data in scripts.items()])
    modules = linker.modules
    files["main.py"] = linker.link_script(Source("main.py", files["main.py"]))
    if board.port == "esp32":
        files[NATIVE_LIST] = _native_list(modules)
    files |= linker.files(packed)
    stored = {stored_as(path): files[path] for path in sorted(files)}
    return Image(board, stored, modules, sources, linker.names_in_pages, linker.page_places)


def _sources(board: BoardSpec) -> Iterator[tuple[str, bytes]]:
    yield "main.py", MAIN_SCRIPT.read_bytes()
    for file in board.modules:
        yield file.name, file.read_bytes()
    for file in sorted(FIRMWARE_PACKAGE.rglob("*"), key=Path.as_posix):  # pages lie in this order
        path = PurePosixPath(file.relative_to(FIRMWARE_PACKAGE.parent).as_posix())
        if file.is_file() and _belongs_on(board, path):
            yield str(path), file.read_bytes()
    if board.port == "unix":
        from tenohira_tools.simulator.unix import support_files

        yield from support_files(board).items()


def _belongs_on(board: BoardSpec, path: PurePosixPath) -> bool:
    if any(part == "__pycache__" or part.startswith(".") for part in path.parts):
        return False
    if path.suffix in (".md", ".pyi", ".mpy") or str(path).startswith(_KERNEL_SOURCES):
        return False
    if path.parent.name == "drivers":
        return path.stem in ("__init__", *board.drivers)
    return True


def _native_list(files: dict[str, bytes]) -> bytes:
    """The native modules in the order of need: drawing, the kernel, then the other games."""
    paths = [path for path in files if fallback_path(path) in files]
    paths.sort(key=lambda path: (path.startswith("tenohira/games/"), path != KERNEL, path))
    return "".join(path.removesuffix(".mpy").replace("/", ".") + "\n" for path in paths).encode()
