"""Stepping through a stored record, its variations, and lines that the reader tries out.

The record stays in its stream. Only the line being read is in memory, without its comments.
"""

from array import array

from micropython import const

from tenohira.games.shogi.game import MAX_PLIES, Game
from tenohira.games.shogi.playing.match import PERSON
from tenohira.games.shogi.records import save_reader
from tenohira.games.shogi.records.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import BinaryIO

    from tenohira.games.shogi.game import Outcome
    from tenohira.games.shogi.position import Position

TRIAL = const(-1)  # the number of the line that is being tried out
_STRIDE = const(64)  # moves replayed at once, since each takes 13 bytes of heap meanwhile


class Study:
    """`stream` stands at the start of a sound, packed record, `length` bytes long.

    `moves` is the whole of the line being read, from the start of the game, and `game` stands
    somewhere along it. `names` are the players', and `people` says who of them played here.
    """

    def __init__(
        self, stream: "BinaryIO", length: int, position: "Position | None" = None
    ) -> None:
        self.game = Game(self._index(stream, length), position=position)
        self.moves = array("H")
        self.line = 0
        self.ending: Outcome | None = None
        self._tried_from = 0  # the line that a trial left
        self._trial_ply = 0
        self.title = ""  # of a trial that was given whole
        self._enter(0)

    def reopen(self, stream: "BinaryIO", length: int) -> None:
        """Go on with an amended record, which still has the line being read under its number."""
        self._index(stream, length)
        if self.line != TRIAL:
            self._enter(self.line)

    def bounds(self, line: int = 0) -> "tuple[int, int]":
        """Where a line's rows begin and end in the stream. The main line's include the headers."""
        return self._offsets[line], self._offsets[line + 1]

    def _index(self, stream: "BinaryIO", length: int) -> str:
        """Returns the start position."""
        self.stream = stream
        self.analysed = False  # whether the record holds an analysis
        headers, entries = Record(), []
        # By line: where its text begins, which line it branches from, and after how many moves.
        self._offsets = array("I", [stream.tell()])
        self._parents = array("H", [0])
        self._plies = array("H", [0])
        end = stream.tell() + length
        for keyword, value, offset in save_reader.read_entries(stream, stream.tell(), end):
            if keyword == b"variation":
                parent, ply = save_reader.parse_variation(value)
                self._offsets.append(offset)
                self._parents.append(parent)
                self._plies.append(ply)
            elif keyword in (b"start", b"sente", b"gote", b"number"):
                entries.append((keyword, value))
            elif keyword == b"text" and value.startswith(b"analysis "):
                self.analysed = True
        save_reader.add_entries(headers, entries)
        self._offsets.append(end)
        self.names = [headers.sente, headers.gote]
        self.people = [
            headers.settings.get(key) == PERSON for key in ("sente_level", "gote_level")
        ]
        return headers.start

    @property
    def ply(self) -> int:
        return len(self.game.moves)

    @property
    def branch_ply(self) -> int:
        """The number of moves before this line's own first one."""
        return self._trial_ply if self.line == TRIAL else self._plies[self.line]

    @property
    def parent(self) -> int:
        return self._tried_from if self.line == TRIAL else self._parents[self.line]

    @property
    def line_count(self) -> int:
        return len(self._parents)

    def main_ply(self) -> int:
        """How many of the moves played are the main line's."""
        line, ply = self.parent, min(self.ply, self.branch_ply) if self.line else self.ply
        while line:
            line, ply = self._parents[line], min(ply, self._plies[line])
        return ply

    def go_to(self, ply: int) -> None:
        """Stand after so many moves. Going back past a line's start leaves that line."""
        self.seek(max(0, min(ply, len(self.moves))))
        while self.line and self.ply < self.branch_ply:
            self.leave()

    def seek(self, ply: int) -> None:
        """Move the game along `moves` for a look, and stay in this line."""
        if ply < self.ply:
            self.game.rewind(ply)
        for start in range(self.ply, ply, _STRIDE):
            self.game.extend(self.moves[start : min(start + _STRIDE, ply)])

    def choices(self) -> list[int]:
        """The lines that go on from here, their parent first. Empty unless it is a fork."""
        line, ply, parents = self.line, self.ply, self._parents
        if line == TRIAL:
            return []
        if line and ply == self.branch_ply:
            line = parents[line]
        lines = [child for child, at in enumerate(self._plies) if at == ply and child]
        lines = [child for child in lines if parents[child] == line]
        return [line] + lines if lines else []

    def forks(self) -> list[int]:
        """The plies of this line after which a variation branches off."""
        line, parents = self.line, self._parents
        return [self._plies[child] for child in range(1, len(parents)) if parents[child] == line]

    def follow(self, line: int) -> None:
        """Take one of choices(), and play its move."""
        self._enter(line)
        self.go_to(self.ply + 1)

    def play(self, move: int) -> None:
        """Follow the record if it has this legal move here. Otherwise try it out."""
        ply = self.ply
        if ply < len(self.moves) and self.moves[ply] == move:
            return self.go_to(ply + 1)
        for line in self.choices():
            if self.next_move(line) == move:
                return self.follow(line)
        if ply < MAX_PLIES:
            self.try_line((move,))
            self.game.push(move)

    def try_line(self, moves: "Iterable[int]", title: str = "") -> None:
        """Make legal moves from here the trial line, and stand before the first of them."""
        if self.line != TRIAL:
            self._tried_from, self._trial_ply = self.line, self.ply
        self.line, self.ending, self.title = TRIAL, None, title
        self.moves = (self.game.moves + array("H", moves))[:MAX_PLIES]

    def leave(self) -> None:
        """Go back to the line that this one branched from, no later than where it did."""
        self.game.rewind(min(self.ply, self.branch_ply))
        self._enter(self.parent)

    def outcome(self) -> "Outcome | None":
        """How the game stands here: the record's ending counts only at the end of its line."""
        return self.game.outcome() or (self.ending if self.ply == len(self.moves) else None)

    def has_comment(self, ply: int) -> bool:
        return self.line != TRIAL and ply < len(self._comments) and self._comments[ply] != 0

    def comment(self) -> "Iterator[str]":
        """The comment on the move just played, or on the start, in short pieces."""
        if self.has_comment(self.ply):
            start, end = self._comments[self.ply], self._offsets[self.line + 1]
            yield from save_reader.read_comment(self.stream, start, end)

    def next_move(self, number: int) -> int:
        """The move with which one of choices() goes on, or 0 if it ends here."""
        if number == self.line:
            moves, index = self.moves, self.ply
        else:
            moves, index = self._read(number)[0], self.ply - self._plies[number]
        return moves[index] if index < len(moves) else 0

    def _enter(self, number: int) -> None:
        """Make a line the one being read. The game stands on it, or before its start."""
        moves, self.ending, self._comments = self._read(number)
        self.line, self.moves = number, self.moves[: self._plies[number]] + moves

    def _read(self, number: int) -> "tuple[array[int], Outcome | None, array[int]]":
        """A line's moves, its ending, and by ply the offsets of its comments, 0 for none."""
        part, entries, comments = Record(), [], array("I")
        start, end = self._offsets[number], self._offsets[number + 1]
        for keyword, value, offset in save_reader.read_entries(self.stream, start, end):
            if keyword in (b"moves64", b"end"):
                entries.append((keyword, value))
            elif keyword == b"comment":
                ply = save_reader.split_comment(value)[0]
                if len(comments) <= ply <= MAX_PLIES:  # they come in order
                    comments.extend(array("I", bytes(4 * (ply - len(comments)))))
                    comments.append(offset)
        save_reader.add_entries(part, entries)
        return part.main.moves, part.main.ending, comments
