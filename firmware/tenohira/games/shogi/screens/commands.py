"""What the play screen's buttons do. Loaded only when one is tapped."""

from tenohira.games.shogi import takeback
from tenohira.games.shogi.match import PERSON
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.play import Play


def undo(play: "Play") -> None:
    match, turns = play.table.match, play.turns
    if takeback.undo(match):
        turns.drop_search()
        play.table.paused = (
            play.table.paused or PERSON not in match.levels
        )  # or it would play on at once
        turns.changed()
    else:
        play.shell.toast(tr("No move to take back", "戻せる手がありません"))


def redo(play: "Play") -> None:
    play.turns.drop_search()
    takeback.redo(play.table.match)
    play.turns.changed()


def hint(play: "Play") -> None:
    if not play.turns.searching:
        play.turns.opponent.advise(play.table.match)
        play.turns.searching = True


def hurry(play: "Play") -> None:
    if not play.turns.searching:
        play.turns.begin_search()
    play.turns.opponent.engine.stop()


def pause(play: "Play") -> None:
    play.table.paused = not (play.table.paused or play.table.match.game.outcome())
    play.table.unsaved = True
    play.turns.resume()
    play.show()


def flip(play: "Play") -> None:
    match = play.table.match
    match.flipped = not match.flipped
    play.board.flip(match.flipped)
    play.table.unsaved = True
