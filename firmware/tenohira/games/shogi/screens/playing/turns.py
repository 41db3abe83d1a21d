"""The passing of turns on the play screen: moves, take-backs, the clock, the search, saving."""

import gc
import time

from micropython import const

from tenohira.games.shogi.engine.levels import TOP_LEVEL
from tenohira.games.shogi.playing.match import PERSON
from tenohira.games.shogi.playing.opponent import Opponent
from tenohira.games.shogi.screens.table import LONGER
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.playing.play import Play
    from tenohira.games.shogi.screens.table import Table
    from tenohira.games.shogi.studying.names import Progress

_OPENING_PLIES = const(60)  # no line of the book and no plan is longer
_NAMING_PLIES = const(101)  # see studying/names.py
_SHORTEST_TURN_MS = const(300)  # a reply that comes at once is easily missed
_CLOCK_SAVE_MS = const(30_000)  # the most that a power cut can give back to a player
_CLOCK_TICK_MS = const(100)


class Turns:
    def __init__(self, table: "Table", screen: "Play") -> None:
        self._table = table
        self._screen = screen
        self.opponent = table.opponent = Opponent(table.lend_player())
        self.searching = False  # for the computer's move, or on a person's turn for a hint
        self._then = time.ticks_ms()
        self._seconds = -1
        self._just_ended = False
        self._named: Progress | None = None

    def busy(self) -> bool:
        match = self._table.match
        playing = not (self._table.paused or match.game.outcome())
        waiting = playing and (self.searching or match.level_to_move() != PERSON)
        return waiting or self._table.unsaved or self._must_file()

    def _must_file(self) -> bool:
        return self._just_ended and self._table.shell.top is self._screen

    def changed(self) -> None:
        """Call after any change to the game. It is shown first, and saved at the next tick."""
        self.searching, self._table.unsaved = False, True
        match = self._table.match
        self._just_ended = match.game.outcome() is not None
        match.filed = match.filed and not self._just_ended  # the library has an earlier ending
        self._then = time.ticks_ms()
        self._screen.show()

    def drop_search(self) -> None:
        self.searching = False
        self.opponent.forget()

    def play(self, move: int) -> None:
        match = self._table.match
        self._run_clock()
        if not match.game.outcome():
            gc.collect()  # or what lasts of this move would lie scattered among a search's garbage
            match.play(move)
            self._table.paused = False
            self._table.shell.click()
            self.changed()

    def undo(self) -> None:
        table = self._table
        if table.match.undo():
            self.drop_search()
            # Two computers would play on at once.
            table.paused = table.paused or PERSON not in table.match.levels
            self.changed()
        else:
            table.shell.toast(tr("No move to take back", "戻せる手がありません"))

    def redo(self) -> None:
        self.drop_search()
        self._table.match.redo()
        self.changed()

    def hint(self) -> None:
        self._table.note_help()
        if not self.searching and not self._hint_from_book():
            self.opponent.advise(self._table.match)
            self.searching = True

    def _hint_from_book(self) -> bool:
        with self._table.shell.transient():
            from tenohira.games.shogi.playing.opening import usual_move

            move = usual_move(self._table.match)
        if move:
            self._screen.board.hint(move)
            self._screen.board.remark(tr("A move from the book", "定跡の手です"))
        return move != 0

    def hurry(self) -> None:
        if not self.searching:
            self.begin_search()
        self.opponent.engine.stop()

    def pause(self) -> None:
        """Or go on, after a pause."""
        table = self._table
        table.paused = not (table.paused or table.match.game.outcome())
        table.unsaved = True
        self.resume()
        self._screen.show()

    def resume(self) -> None:
        """Time spent asleep or on another screen is not charged to anyone."""
        self._then = time.ticks_ms()

    def tick(self) -> "int | None":
        match, opponent = self._table.match, self.opponent
        if self._table.unsaved:
            self._table.save_match()
            self._show_names()
            return 0
        if self._must_file():
            self._table.relay.finish()
            return 0
        if self._table.paused or match.game.outcome():
            return None
        elapsed = self._run_clock()
        if self._table.unsaved:
            return 0
        if self.searching:
            return self._search(elapsed)
        if match.level_to_move() != PERSON:
            self.begin_search()
            return 0
        if opponent.pondering and opponent.step(elapsed, self._table.slices()):
            return 0
        return _CLOCK_TICK_MS if match.clock.limited else None

    def _show_names(self) -> None:
        table, game = self._table, self._table.match.game
        if len(game.moves) <= _NAMING_PLIES and not (table.paused or game.outcome()):
            with table.shell.transient():
                from tenohira.games.shogi.screens.naming import show_new_names

                self._named = show_new_names(self._screen.status, game, self._named)

    def _run_clock(self) -> int:
        """Charges the side to move for the time since the last call, and returns that time."""
        now, match = time.ticks_ms(), self._table.match
        elapsed = 0 if self._table.paused else time.ticks_diff(now, self._then)
        clock, mover = match.clock, match.game.position.side
        self._then = now
        clock.turn_ms += elapsed
        if not clock.limited:
            return elapsed
        seconds = (clock.shown_ms(mover, mover) + 999) // 1000
        if clock.has_fallen(mover):
            match.game.lose_on_time(mover)
            self.changed()
        elif seconds != self._seconds:
            self._seconds = seconds
            self._screen.show_clocks()
            self._table.shell.keep_awake()
            if seconds <= 10 and clock.is_low(mover) and self._waits_for_person():
                self._table.shell.click()
        if clock.turn_ms % _CLOCK_SAVE_MS < elapsed < clock.turn_ms:
            self._table.unsaved = True
        return elapsed

    def _longer(self) -> int:
        return LONGER[self._table.preferences.get("longer", 0) % len(LONGER)]

    def begin_search(self) -> None:
        table, book_move = self._table, 0
        match = table.match
        if len(match.game.moves) < _OPENING_PLIES:
            with table.shell.transient():
                from tenohira.games.shogi.playing.opening import prepare

                book_move = prepare(match, self.opponent)
        self.opponent.think(match, self._longer(), book_move)
        self.searching = True

    def _search(self, elapsed: int) -> int:
        table = self._table
        match, opponent = table.match, self.opponent
        game, level = match.game, match.level_to_move()
        if opponent.step(elapsed, table.slices()):
            self._screen.status.progress(opponent.progress(), 100)
            return 0
        if level == PERSON:
            self.searching = False
            self._screen.status.progress(0, 0)
            self._screen.board.hint(opponent.move())
        elif match.clock.turn_ms < _SHORTEST_TURN_MS and not match.clock.is_low(
            game.position.side
        ):
            return _SHORTEST_TURN_MS - match.clock.turn_ms
        elif game.can_declare():
            game.declare()
            self.changed()
        elif opponent.resigns():
            game.resign(game.position.side)
            self.changed()
        else:
            table.shell.keep_awake()
            self.play(opponent.move())
            if level == TOP_LEVEL and table.preferences.get("ponder") and self._waits_for_person():
                opponent.ponder(match, self._longer())
        return 0

    def _waits_for_person(self) -> bool:
        match = self._table.match
        return match.level_to_move() == PERSON and not match.game.outcome()
