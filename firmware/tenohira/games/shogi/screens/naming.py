"""Tells of a castle or a strategy as it appears."""

from tenohira.games.shogi.studying.names import Namer
from tenohira.ui import theme
from tenohira.ui.font import SMALL
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.game import Game
    from tenohira.games.shogi.screens.board_view.board_screen import StatusLine
    from tenohira.games.shogi.studying.names import Progress


def show_new_names(
    status: "StatusLine", game: "Game", earlier: "Progress | None"
) -> "Progress | None":
    """What the last two moves earned stands in for whose turn it is. A check matters more."""
    try:
        namer, newest = Namer(), [-1, -1]
    except MemoryError:  # its tables need 2 KB in one piece; the next move tries again
        return earlier
    progress = namer.follow(game.start, game.moves, earlier)
    for _, side, number in progress[-1]:
        newest[side] = number
    if max(newest) < 0 or game.position.in_check():
        return progress
    names = [tr(*namer.label(number)[1:]) if number >= 0 else "" for number in newest]
    text = " ".join(["▲△"[side] + names[side] for side in (0, 1) if names[side]])
    if newest[0] == newest[1]:
        text = names[0]
    # Two long names take the move's place too.
    left = status.shown[0] if SMALL.width(status.shown[0] + text) <= status.w - 10 else ""
    status.set(left, SMALL.fit(text, status.w - 6), theme.GREEN)
    return progress
