"""Real MicroPython for the PC, fetched once from conda-forge into the user's cache."""

import os
from pathlib import Path

from tenohira_tools import conda
from tenohira_tools.errors import ToolError

VERSION = "1.29"
BINARY_VARIABLE = "TENOHIRA_MICROPYTHON"


def micropython_binary() -> Path:
    """The program that TENOHIRA_MICROPYTHON names, else the cached one, fetched if need be."""
    if named := os.environ.get(BINARY_VARIABLE):
        if not Path(named).is_file():
            raise ToolError(f"{BINARY_VARIABLE} names {named}, which is not a file")
        return Path(named).absolute()
    prefix = conda.cache_folder(f"micropython-{VERSION}")
    binary = prefix / "bin" / "micropython"
    if not binary.is_file():
        advice = f"or set {BINARY_VARIABLE} to a unix build of MicroPython {VERSION}"
        conda.install(f"micropython {VERSION}.*", prefix, "MicroPython", advice)
    return binary
