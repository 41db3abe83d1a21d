"""What the shell does once, at power on. It is released afterwards."""

import gc
import os
import sys

from tenohira import substitute
from tenohira.files import exists
from tenohira.shell import modules
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from tenohira.drivers.board import Board
    from tenohira.shell.shell import Shell

# A build writes this list for boards that free native code only on a reset.
_NATIVE_LIST = "tenohira/native.txt"


def _listed_native(resuming: bool) -> "list[str]":
    """Other games' code can be left out, since a reset comes before any of them opens."""
    if not exists(_NATIVE_LIST):
        return []
    with open(_NATIVE_LIST) as file:
        names = file.read().split()
    if not resuming:
        return names
    with modules.Transient():
        from tenohira.shell.settings import stored_game

        game = stored_game()
    if not game:  # all of it: on a full flash, a game has to open without the reset
        return names
    return [name for name in names if ".games." not in name or name.split(".")[2] == game]


def load_native(names: "Sequence[str]") -> bool:
    """Import native modules. Return False if any had to fall back to bytecode.

    They precede every mark, so they are never released, and so never loaded twice.
    """
    all_native = True
    for name in names:
        try:
            modules.load(name)
        except MemoryError:
            all_native = False
            from tenohira.heap import never_lock

            never_lock()
            substitute(name, modules.load(name + "_bytecode"))
    return all_native


def _build_board() -> "Board":
    """The board's own modules are not needed again, unless a device refers to them."""
    before = tuple(sys.modules)
    built: Board = __import__("board").build()
    for name in tuple(sys.modules):
        if name not in before and "." not in name and name != "machine":
            del sys.modules[name]
    return built


def assemble(
    board: "Board | None", native_modules: "Sequence[str] | None", resuming: bool
) -> "Shell":
    """Build the shell in the order that memory demands: native code, large buffers, the rest."""
    # The ESP32's heap grows into its executable memory, so native code has to claim that first.
    if native_modules is None:
        native_modules = _listed_native(resuming)
    all_native = load_native(native_modules)
    if board is None:
        board = _build_board()
    gc.collect()
    buffers = tuple(bytearray(size) for size in board.buffer_sizes)

    from tenohira.shell.shell import Shell

    shell = Shell(board, buffers, all_native)
    shell.needs_reset = bool(native_modules)  # to be rid of other games' native code
    return shell


def finish_renames(folder: str) -> None:
    """Let littlefs finish a rename that a power cut interrupted.

    Until the next attempt to write, such a rename can hide a neighbouring file.
    """
    try:
        os.mkdir(folder)
    except OSError:
        pass


def _load_settings(shell: "Shell") -> None:
    with shell.transient():
        from tenohira.shell import settings

        settings.load(shell)


def start(
    shell: "Shell", game: "str | None", options: "dict[str, Any] | None", calibrated: bool
) -> None:
    """See `Shell.start`."""
    finish_renames(shell.storage.folder)
    _load_settings(shell)
    if not shell.all_native:
        shell.notify(
            tr(
                "There was no room for native code, so this board will run slowly.",
                "ネイティブコード用のメモリが足りないため、動作が遅くなります。",
            )
        )
    if game:
        if not modules.has_game(game):
            raise ValueError("there is no game called %s" % game)
        shell.launch(game, options)
    try:
        if not game:
            last_game = shell.settings["game"]
            shell.launch(last_game if last_game and modules.has_game(last_game) else "")
        if not (calibrated or shell.settings["set_up"]):
            shell.set_up(required=True)
        while shell.work():
            pass
    except Exception as error:
        shell.recover(error)
