"""These are methods of Match now."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.playing.match import Match


def undo(match: "Match") -> bool:
    return match.undo()


def redo(match: "Match") -> None:
    match.redo()
