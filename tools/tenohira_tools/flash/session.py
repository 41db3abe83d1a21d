"""One run of `tenohira flash`, from finding the board to the closing line."""

from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn

from tenohira_tools.boards import DEFAULT_BOARD, load_board
from tenohira_tools.build.image import build_image
from tenohira_tools.errors import ToolError
from tenohira_tools.flash import installer, uf2
from tenohira_tools.flash.blank_board import install_micropython
from tenohira_tools.flash.connection import Connection, SilentBoardError, connect
from tenohira_tools.flash.identity import (
    board_for_chip,
    check_firmware,
    check_implementation,
    identify,
)
from tenohira_tools.flash.ports import attached_ports, boards_at, find_port, is_present
from tenohira_tools.flash.remedies import install_from_scratch


def flash_board(
    board_name: str | None,
    port: str | None,
    *,
    reinstall: bool = False,
    image: Path | None = None,
    drive: Path | None = None,
    sha256: str | None = None,
) -> None:
    port_kind = load_board(board_name).port if board_name else None
    if port_kind == "unix" and not port:
        raise ToolError("no board found: for the unix board, name MicroPython's pty with --port")
    # A board in BOOTSEL mode has no serial port. It is waiting for MicroPython.
    if not drive and port_kind != "esp32":
        if reinstall or image:
            drive = None if port and is_present(port) else uf2.find_drive()
        elif not port and not attached_ports(board_name):
            drive = uf2.find_drive()
        port = None if drive else port  # it may come back under another name
    if reinstall or image or drive:
        board = load_board(board_name or _board_without_asking(port, drive))
        port = install_micropython(board, port, drive, image, sha256)
    with connect(port or find_port(board_name), board_name) as connection:
        _install_tenohira(connection, board_name)


def _board_without_asking(port: str | None, drive: Path | None) -> str:
    """By the boot drive, else by what the board says of itself, else by its USB id."""
    if drive or not (port or attached_ports()):
        chip = uf2.chip_of_drive(drive) if drive else None
        return board_for_chip(chip) if chip else DEFAULT_BOARD
    port = port or find_port()
    try:
        with connect(port) as connection:
            identity = identify(connection)
            check_implementation(identity, [], port)
            return board_for_chip(identity.chip, installer.read_manifest(connection).board)
    except SilentBoardError:
        fitting = boards_at(port)
        if len(fitting) == 1:
            return fitting[0]
        remedy = install_from_scratch(fitting, port)
        raise ToolError(f"the board on {port} does not say what it is: {remedy}") from None


def _install_tenohira(connection: Connection, board_name: str | None) -> None:
    identity = identify(connection)
    print(f"Found {identity} at {connection.port}", flush=True)
    if board_name:
        check_firmware(identity, load_board(board_name), connection.port)
    check_implementation(identity, [], connection.port)
    manifest = installer.read_manifest(connection)
    if not board_name:
        board_name = board_for_chip(identity.chip, installed=manifest.board)
        check_firmware(identity, load_board(board_name), connection.port)

    print(f"Building for {board_name}", flush=True)
    image = build_image(board_name)
    plan = installer.plan_install(connection, image, manifest)
    installer.check_space(connection, plan)
    backups = _install_with_progress(connection, plan)

    for path, backup in backups.items():
        print(f"Kept the board's own {path} as {backup}")
    if plan.send:
        print(
            f"Installed: {len(plan.send)} of {len(image.files)} files sent and verified, "
            f"{len(plan.stale)} stale removed"
        )
    else:
        print(f"Up to date: all {len(image.files)} files verified, none sent")


def _install_with_progress(connection: Connection, plan: installer.Plan) -> dict[str, str]:
    console = Console()
    live = console.is_terminal and bool(plan.send)
    columns = (BarColumn(), DownloadColumn(), TextColumn("{task.description}", markup=False))
    with Progress(*columns, console=console, transient=True, disable=not live) as bar:
        task = bar.add_task("", total=plan.bytes_to_send)
        announced = set()

        def show(path: str, sent: int) -> None:
            bar.update(task, completed=sent, description=path)
            if not live and path not in announced:
                announced.add(path)
                print(f"{sent * 100 // plan.bytes_to_send:3}% {path}", flush=True)

        return installer.install(connection, plan, show)
