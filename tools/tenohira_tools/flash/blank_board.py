"""Puts MicroPython itself on a board, and waits for it to answer."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from tenohira_tools.advice import require
from tenohira_tools.boards import BoardSpec
from tenohira_tools.errors import ToolError
from tenohira_tools.flash import esp32, uf2
from tenohira_tools.flash.connection import SilentBoardError, connect
from tenohira_tools.flash.identity import as_options, boards_with, identify
from tenohira_tools.flash.micropython_image import obtain
from tenohira_tools.flash.ports import NoBoardError, attached_ports, find_port
from tenohira_tools.flash.remedies import run_flash

RESTART_SECONDS = 30
_BOOTSEL = "hold BOOTSEL while you plug the board in, and name its --drive if it is not found"
_Found = TypeVar("_Found")


def install_micropython(
    board: BoardSpec,
    port: str | None,
    drive: Path | None,
    image: Path | None,
    sha256: str | None = None,
) -> str:
    """Install the image named, else the official one. Return the port where it runs."""
    if board.port == "rp2":
        return _install_by_drive(board, port, drive, image, sha256)
    if board.port == "esp32":
        return _install_by_esptool(board, port or find_port(board.name), image, sha256)
    raise ToolError(f"the {board.name} board has no MicroPython image to install")


def _install_by_drive(
    board: BoardSpec, port: str | None, drive: Path | None, image: Path | None, sha256: str | None
) -> str:
    drive = drive or (None if port else uf2.find_drive())
    if not drive and not port and not attached_ports(board.name):
        raise NoBoardError(f"no board found: {_BOOTSEL}")
    if drive:
        _check_drive(drive, board)
    name, data = obtain(board, port, image, sha256, drive)
    if not drive:
        drive = _restart_as_drive(port or find_port(board.name), board)
        port = None  # it may come back under another name

    others = set(attached_ports(board.name))
    print(f"Copying {name} to {drive}", flush=True)
    uf2.copy_to_drive(data, drive)
    found = _wait_for(
        lambda: port or min(set(attached_ports(board.name)) - others, default=None),
        "MicroPython was copied, but its port did not appear: replug the board, and "
        + run_flash([board.name], port),
    )
    time.sleep(1)  # a new port takes a moment to get its permissions
    return found


def _check_drive(drive: Path, board: BoardSpec) -> None:
    chip = uf2.chip_of_drive(drive)
    if not chip:
        raise ToolError(f"{drive} is not a board's boot drive: {_BOOTSEL}")
    _check_chip(chip, board)


def _check_chip(chip: str, board: BoardSpec) -> None:
    if chip != board.chip:
        fitting = boards_with(chip)
        remedy = f"use {as_options(fitting)}" if fitting else "Tenohira has no build for this chip"
        raise ToolError(f"the board has an {chip}, and {board.name} an {board.chip}: {remedy}")


def _restart_as_drive(port: str, board: BoardSpec) -> Path:
    try:
        with connect(port) as connection:
            _check_chip(identify(connection).chip, board)
            connection.enter_bootloader()
    except SilentBoardError:
        raise ToolError(f"the board on {port} does not answer: {_BOOTSEL}")
    return _wait_for(uf2.find_drive, f"the board's boot drive did not appear: {_BOOTSEL}")


def _install_by_esptool(
    board: BoardSpec, port: str, image: Path | None, sha256: str | None
) -> str:
    require("esptool", "installing MicroPython on an ESP32")
    name, data = obtain(board, port, image, sha256)
    # What another firmware left behind would look like a damaged file system, so it is erased.
    try:
        with connect(port) as connection:
            identity = identify(connection)
        _check_chip(identity.chip, board)
        erase = identity.implementation != "micropython"
    except SilentBoardError:
        erase = True
    print(f"{'Erasing the flash and writing' if erase else 'Writing'} {name}", flush=True)
    esp32.write_image(data, port, erase=erase)
    return port


def _wait_for(look: Callable[[], _Found | None], complaint: str) -> _Found:
    deadline = time.monotonic() + RESTART_SECONDS
    while (found := look()) is None:
        if time.monotonic() > deadline:
            raise ToolError(complaint)
        time.sleep(0.25)
    return found
