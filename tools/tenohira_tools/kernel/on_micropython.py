"""Runs a script on real unix MicroPython, over the firmware and a compiled kernel."""

import subprocess
import tempfile
from pathlib import Path

from tenohira_tools.errors import ToolError
from tenohira_tools.kernel.modules import kernel_mpy
from tenohira_tools.paths import FIRMWARE_PACKAGE
from tenohira_tools.unix_micropython import micropython_binary

_PRELUDE = """\
import sys
sys.path.append({firmware!r})
import backend
from tenohira.games.shogi import engine
engine.backend = sys.modules[engine.__name__ + ".backend"] = backend
"""


def run_with_kernel(script: str, backend: str) -> str:
    """The script's output, with engine.backend built as native, viper or bytecode."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "backend.mpy").write_bytes(kernel_mpy(backend, "x64"))
        prelude = _PRELUDE.format(firmware=str(FIRMWARE_PACKAGE.parent))
        Path(folder, "script.py").write_text(prelude + script)
        command = [str(micropython_binary()), "script.py"]
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if result.returncode:
        last_line = (result.stdout + result.stderr).strip().rpartition("\n")[2]
        raise ToolError(f"MicroPython failed with status {result.returncode}: {last_line}")
    return result.stdout
