"""The game in play with all that goes with it: who plays, the clock, and the moves taken back."""

from array import array

from micropython import const

from tenohira.games.shogi.engine.levels import TOP_LEVEL
from tenohira.games.shogi.playing.clock import Clock
from tenohira.games.shogi.sfen import format_move, parse_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.game import Game
    from tenohira.games.shogi.position import Position
    from tenohira.games.shogi.records.record import Record

PERSON = const(-1)  # in place of a level


class Match:
    def __init__(
        self, game: "Game", levels: "tuple[int, int]", clock: Clock, seed: int, date: str = ""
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
        self.opening = ""  # the id of one that the computer was asked to play
        self.helped = False  # by a hint or an undo, so that it is not rated
        # Noted before the library and the results are written, in case of a power cut.
        self.entry = ""  # an id in the library, and each checksum that the game may have there
        self.games_before = -1  # in the results, before this one
        self.ratings_before = -1  # the same for the rating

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

    def _stride(self) -> int:
        """Undo and redo both step between one person's turns."""
        return 2 if self.person() == self.game.position.side else 1

    def undo(self) -> bool:
        """After a resignation or a fallen flag, only that is taken back. False if nothing is."""
        game, plies = self.game, self._stride()
        if game.ending and (self.level_to_move() == PERSON or not game.moves):
            game.ending, self.clock.turn_ms = None, 0
            return True
        if len(game.moves) < plies:
            return False
        self.helped = True
        for _ in range(plies):
            self.undone = array("H", [game.pop()]) + self.undone
            self.clock.take_back(game.position.side, max(self.times[-1], 0))
            self.times = self.times[:-1]
        return True

    def redo(self) -> None:
        for _ in range(self._stride()):
            if self.undone and self.game.position.is_legal(self.undone[0]):
                self.play(self.undone[0])

    def record(self) -> "Record":
        from tenohira.games.shogi.records.record import Record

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

    def save(self) -> "Record":
        """The record, with what else is needed to go on from here."""
        record, clock = self.record(), self.clock
        settings = record.settings
        settings["clock_ms"] = "%d %d %d" % (clock.banked_ms[0], clock.banked_ms[1], clock.turn_ms)
        settings["undone"] = " ".join([format_move(move) for move in self.undone])
        settings["entry"] = self.entry
        if self.opening:
            settings["opening"] = self.opening
        settings["seed"] = self.seed
        settings["flipped"] = int(self.flipped)
        settings["filed"] = int(self.filed)
        settings["counted"] = int(self.counted)
        settings["helped"] = int(self.helped)
        settings["games_before"] = self.games_before
        settings["ratings_before"] = self.ratings_before
        return record

    @staticmethod
    def from_save(record: "Record", position: "Position") -> "Match":
        """The inverse of `save`. Nonsense raises ValueError."""
        levels = int(record.setting("sente_level")), int(record.setting("gote_level"))
        if min(levels) < PERSON or max(levels) > TOP_LEVEL:
            raise ValueError("the saved game has an unknown level")
        main, byoyomi, increment = map(int, str(record.settings.get("clock", "0 0 0")).split())
        clock = Clock(main, byoyomi, increment)
        sente_ms, gote_ms, clock.turn_ms = map(int, record.setting("clock_ms").split())
        clock.banked_ms = [sente_ms, gote_ms]
        game = record.game(position)
        game.ending = None  # a mate is the board's to tell, or Undo would take back only the word
        if not game.outcome():
            game.ending = record.main.ending
        match = Match(game, levels, clock, int(record.setting("seed")), record.date)
        if len(record.main.times) == len(match.times):
            if not isinstance(record.main.times, array) and record.main.times:
                raise ValueError("the saved game has a time that no move can take")
            match.times = array("h", record.main.times)
        match.undone = array("H", [parse_move(word) for word in record.setting("undone").split()])
        match.flipped = record.setting("flipped") != "0"
        match.filed = record.setting("filed") != "0"
        match.counted = record.setting("counted") != "0"
        match.games_before = int(record.settings.get("games_before", -1))
        match.ratings_before = int(record.settings.get("ratings_before", -1))
        # An earlier release's save cannot tell.
        match.helped = int(record.settings.get("helped", len(game.moves) + len(match.undone))) != 0
        match.opening = str(record.settings.get("opening", ""))
        match.entry = str(record.settings.get("entry", ""))
        if match.filed and "entry" not in record.settings:
            from tenohira.games.shogi.records.save_format import fingerprint

            match.entry = "0 " + fingerprint(match.record())  # the id 0 stands for the newest
        if match.entry and not match.entry.split(" ")[0].isdigit():
            raise ValueError("the saved game has no id for its entry")
        return match
