"""Opens shogi: the saved game, or a new one."""

from tenohira.games.shogi.position import Position
from tenohira.games.shogi.screens.navigation import Relay
from tenohira.games.shogi.screens.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.ui.host import Host


def create(shell: "Host", options: "dict[str, int | str]") -> Relay:
    """The relay opens the play screen at its first tick."""
    table = Table(shell, Position())
    if not table.restore() or options:
        with shell.transient():
            from tenohira.games.shogi.playing.setup import begin_from_options

            begin_from_options(table, options)
    table.newcomer = table.newcomer and not options
    table.open_pieces()
    table.relay = Relay(table)
    return table.relay
