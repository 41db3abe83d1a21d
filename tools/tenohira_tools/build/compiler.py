"""Runs mpy-cross."""

import subprocess
import tempfile
from pathlib import Path

import mpy_cross

from tenohira_tools.errors import ToolError


def compile_module(source: bytes, name: str, march: str, *, line_numbers: bool = True) -> bytes:
    """Return the .mpy. `name` is what tracebacks on the board call the file."""
    with tempfile.TemporaryDirectory() as folder:
        module = Path(folder) / "module.py"
        module.write_bytes(source)
        options = [f"-march={march}", "-s", name, *([] if line_numbers else ["-O3"])]
        compiler = mpy_cross.run(*options, str(module), stderr=subprocess.PIPE)
        complaint = compiler.communicate()[1].decode(errors="replace").replace(str(module), name)
        if compiler.returncode:
            reason = " ".join(complaint.removeprefix("Traceback (most recent call last):").split())
            raise ToolError(f"mpy-cross refused {name}: {reason}")
        return module.with_suffix(".mpy").read_bytes()
