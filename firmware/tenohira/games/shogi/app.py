"""Opens shogi: the saved game, or a new one."""

from tenohira.games.shogi.position import Position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.play import Play
    from tenohira.shell.shell import Shell


def create(shell: "Shell", options: "dict[str, int | str]") -> "Play":
    # The one Position that every screen uses needs 6 KB in one piece, so it is made before the
    # rest of the code has broken up the heap.
    position = Position()
    from tenohira.games.shogi.screens.play import Play
    from tenohira.games.shogi.table import Table

    table = Table(shell, position)
    table.match = shell.call("tenohira.games.shogi.resuming", "restore", table)
    is_new = bool(options) or not table.match
    if is_new:
        shell.call("tenohira.games.shogi.setup", "begin_from_options", table, options)
    table.open_pieces()
    table.play = Play(table)
    table.play.turns.unsaved |= is_new
    return table.play
