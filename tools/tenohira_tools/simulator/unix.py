"""The files that turn MicroPython on a PC into the `unix` board."""

import json
from pathlib import Path

from tenohira_tools.boards import BoardSpec

_HERE = Path(__file__).parent


def support_files(spec: BoardSpec) -> dict[str, bytes]:
    """By their path on the board: the virtual hardware, and the two scripts that plug it in."""
    files = {f"virtual/{path.name}": path for path in sorted(_HERE.glob("virtual/*.py"))}
    contents = {name: path.read_bytes() for name, path in files.items()}
    contents["wiring.json"] = json.dumps(spec.wiring).encode()
    contents["machine.py"] = (
        b"from virtual.machine import *\nfrom virtual.unix import plug_in\n\nplug_in()\n"
    )
    contents["play.py"] = b"from virtual.unix import play\n\nplay()\n"
    return contents
