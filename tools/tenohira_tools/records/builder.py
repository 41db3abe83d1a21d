"""Builds a Record from what a reader finds, trying every move and holding to the limits."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from tenohira.games.shogi.codes import KING, target_of
from tenohira.games.shogi.game import FOUL, INTERRUPTED, Game
from tenohira.games.shogi.records.record import UNKNOWN_TIME, Line, Record, RecordError
from tenohira.games.shogi.sfen import ShogiError
from tenohira_tools.records import headers, limits
from tenohira_tools.records.composed import ComposedPosition, game_from
from tenohira_tools.records.endings import Ending, from_comment
from tenohira_tools.records.text import quote
from tenohira_tools.records.tree import go_to
from tenohira_tools.records.written_move import (
    SAME_SQUARE,
    WrittenMove,
    find_move,
    looks_like_foul,
)

_SPEAKS_OF_FOUL = re.compile("反則|illegal|foul", re.IGNORECASE)


@dataclass
class _IllegalMove:
    """An illegal move is a foul that ended the game, or an error. What follows it tells which."""

    where: str
    text: str
    offender: int
    is_foul: bool
    king_square: int = 0  # where it leaves the offender's king

    def error(self) -> RecordError:
        return RecordError(f"{self.where}: {quote(self.text)} is not a legal move")


class Builder:
    """Call begin() before the first move. A reader keeps `where` up to date for the messages."""

    def __init__(self, warnings: list[str]) -> None:
        self.record = Record()
        self.line = self.record.main
        self.number = 0  # of the line being read
        self.where = "line 1"
        self.begun = False
        self.game = Game()
        self._warnings = warnings
        self._illegal: _IllegalMove | None = None
        self._remarked: Ending | None = None  # by a comment on the latest move
        self._comments: dict[int, list[str]] = defaultdict(list)
        self._depths = [0]
        self._move_count = 0
        self._game_count = 1

    def next_game(self) -> "Builder":
        """A builder for the game that follows in the same file, under the same limits."""
        if self._game_count >= limits.MAX_GAMES:
            raise self.error(f"a file may hold {limits.MAX_GAMES:,} games at most")
        builder = Builder(self._warnings)
        builder.where = self.where
        builder._move_count, builder._game_count = self._move_count, self._game_count + 1
        return builder

    def error(self, problem: str) -> RecordError:
        return RecordError(f"{self.where}: {problem}")

    def warn(self, problem: str) -> None:
        self._warnings.append(f"{self.where}: {problem}")

    def header(self, key: str, value: str) -> None:
        if len(self.record.tags) >= limits.MAX_HEADERS:
            raise self.error(f"a record may have {limits.MAX_HEADERS} headers at most")
        headers.store(self.record, key.strip(), value.strip())
        if headers.is_unclear_date(key.strip(), value):
            self.warn(f"{quote(value)} could begin with the day or the month: put the year first")

    def title(self, text: str) -> None:
        """Keep a line that is no part of the format, such as a title or a footer."""
        self.warn(f"{quote(text)} is not part of the format, and is kept as a comment")
        self.comment(text)

    def begin(self, sfen: str) -> None:
        try:
            self.game = game_from(sfen, spare=self.game.position)
        except ShogiError as error:
            raise self.error(str(error))
        if isinstance(self.game.position, ComposedPosition):
            self.warn("the defender has two pawns on one file, so no board will take this problem")
        self.record.start = self.game.start
        self.begun = True

    @property
    def side(self) -> int:
        """Whose turn the file takes it to be, which counts an illegal move too."""
        return self.game.position.side ^ bool(self._illegal)

    @property
    def is_over(self) -> bool:
        """Whether the line being read has its result, so that what follows may be a footer."""
        return bool(self.line.ending or self._remarked or (self.begun and self.game.outcome()))

    def play(self, written: WrittenMove) -> None:
        illegal = self._illegal
        if illegal and illegal.is_foul and written.target == illegal.king_square != SAME_SQUARE:
            return  # some servers play on until the king is taken
        self._make_room(written.text)
        position = self.game.position
        if written.target == SAME_SQUARE:
            if not self.game.moves:
                raise self.error(f"{quote(written.text)} says 同, but no move comes before it")
            written = replace(written, target=target_of(self.game.last_move()))
        if written.side not in (None, position.side):
            self._illegal = _IllegalMove(self.where, written.text, 1 - position.side, False)
            return
        try:
            move = find_move(position, written)
        except RecordError as error:
            raise self.error(f"{quote(written.text)} {error}")
        if move is None:
            is_foul = looks_like_foul(position, written)
            king = written.target if written.piece == KING else position.king(position.side)
            self._illegal = _IllegalMove(self.where, written.text, position.side, is_foul, king)
        else:
            self._append(move)

    def play_exactly(self, move: int, text: str) -> None:
        """Play a move of a format that knows no fouls."""
        self._make_room(text)
        if not self.game.position.is_legal(move):
            raise self.error(f"move {len(self.game.moves) + 1}, {quote(text)}, is illegal")
        self._append(move)

    def time(self, seconds: int) -> None:
        """The time spent on the move just played. That of a foul or an ending is not kept."""
        if not 0 <= seconds <= limits.MAX_SECONDS:
            raise self.error(f"a move's time must be from 0 to {limits.MAX_SECONDS:,} seconds")
        line = self.line
        if not line.moves or self._illegal or line.ending:
            return
        if len(line.times) == len(line.moves):
            self.warn("the move has a time already, which is kept")
        else:
            line.times.extend([UNKNOWN_TIME] * (len(line.moves) - len(line.times)))
            line.times[-1] = seconds

    def odd_time(self, text: str) -> None:
        self.warn(f"{quote(text)} is no time, or one too many, and is left out")

    def comment(self, text: str) -> None:
        if self.begun:
            self._remarked = from_comment(text, self.side) or self._remarked
        self._comments[self.line.ply + len(self.line.moves)].append(text)
        if self._illegal and _SPEAKS_OF_FOUL.search(text):
            self._illegal.is_foul = True

    def end(self, ending: Ending) -> None:
        self.line.ending = ending
        if self._illegal:
            winner, reason = ending
            if reason != FOUL and winner == self._illegal.offender:
                raise self._illegal.error()
            self._illegal.is_foul |= reason == FOUL

    def end_by_verdict(self, ending: Ending) -> None:
        """A server names the winner, and knows better than a move's sign who sent that move."""
        if (
            self._illegal
            and ending[0] is not None
            and self._illegal.offender != self.game.position.side
        ):
            self._illegal.offender = 1 - ending[0]
        self.end(ending)

    def branch(self, parent: int, plies: int) -> None:
        """Begin a variation that leaves the line numbered `parent` after `plies` moves."""
        self._close_line()
        lines = self.record.lines
        if parent and plies == lines[parent].ply:  # it replaces a variation: they are siblings
            parent = lines[parent].parent
        if self._depths[parent] >= limits.MAX_NESTING:
            raise self.error(f"variations may be nested {limits.MAX_NESTING} deep at most")
        if len(lines) > limits.MAX_VARIATIONS:
            raise self.error(f"a record may have {limits.MAX_VARIATIONS:,} variations at most")
        go_to(self.game, self.record, lines[parent], plies)
        self.number, self.line = len(lines), Line(parent, plies)
        lines.append(self.line)
        self._depths.append(self._depths[parent] + 1)

    def finish(self) -> Record:
        self._close_line()
        return self.record

    def _make_room(self, text: str) -> None:
        if self._illegal:
            raise self._illegal.error()
        if self.line.ending:
            raise self.error(f"{quote(text)} comes after the end of the game")
        if len(self.game.moves) >= limits.MAX_PLIES:
            raise self.error(f"a game may be {limits.MAX_PLIES:,} moves long at most")
        if self._move_count >= limits.MAX_MOVES:
            raise self.error(f"a file may hold {limits.MAX_MOVES:,} moves at most")

    def _append(self, move: int) -> None:
        self.game.push(move)
        self.line.moves.append(move)
        self._move_count += 1
        self._remarked = None

    def _close_line(self) -> None:
        remarked, self._remarked = self._remarked, None
        if remarked and self.line.ending in (None, (None, INTERRUPTED)):
            self.end(remarked)
        illegal, self._illegal = self._illegal, None
        if illegal:
            if not illegal.is_foul:
                raise illegal.error()
            self._warnings.append(f"{illegal.error()}: the game is read as lost by this foul")
            self.line.ending = (1 - illegal.offender, FOUL)
            self.comment("反則手：" + illegal.text)
        self.line.comments = {ply: "\n".join(rows) for ply, rows in self._comments.items()}
        self._comments.clear()
        if self.line is self.record.main:
            self.game.ending = self.line.ending
            self.line.ending = self.game.outcome()
