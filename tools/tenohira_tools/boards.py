"""What the PC knows about each board, read from boards/<name>/board.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tenohira_tools.errors import ToolError
from tenohira_tools.paths import BOARDS

DEFAULT_BOARD = "pico-restouch"


@dataclass(frozen=True)
class BoardSpec:
    """The keys are described in docs/adding-a-board.md."""

    name: str
    folder: Path
    modules: tuple[Path, ...]
    """The board's Python files and those it inherits, for the root of its flash."""
    title: str
    port: str
    chip: str
    image: str
    usb_ids: tuple[str, ...]
    march: str
    kernel: str
    heap_bytes: int
    flash_bytes: int
    nodes_per_second: int
    drivers: tuple[str, ...]
    wiring: dict[str, Any]
    image_sha256: str = ""
    unfit_variants: tuple[str, ...] = ()


def board_names() -> list[str]:
    return sorted(path.parent.name for path in BOARDS.glob("*/board.toml"))


def load_board(name: str) -> BoardSpec:
    keys, modules = _read(name, ())
    keys = {key: tuple(value) if isinstance(value, list) else value for key, value in keys.items()}
    try:
        spec = BoardSpec(name, BOARDS / name, tuple(modules.values()), **keys)
    except TypeError as error:
        problem = str(error).removeprefix("BoardSpec.__init__() ")
        raise ToolError(f"{BOARDS / name / 'board.toml'}: {problem}") from None
    spec.wiring.setdefault("processor", spec.chip)
    return spec


def _read(name: str, heirs: tuple[str, ...]) -> tuple[dict[str, Any], dict[str, Path]]:
    """A board's keys and Python files, laid over those of the board that it extends."""
    if name not in board_names():
        raise ToolError(f"there is no board {name!r}: choose one of {', '.join(board_names())}")
    path = BOARDS / name / "board.toml"
    if name in heirs:
        raise ToolError(f"{path}: the board extends itself")
    try:
        keys = tomllib.loads(path.read_text(encoding="utf-8"))
    except tomllib.TOMLDecodeError as error:
        raise ToolError(f"{path}: {error}") from None
    modules = {module.name: module for module in sorted(path.parent.glob("*.py"))}
    if "extends" not in keys:
        return keys, modules
    base_keys, base_modules = _read(keys.pop("extends"), (*heirs, name))
    if keys.get("image", base_keys.get("image")) != base_keys.get("image"):
        for key in "image_sha256", "unfit_variants":  # these speak of the other image
            base_keys.pop(key, None)
    return _overlay(base_keys, keys), base_modules | modules


def _overlay(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        merged[key] = _overlay(base.get(key, {}), value) if isinstance(value, dict) else value
    return merged
