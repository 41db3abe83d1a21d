"""Remedies for messages, worded so that they work as printed."""

import importlib.metadata
import importlib.util
import os
import re
import shlex
import subprocess
import sys

from tenohira_tools.errors import ToolError

PROGRAM_VARIABLE = "TENOHIRA_PROGRAM"
"""Set by tools/run.py, whose users have no `tenohira` on their path."""

_EXTRA_OF_MODULE = {
    "cshogi": "match",
    "esptool": "esp32",
    "fontTools": "dev",
    "littlefs": "bench",
    "numba": "train",
    "numpy": "bench",
    "rattler": "bench",
    "unicorn": "bench",
}


def program() -> str:
    return os.environ.get(PROGRAM_VARIABLE, "tenohira")


def command_line(*arguments: str) -> str:
    return f"`{program()} {_quoted(*arguments)}`"


def _quoted(*words: str) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def how_to_install(module: str) -> str | None:
    """How to get the extra that brings a module, if one does."""
    extra = _EXTRA_OF_MODULE.get(module)
    if not extra:
        return None
    # By name and with this interpreter, which works in any folder and without a checkout.
    marker = re.compile(rf"([\w-]+).*; *extra == .{extra}.$")
    required = map(marker.match, importlib.metadata.requires("tenohira") or ())
    packages = [match[1] for match in required if match] or [module]
    pip = _quoted(sys.executable, "-m", "pip", "install", *packages)
    return f"run `{pip}` for the [{extra}] extra"


def require(module: str, purpose: str) -> None:
    """Stop before the work begins, unless an extra's module is installed."""
    if not importlib.util.find_spec(module):
        raise ToolError(f"{purpose} needs {module}: {how_to_install(module)}")
