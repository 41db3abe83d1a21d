"""Asks a board what it is, and checks that its MicroPython can run a build."""

from dataclasses import dataclass

from tenohira_tools.boards import DEFAULT_BOARD, BoardSpec, board_names, load_board
from tenohira_tools.build import mpy_file
from tenohira_tools.build.image import architecture
from tenohira_tools.errors import ToolError
from tenohira_tools.flash.connection import Connection
from tenohira_tools.flash.remedies import REINSTALL, install_from_scratch, run_flash

WANTED_VERSION = "1.29"
OLDEST_VERSION = (1, 28)
# A Pico W's image leaves a sixth less heap than a Pico's, which is too little.
_LEAST_SHARE_OF_HEAP = 0.93
_THUMB = ("armv6m", "armv7m", "armv7em", "armv7emsp", "armv7emdp")


@dataclass(frozen=True)
class Identity:
    implementation: str
    version: tuple[int, ...]
    machine: str
    mpy: int
    platform: str
    free_heap: int

    @property
    def chip(self) -> str:
        """As board.toml names it. `machine` reads like "Raspberry Pi Pico with RP2040"."""
        if self.platform in ("linux", "darwin"):
            return "host"
        return self.machine.rpartition(" with ")[2].removesuffix("-RISCV").upper() or self.platform

    @property
    def architecture(self) -> str:
        code = self.mpy >> 10 & 0xF
        return mpy_file.ARCHITECTURES[code] if code < len(mpy_file.ARCHITECTURES) else "unknown"

    def __str__(self) -> str:
        return f"MicroPython {'.'.join(map(str, self.version))} on {self.machine or self.platform}"


def identify(board: Connection) -> Identity:
    board.run("import gc, os, sys; gc.collect(); this = sys.implementation")
    return Identity(
        *board.evaluate(
            "(this.name, tuple(this.version)[:3],"
            " getattr(this, '_machine', '') or os.uname().machine,"  # before 1.19
            " getattr(this, '_mpy', 0), sys.platform, gc.mem_free())"
        )
    )


def boards_with(chip: str) -> list[str]:
    return [name for name in board_names() if load_board(name).chip == chip]


def as_options(names: list[str]) -> str:
    return " or ".join(f"--board {name}" for name in names)


def board_for_chip(chip: str, installed: str = "") -> str:
    """The board to build for when the user names none: the one installed, else by the chip."""
    fitting = boards_with(chip)
    if installed in fitting:
        return installed
    if DEFAULT_BOARD in fitting or not fitting or chip == "host":
        return DEFAULT_BOARD
    if len(fitting) > 1:
        raise ToolError(f"several boards have an {chip}: say which with {as_options(fitting)}")
    return fitting[0]


def check_implementation(identity: Identity, boards: list[str], port: str | None) -> None:
    if identity.implementation != "micropython":
        raise ToolError(
            f"the board runs {identity.implementation}, not MicroPython: "
            + install_from_scratch(boards or boards_with(identity.chip), port)
        )


def check_firmware(identity: Identity, board: BoardSpec, port: str | None = None) -> None:
    """Raise a ToolError that says what to do, unless the board's build will load."""
    check_implementation(identity, [board.name], port)
    if identity.chip != board.chip:
        fitting = boards_with(identity.chip)
        raise ToolError(
            f"the board runs {identity}, which is the wrong firmware for {board.name}: "
            + (f"use {as_options(fitting)}" if fitting else "Tenohira has no build for this chip")
        )
    reinstall = run_flash([board.name], port, REINSTALL)
    if identity.version < OLDEST_VERSION:
        raise ToolError(
            f"the board runs {identity}, and Tenohira needs {WANTED_VERSION}: {reinstall}"
        )
    for variant in board.unfit_variants:
        if f" with {variant}" in identity.machine:
            raise ToolError(
                f"the board runs MicroPython's {variant} image, and {board.name} needs the plain "
                f"{board.image}: {reinstall}"
            )
    if (identity.mpy & 0xFF, identity.mpy >> 8 & 3) != mpy_file.VERSION:
        raise ToolError(
            f"the board runs {identity}, which cannot load code compiled for {WANTED_VERSION}: "
            + reinstall
        )
    wanted = architecture(board)
    loadable = _THUMB[_THUMB.index(wanted) :] if wanted in _THUMB else (wanted,)
    if identity.architecture not in loadable:
        raise ToolError(
            f"the board's MicroPython is built for the architecture {identity.architecture}, "
            f"and {board.name} needs {wanted}: {reinstall}"
        )
    if board.chip == "RP2040" and identity.free_heap < board.heap_bytes * _LEAST_SHARE_OF_HEAP:
        raise ToolError(
            f"{identity} has only {identity.free_heap // 1024} KB of heap free, and Tenohira "
            f"needs the plain {board.image} image, also on a Pico W: {reinstall}"
        )
