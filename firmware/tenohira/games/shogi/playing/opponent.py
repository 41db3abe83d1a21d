"""The computer as a player: how long it thinks, and thinking on the other player's time."""

from micropython import const

from tenohira.games.shogi.engine.levels import TOP_LEVEL, pico_ms, settings_of
from tenohira.games.shogi.engine.timing import hurry_from_ms, move_time_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.engine.driver import Engine
    from tenohira.games.shogi.playing.match import Match

_SLOW_BOARD_ALLOWANCE = const(3)  # times a level's time on a Pico
_LEAST_LIMIT_MS = const(500)  # so that drawing never cuts a low level short on a Pico
_MARGIN_MS = const(500)  # on the clock, for the last slices and for drawing
_HINT_LEVEL = const(9)
_GUESSING_LEVEL = const(7)
_PONDER_BUDGETS = const(4)  # it then rests, to spare the battery


class Opponent:
    """After think() or advise(), call step() until it is false; then read move() and resigns()."""

    def __init__(self, engine: "Engine") -> None:
        self.engine = engine
        self.pondering = False
        self.expected = 0  # the reply that the search under way assumes
        self._guessing: tuple[Match, int] | None = None  # while a short search finds that reply
        self._book_move = self._budget = self._spent_ms = self._limit_ms = self._hurry_ms = 0

    def think(self, match: "Match", longer: int, book_move: int = 0) -> None:
        """`longer` multiplies the top level's budget. A move from the book needs no search."""
        game, clock, level = match.game, match.clock, match.level_to_move()
        times = longer if level == TOP_LEVEL else 1
        if not book_move and (not self.expected or self.expected != game.last_move()):
            self._start(match, level, times)
        self._limit(level, times)
        self._book_move = book_move
        if clock.limited:
            left = clock.main_ms(game.position.side, game.position.side)
            # A Fischer increment comes after the move, so the last one is already in `left`.
            increment = min(clock.increment * 1000, max(left, 0))
            byoyomi = clock.byoyomi * 1000 + min(left, 0)
            allowed = move_time_ms(
                left - increment, byoyomi, increment, len(game.moves), _MARGIN_MS
            )
            self._allow(min(self._limit_ms, allowed))

    def advise(self, match: "Match") -> None:
        self._start(match, _HINT_LEVEL, 1)
        self._limit(_HINT_LEVEL, 1)

    def ponder(self, match: "Match", longer: int) -> None:
        """After the top level's own move, searches on from the reply that it expects.

        If that reply comes, think() carries on with this search, and so answers sooner and better.
        """
        line = [] if self._book_move else self.engine.variation()
        if len(line) > 1 and line[0] == match.game.last_move():
            self._assume(match, line[1], longer)
        else:
            self.forget()
            self._start(match, _GUESSING_LEVEL, 1)
            self._guessing, self.pondering = (match, longer), True

    def _assume(self, match: "Match", reply: int, longer: int) -> None:
        self.forget()
        game = match.game
        if game.position.is_legal(reply):
            game.push(reply)
            if not game.outcome():
                self._start(match, TOP_LEVEL, longer * _PONDER_BUDGETS)
                self.expected, self.pondering = reply, True
            game.pop()

    def forget(self) -> None:
        self.expected = self._book_move = 0
        self.pondering, self._guessing = False, None

    def _start(self, match: "Match", level: int, times: int) -> None:
        seed = match.seed + len(match.game.moves)
        self.engine.start(match.game, level, self._nodes(level, times), 0, seed)

    def _nodes(self, level: int, times: int) -> int:
        nodes = settings_of(level)[0] * times
        return nodes * self.engine.threads if level == TOP_LEVEL else nodes

    def _limit(self, level: int, times: int) -> None:
        self.forget()
        self._budget, self._spent_ms = self._nodes(level, times), 0
        self._allow(max(pico_ms(level) * times * _SLOW_BOARD_ALLOWANCE, _LEAST_LIMIT_MS))

    def _allow(self, ms: int) -> None:
        self._limit_ms, self._hurry_ms = ms, hurry_from_ms(ms)

    def step(self, elapsed_ms: int, slices: int = 1) -> bool:
        """So many slices of search. False when it is over."""
        engine = self.engine
        if self._book_move:
            return False
        if self.pondering:
            self.pondering = self._search(slices)
            if self._guessing and not self.pondering:
                self._assume(self._guessing[0], engine.best_move, self._guessing[1])
            return self.pondering
        self._spent_ms += elapsed_ms
        if self._spent_ms >= self._limit_ms or engine.nodes > self._budget:
            engine.stop()
        elif self._spent_ms >= self._hurry_ms:
            engine.hurry()
        return self._search(slices)

    def _search(self, slices: int) -> bool:
        """An engine written for the first release has a `step` that takes nothing."""
        return self.engine.step(slices) if slices > 1 else self.engine.step()

    def progress(self) -> int:
        """In percent, by nodes or by time, whichever will end the search first."""
        by_nodes = self.engine.nodes // (self._budget // 100 + 1)
        return max(by_nodes, self._spent_ms // (self._limit_ms // 100 + 1))

    def move(self) -> int:
        return self._book_move or self.engine.best_move

    def resigns(self) -> bool:
        return not self._book_move and self.engine.resigns
