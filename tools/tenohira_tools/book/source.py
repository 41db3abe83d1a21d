"""Reads the TOML files that the book and the names are made from, which a teacher may edit."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tenohira_tools.errors import ToolError
from tenohira_tools.text_files import read_lines


def read_source(path: Path, kinds: set[str]) -> dict[str, list[dict[str, Any]]]:
    """The entries of each kind: those under `[[kind]]`."""
    try:
        source = tomllib.loads("\n".join(read_lines(path, "the file")))
    except tomllib.TOMLDecodeError as error:
        raise ToolError(f"{path.name}: {error}")
    for kind, entries in source.items():
        is_list = isinstance(entries, list) and all(isinstance(each, dict) for each in entries)
        if kind not in kinds or not is_list:
            expected = ", ".join(f"[[{each}]]" for each in sorted(kinds))
            raise ToolError(f"{path.name}: {kind} is none of {expected}")
    return {kind: source.get(kind, []) for kind in kinds}


def check_keys(
    entry: Mapping[str, Any], required: Mapping[str, type], optional: Mapping[str, type]
) -> None:
    types = {**required, **optional}
    for key in sorted(required.keys() - entry.keys()):
        raise ValueError(f"{key} is missing")
    for key, value in entry.items():
        if key not in types:
            raise ValueError(f"{key} is none of {', '.join(types)}")
        if type(value) is not types[key]:
            raise ValueError(f"{key} must be of type {types[key].__name__}")
        if key in ("id", "en", "ja") and not re.fullmatch(r"\S[^\t\r\n]*", str(value)):
            raise ValueError(f"{key} must be one line of text")
