"""These are methods of the play screen and its Turns now."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.playing.play import Play


def undo(play: "Play") -> None:
    play.turns.undo()


def redo(play: "Play") -> None:
    play.turns.redo()


def hint(play: "Play") -> None:
    play.turns.hint()


def hurry(play: "Play") -> None:
    play.turns.hurry()


def pause(play: "Play") -> None:
    play.turns.pause()


def flip(play: "Play") -> None:
    play.flip()
