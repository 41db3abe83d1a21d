"""Opens shogi: the saved game, or a new one."""

from tenohira.games.shogi.position import Position
from tenohira.games.shogi.screens.relay import Relay
from tenohira.games.shogi.table import Table
from tenohira.paging import paged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.shell.shell import Shell


@paged
def create(shell: "Shell", options: "dict[str, int | str]") -> Relay:
    """The relay opens the play screen at its first tick."""
    table = Table(shell, Position())
    table.match = shell.call("tenohira.games.shogi.resuming", "restore", table)
    if options or not table.match:
        shell.call("tenohira.games.shogi.setup", "begin_from_options", table, options)
    table.open_pieces()
    table.relay = Relay(table)
    return table.relay
