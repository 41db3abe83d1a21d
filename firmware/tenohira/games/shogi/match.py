"""The game in play with all that goes with it: who plays, the clock, and the moves taken back."""

from array import array

from micropython import const

from tenohira.games.shogi.record import Record
from tenohira.games.shogi.sfen import format_move
from tenohira.paging import paged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.clock import Clock
    from tenohira.games.shogi.game import Game

PERSON = const(-1)  # in place of a level


class Match:
    @paged
    def __init__(
        self, game: "Game", levels: "tuple[int, int]", clock: "Clock", seed: int, date: str = ""
    ) -> None:
        self.game = game
        self.levels = levels
        self.clock = clock
        self.seed = seed
        self.date = date
        self.times = array("h", [-1] * len(game.moves))  # in seconds; -1 is unknown
        self.undone = array("H")  # in the order of play
        self.flipped = levels[0] != PERSON and levels[1] == PERSON
        self.filed = False  # whether the library has these moves, perhaps with more after them
        self.counted = False  # whether it is in the player's results

    def level_to_move(self) -> int:
        return self.levels[self.game.position.side]

    def person(self) -> "int | None":
        """The side of the one person who plays the computer, if that is who is playing."""
        return self.levels.index(PERSON) if self.levels.count(PERSON) == 1 else None

    def play(self, move: int) -> None:
        mover = self.game.position.side
        self.game.push(move)
        self.times.append(min(self.clock.press(mover), 32767))
        follows = self.undone and self.undone[0] == move
        self.undone = self.undone[1:] if follows else array("H")
        self.filed = self.filed and bool(follows)

    @paged
    def record(self) -> Record:
        record, clock = Record.from_game(self.game), self.clock
        record.sente, record.gote = [self._name(level) for level in self.levels]
        record.date = self.date
        record.main.times = self.times
        record.settings = {"sente_level": self.levels[0], "gote_level": self.levels[1]}
        if clock.limited:
            record.settings["clock"] = "%d %d %d" % (clock.main, clock.byoyomi, clock.increment)
        return record

    def _name(self, level: int) -> str:
        if level == PERSON:
            return "" if self.person() is None else "You"
        return "Level %d" % level if level else "Classic"

    @paged
    def save(self) -> Record:
        """The record, with what else is needed to go on from here."""
        record, clock = self.record(), self.clock
        settings = record.settings
        settings["clock_ms"] = "%d %d %d" % (clock.banked_ms[0], clock.banked_ms[1], clock.turn_ms)
        settings["undone"] = " ".join([format_move(move) for move in self.undone])
        for key in ("seed", "flipped", "filed", "counted"):
            settings[key] = int(getattr(self, key))
        return record
