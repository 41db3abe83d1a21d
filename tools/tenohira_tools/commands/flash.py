"""`tenohira flash`: build, and install on an attached board."""

import re
from pathlib import Path
from typing import Annotated

import typer

from tenohira_tools.errors import ToolError


def flash(
    board: Annotated[
        str | None,
        typer.Option(help="The kind of board. Default: the one installed, else pico-restouch."),
    ] = None,
    port: Annotated[
        str | None, typer.Option(help="Its serial port, if it is not found by itself.")
    ] = None,
    install_micropython: Annotated[
        bool,
        typer.Option(
            "--install-micropython",
            help="First download and install MicroPython. This erases an ESP32 that runs "
            "something else.",
        ),
    ] = False,
    image: Annotated[
        Path | None,
        typer.Option(
            exists=True, dir_okay=False, help="First install this MicroPython image (.uf2, .bin)."
        ),
    ] = None,
    drive: Annotated[
        Path | None, typer.Option(help="Where a board in BOOTSEL mode is mounted.")
    ] = None,
    sha256: Annotated[
        str | None, typer.Option(help="Install MicroPython only if its image has this SHA-256.")
    ] = None,
) -> None:
    """Install Tenohira on an attached board. Saved games and settings stay."""
    from tenohira_tools.flash.session import flash_board

    if sha256 is not None and not re.fullmatch("[0-9a-fA-F]{64}", sha256):
        raise ToolError(f"--sha256 takes 64 hexadecimal digits, not {sha256!r}")
    flash_board(
        board, port, reinstall=install_micropython, image=image, drive=drive, sha256=sha256
    )
