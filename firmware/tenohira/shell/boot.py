"""Where main.py begins. The work is in `startup`, which does not stay in memory."""

from tenohira.shell import modules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tenohira.drivers.board import Board
    from tenohira.shell.shell import Shell


def boot(
    board: "Board | None" = None,
    native_modules: "Sequence[str] | None" = None,
    resuming: bool = False,
) -> "Shell":
    """Return a shell, not yet started, by default for the installed board and native modules.

    `resuming` promises that it will be started without naming a game, and then `run`.
    """
    with modules.Transient():
        from tenohira.shell.startup import assemble
    return assemble(board, native_modules, resuming)  # outside, since what it imports is to stay
