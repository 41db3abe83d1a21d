"""Opens shogi: the saved game, or a new one."""

from tenohira.games.shogi.screens.play import Play
from tenohira.games.shogi.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.shell.shell import Shell


def create(shell: "Shell", options: "dict[str, int | str]") -> Play:
    table = Table(shell)
    saved = shell.call("tenohira.games.shogi.resuming", "restore", table)
    if saved:
        table.match = saved
    if options or not saved:
        shell.call("tenohira.games.shogi.setup", "begin_from_options", table, options, saved)
    table.open_pieces()
    table.play = Play(table)
    return table.play
