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


def command_with_kernel(script: str, backend: str, folder: Path) -> list[str]:
    """Write the script and the kernel into a folder. Returns the command that runs them."""
    (folder / "backend.mpy").write_bytes(kernel_mpy(backend, "x64"))
    prelude = _PRELUDE.format(firmware=str(FIRMWARE_PACKAGE.parent))
    (folder / "script.py").write_text(prelude + script)
    return [str(micropython_binary()), str(folder / "script.py")]


def run_with_kernel(script: str, backend: str) -> str:
    """The script's output, with engine.backend built as native, viper or bytecode."""
    with tempfile.TemporaryDirectory() as folder:
        command = command_with_kernel(script, backend, Path(folder))
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if result.returncode:
        last_line = (result.stdout + result.stderr).strip().rpartition("\n")[2]
        raise ToolError(f"MicroPython failed with status {result.returncode}: {last_line}")
    return result.stdout
