"""The game record as plain data: who played, from where, and the tree of moves with its notes."""

from array import array

from tenohira.games.shogi.game import Game
from tenohira.games.shogi.sfen import START_SFEN, ShogiError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.game import Outcome
    from tenohira.games.shogi.position import Position

UNKNOWN_TIME = -1
# Two endings that only records have, beside the reasons of a Game.
ADJOURNED = "adjourned"
NO_MATE = "no-mate"


class RecordError(ShogiError):
    """A record cannot be read or stored."""


class Line:
    """A run of moves: the main line, or a variation on the line numbered `parent`.

    A variation's first move is played after `ply` moves of the game, in place of its parent's.
    """

    def __init__(self, parent: int = 0, ply: int = 0) -> None:
        self.parent = parent
        self.ply = ply
        self.moves = array("H")
        # The seconds spent on each move. They may stop short.
        self.times: list[int] | array[int] = []
        self.comments: dict[int, str] = {}  # by the number of moves played since the game's start
        self.ending: Outcome | None = None


class Record:
    """The lines are a flat list, parents first, so that nothing that walks them recurses."""

    def __init__(self, start: str = START_SFEN) -> None:
        self.start = start
        self.sente = ""
        self.gote = ""
        self.date = ""  # "2026-04-01 19:30:00", or as much of that as is known
        self.tags: list[tuple[str, str]] = []  # other headers, under their KIF names
        self.settings: dict[str, int | str] = {}  # whatever the screens need to resume
        self.move_limit = 0
        self.points_rule = 27
        self.main = Line()
        self.lines = [self.main]

    @staticmethod
    def from_game(game: Game) -> "Record":
        """A record of the game so far. It shares the game's array of moves."""
        record = Record(game.start)
        record.move_limit = game.move_limit
        record.points_rule = game.points_rule
        record.main.moves = game.moves
        record.main.ending = game.outcome()
        return record

    def setting(self, key: str) -> str:
        """One that has to be there, as text."""
        if key not in self.settings:
            raise RecordError("the record has no %s" % key)
        return str(self.settings[key])

    def game(self, position: "Position | None" = None) -> Game:
        """Play the main line. An illegal start or move raises a ShogiError."""
        game = Game(self.start, self.main.moves, self.move_limit, self.points_rule, position)
        game.ending = self.main.ending
        return game
