"""Runs a script of trial games on real MicroPython, where viper code is fast."""

import json
import subprocess
from pathlib import Path
from typing import Any

from tenohira_tools.errors import ToolError
from tenohira_tools.paths import FIRMWARE_PACKAGE
from tenohira_tools.unix_micropython import micropython_binary


def run_on_micropython(script: Path, *arguments: object) -> list[dict[str, Any]]:
    """The JSON objects that the script prints, one a line."""
    done = subprocess.run(
        [micropython_binary(), script, *map(str, arguments)],
        env={"MICROPYPATH": str(FIRMWARE_PACKAGE.parent)},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        last_line = (done.stdout + done.stderr).strip().rpartition("\n")[2]
        raise ToolError(f"{script.name} failed on MicroPython: {last_line}")
    return [json.loads(line) for line in done.stdout.splitlines()]
