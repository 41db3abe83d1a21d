"""Judges a game with cshogi, which shares no code with the engine.

Only cshogi's list of legal moves and its test for a declaration are trusted. Its own test for
repetition fires on the second occurrence, so repetition is counted here.
"""

from collections import defaultdict
from dataclasses import dataclass
from types import ModuleType

from tenohira.games.shogi.sfen import START_SFEN
from tenohira_tools.advice import require

MAX_PLIES = 320


def import_cshogi() -> ModuleType:
    """cshogi is under the GPL, so it is no dependency of the package."""
    require("cshogi", "this command")
    import cshogi

    module: ModuleType = cshogi
    return module


@dataclass(frozen=True)
class Result:
    """The winning side, or None for a draw, and the reason in the words of `inspect`."""

    winner: int | None
    reason: str


class Referee:
    """One game. `result` is None until it is over."""

    def __init__(self, start: str = START_SFEN, max_plies: int = MAX_PLIES) -> None:
        self._cshogi = import_cshogi()
        self.board = self._cshogi.Board(start)
        self.start = start
        self.moves: list[str] = []
        self.result: Result | None = None
        self._max_plies = max_plies
        self._in_check_at: list[bool] = []
        self._plies_of: dict[int, list[int]] = defaultdict(list)
        self._legal: dict[str, int] = {}
        self._judge_position()

    @property
    def side(self) -> int:
        return int(self.board.turn)

    def legal_moves(self) -> list[str]:
        return list(self._legal)

    def position_line(self) -> str:
        start = "startpos" if self.start == START_SFEN else f"sfen {self.start}"
        return " ".join(["position", start, *(["moves", *self.moves] if self.moves else [])])

    def play(self, answer: str) -> None:
        """Takes a USI move, "resign" or "win". Anything else loses as a foul."""
        if answer in self._legal:
            self.board.push(self._legal[answer])
            self.moves.append(answer)
            self._judge_position()
        elif answer == "win" and self.board.is_nyugyoku():
            self.result = Result(self.side, "declaration")
        else:
            self.forfeit("resignation" if answer == "resign" else "foul")

    def forfeit(self, reason: str) -> None:
        """The side to move loses."""
        self.result = Result(1 - self.side, reason)

    def _judge_position(self) -> None:
        ply = len(self.moves)
        self._legal = {self._cshogi.move_to_usi(move): move for move in self.board.legal_moves}
        self._in_check_at.append(self.board.is_check())
        occurrences = self._plies_of[self.board.zobrist_hash()]
        occurrences.append(ply)
        if not self._legal:
            self.forfeit("checkmate" if self._in_check_at[ply] else "no-legal-move")
        elif len(occurrences) == 4:
            self.result = self._repetition(occurrences[0])
        elif ply >= self._max_plies:
            self.result = Result(None, "move-limit")

    def _repetition(self, first_ply: int) -> Result:
        mover_always_checked = all(self._in_check_at[first_ply + 2 :: 2])
        other_always_checked = all(self._in_check_at[first_ply + 1 :: 2])
        if mover_always_checked == other_always_checked:
            return Result(None, "repetition")
        return Result(self.side if mover_always_checked else 1 - self.side, "perpetual-check")
