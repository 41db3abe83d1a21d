"""What the book and the chosen opening have to say about the game in play."""

from micropython import const

from tenohira.games.shogi.codes import NO_MOVE
from tenohira.games.shogi.engine import book
from tenohira.games.shogi.engine.plans import PLAN_PLIES
from tenohira.games.shogi.engine.repertoire import plan_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.playing.match import Match
    from tenohira.games.shogi.playing.opponent import Opponent

_BOOK_PLIES_PER_LEVEL = const(6)  # a beginner knows few openings, and Classic none


def prepare(match: "Match", opponent: "Opponent") -> int:
    """The computer's move from the book, if any. A chosen opening guides its search instead."""
    position = match.game.position
    if match.opening and len(match.game.moves) < PLAN_PLIES:
        opponent.forget()  # a search on the other's time knew nothing of the plan
        opponent.engine.plan = plan_of(match.opening, position)
    elif len(match.game.moves) < match.level_to_move() * _BOOK_PLIES_PER_LEVEL:
        return book.book_move(position, match.seed)
    return NO_MOVE


def usual_move(match: "Match") -> int:
    """The book's heaviest move, or NO_MOVE."""
    moves = book.book_moves(match.game.position)
    return max([(weight, move) for move, weight in moves])[1] if moves else NO_MOVE
