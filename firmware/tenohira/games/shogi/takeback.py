"""Undo and redo: both step between one person's turns."""

from array import array

from tenohira.games.shogi.match import PERSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.match import Match


def _stride(match: "Match") -> int:
    return 2 if match.person() == match.game.position.side else 1


def undo(match: "Match") -> bool:
    """After a resignation or a fallen flag, only that is taken back. False if nothing can be."""
    game, plies = match.game, _stride(match)
    if game.ending and (match.level_to_move() == PERSON or not game.moves):
        game.ending, match.clock.turn_ms = None, 0
        return True
    if len(game.moves) < plies:
        return False
    for _ in range(plies):
        match.undone = array("H", [game.pop()]) + match.undone
        match.clock.take_back(game.position.side, max(match.times[-1], 0))
        match.times = match.times[:-1]
    return True


def redo(match: "Match") -> None:
    for _ in range(_stride(match)):
        if match.undone and match.game.position.is_legal(match.undone[0]):
            match.play(match.undone[0])
