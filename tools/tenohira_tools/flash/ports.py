"""Finds a board's serial port, and explains a port that will not open."""

import errno
import sys
from pathlib import Path

import serial
from serial.tools import list_ports

from tenohira_tools.boards import board_names, load_board
from tenohira_tools.errors import ToolError


class NoBoardError(ToolError):
    """Nothing that looks like a board is attached."""


def attached_ports(board_name: str | None = None) -> list[str]:
    """The ports whose USB ids are those of one board, or of any. No port is opened."""
    names = [board_name] if board_name else board_names()
    known = {usb_id.upper() for name in names for usb_id in load_board(name).usb_ids}
    return sorted(
        port.device
        for port in list_ports.comports()
        if port.vid is not None and f"{port.vid:04X}:{port.pid:04X}" in known
    )


def boards_at(port: str) -> list[str]:
    """The boards whose USB ids this port has."""
    return [name for name in board_names() if port in attached_ports(name)]


def is_present(port: str) -> bool:
    listed = (each.device for each in list_ports.comports())
    return "://" in port or Path(port).exists() or port in listed


def find_port(board_name: str | None = None) -> str:
    ports = attached_ports(board_name)
    if len(ports) > 1:
        raise ToolError(
            f"{len(ports)} boards are attached ({', '.join(ports)}): "
            "choose one with --port, or unplug the others"
        )
    if not ports:
        raise NoBoardError(
            "no board found: plug it in with a USB cable that carries data, or name its --port "
            "(a Pico without MicroPython: hold BOOTSEL while you plug it in)"
        )
    return ports[0]


def explain_failure_to_open(port: str) -> ToolError:
    """mpremote does not say why a port failed to open, so try again and look."""
    try:
        serial.serial_for_url(port, baudrate=115200, exclusive=True).close()
    except (OSError, ValueError) as error:
        return ToolError(_advice(port, error))
    return ToolError(f"{port} was not ready: try again")


def _advice(port: str, error: Exception) -> str:
    code = getattr(error, "errno", None)
    # On Windows pyserial gives the cause only as text, and a port in use counts as denied.
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError(13" in str(error):
        return f"{port} is busy: close the program that has it open (Thonny, a terminal, mpremote)"
    if code == errno.ENOENT or "FileNotFoundError(2" in str(error):
        return f"no board at {port}: check the cable and the name, or leave out --port"
    if code in (errno.EACCES, errno.EPERM):
        return f"no permission to open {port}: {_how_to_get_permission(port)}"
    return f"cannot use {port} as a board's serial port: {error}"


def _how_to_get_permission(port: str) -> str:
    group = "dialout"
    if sys.platform != "win32":
        try:
            group = Path(port).group()
        except (KeyError, OSError):
            pass
    if sys.platform != "linux" or group == "root":
        return "ask for read and write access to it"
    return f"run `sudo usermod -aG {group} $USER`, then log out and in again"
