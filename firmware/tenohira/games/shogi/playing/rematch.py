"""Another game on the terms of the last."""

from tenohira.games.shogi.playing import setup
from tenohira.games.shogi.playing.clock import Clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.table import Table


def begin_again(table: "Table") -> bool:
    """False if the last game cannot be kept, which leaves it on the table."""
    match, old = table.match, table.match.clock
    clock = Clock(old.main, old.byoyomi, old.increment)
    try:
        setup.begin(table, match.game.start, (), match.levels, clock, table.shell.new_seed())
    except setup.NotKeptError:
        return False
    table.match.opening = match.opening
    return True
