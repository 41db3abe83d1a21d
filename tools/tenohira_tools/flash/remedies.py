"""The `tenohira flash` lines that messages advise. They keep the user's board and port."""

from collections.abc import Sequence

from tenohira_tools.advice import command_line
from tenohira_tools.boards import load_board

REINSTALL = "--install-micropython"
_MOST_ALTERNATIVES = 2


def run_flash(boards: Sequence[str], port: str | None, *options: str) -> str:
    """`boards` are those that it may be. None is picked for the user, since their pins differ."""
    options = ("--port", port, *options) if port else options
    if 0 < len(boards) <= _MOST_ALTERNATIVES:
        lines = (command_line("flash", "--board", board, *options) for board in boards)
        return "run " + " or ".join(lines)
    return f"run {command_line('flash', *options)} with your --board"


def install_from_scratch(boards: Sequence[str], port: str | None) -> str:
    """For a board with no MicroPython, which cannot be told to start its boot loader."""
    ports = {load_board(board).port for board in boards}
    bootsel = "" if ports == {"esp32"} else " (a Pico: first hold BOOTSEL while you plug it in)"
    return run_flash(boards, port, REINSTALL) + bootsel
