"""The arguments of USI's `go` and `ponderhit`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from tenohira.games.shogi.codes import SENTE
from tenohira.games.shogi.engine.timing import move_time_ms
from tenohira.games.shogi.sfen import format_move

MAX_NODES = 1 << 29  # the most that the engine counts

_CLOCKS = ("btime", "wtime", "byoyomi", "binc", "winc")
_LIMITS = ("nodes", "depth", "movetime")
_KEYWORDS = (*_CLOCKS, *_LIMITS, "ponder", "infinite", "mate", "movestogo")
_MOST_COMPLAINTS = 3
_NUMBER = re.compile(r"[+-]?[0-9]{1,20}")


class UsiError(ValueError):
    """A line that the engine cannot act on."""


@dataclass
class Go:
    ponder: bool = False
    infinite: bool = False
    mate: bool = False
    numbers: dict[str, int] = field(default_factory=dict)
    searchmoves: list[str] = field(default_factory=list)
    moves: list[int] = field(default_factory=list)  # the legal ones among those

    def read(self, words: list[str]) -> list[str]:
        """Adds the arguments that make sense, and returns a complaint about each other one."""
        if words[:1] == ["mate"] and len(words) > 1 and _NUMBER.fullmatch(words[1]):
            words = ["mate", "movetime", *words[1:]]
        complaints = []
        remaining, is_listing = iter(words), False
        for word in remaining:
            is_listing = word == "searchmoves" or (is_listing and word not in _KEYWORDS)
            if is_listing:
                self.searchmoves += [word] * (word != "searchmoves")
            elif word in ("ponder", "infinite", "mate"):
                setattr(self, word, True)
            elif word in (*_CLOCKS, *_LIMITS):
                text = next(remaining, "")
                # A GUI may report a clock that has overrun as negative.
                if _NUMBER.fullmatch(text) and (word in _CLOCKS or int(text) >= 0):
                    self.numbers[word] = int(text)
                else:
                    complaints.append(f"{word} needs a whole number, not '{text}'")
            elif word == "movestogo":
                next(remaining, "")
            else:
                complaints.append(f"go does not take '{word}'")
        return complaints[:_MOST_COMPLAINTS]

    def choose_moves(self, legal: Iterable[int]) -> list[str]:
        """Sets `moves`, and returns a complaint about each other word of `searchmoves`."""
        named = {format_move(move): move for move in legal}
        self.moves = [named[word] for word in dict.fromkeys(self.searchmoves) if word in named]
        wrong = [word for word in self.searchmoves if word not in named]
        return [f"searchmoves: '{word}' is no legal move" for word in wrong[:_MOST_COMPLAINTS]]

    @property
    def nodes(self) -> int:
        """The node budget asked for, or 0."""
        return min(max(self.numbers["nodes"], 1), MAX_NODES) if "nodes" in self.numbers else 0

    @property
    def depth(self) -> int:
        return max(self.numbers["depth"], 1) if "depth" in self.numbers else 0

    def time_ms(self, side: int, ply: int) -> int | None:
        """How long the move may take, or None if no time was given."""
        if "movetime" in self.numbers:
            return self.numbers["movetime"]
        if not any(clock in self.numbers for clock in _CLOCKS):
            return None
        own = "b" if side == SENTE else "w"
        main, byoyomi, increment = (
            self.numbers.get(name, 0) for name in (own + "time", "byoyomi", own + "inc")
        )
        return move_time_ms(main, byoyomi, increment, ply)
