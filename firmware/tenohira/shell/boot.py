"""Start-up, in the order that memory demands: native code, large buffers, then the rest."""

import gc

from micropython import const

from tenohira.shell import modules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tenohira.drivers.board import Board
    from tenohira.shell.shell import Shell

_COLLECT_AFTER = const(12_000)  # bytes allocated


def boot(board: "Board | None" = None, native_modules: "Sequence[str] | None" = None) -> "Shell":
    """Return a shell, not yet started, by default for the installed board and native modules."""
    # Left until the heap is full, garbage scatters what lives among it into useless scraps.
    if hasattr(gc, "threshold"):
        gc.threshold(_COLLECT_AFTER)
    # The ESP32's heap grows into its executable memory, so native code has to claim that first.
    all_native = modules.load("tenohira.shell.startup").load_native(native_modules)
    if board is None:
        board = modules.load("board").build()
    gc.collect()
    buffers = tuple(bytearray(size) for size in board.buffer_sizes)

    from tenohira.shell.shell import Shell

    return Shell(board, buffers, all_native)
