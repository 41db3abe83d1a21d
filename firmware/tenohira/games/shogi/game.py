"""A game: a start position, the moves played from it, and the rules that end it."""

from array import array

from micropython import const

from .codes import GOTE, NO_MOVE, SENTE, rank_of
from .position import IN_CHECK, Position
from .sfen import START_SFEN, MoveError, format_move, parse_sfen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    Outcome = tuple[int | None, str]  # the winner, if any, and the reason

SIDE_NAMES = ("sente", "gote")
MAX_PLIES = const(2000)  # the longest line that a board is given to store

CHECKMATE = "checkmate"
NO_LEGAL_MOVE = "no-legal-move"
RESIGNATION = "resignation"
REPETITION = "repetition"
PERPETUAL_CHECK = "perpetual-check"
DECLARATION = "declaration"
IMPASSE = "impasse"
TIME = "time"
FOUL = "foul"
MOVE_LIMIT = "move-limit"
INTERRUPTED = "interrupted"

BELOW_TOP_RANKS = "/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL "  # of any handicap's SFEN
_ALL_POINTS = const(54)
_MOST_POPS = const(200)  # beyond this, replaying from the start is quicker


def is_handicap(sfen: str) -> bool:
    """Whether gote moves first against sente's whole army, as in any handicap, named or not."""
    return "/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w " in sfen


class IllegalMoveError(MoveError):
    """A move that the rules forbid."""

    def __init__(self, ply: int, move: int) -> None:
        try:
            text = format_move(move)
        except IndexError:  # the number is no move at all
            text = hex(move)
        super().__init__("move %d, %s, is illegal" % (ply, text))
        self.ply = ply


class Game:
    """`move_limit` is in plies, 0 for none. `position` is one to reuse in place of a new one."""

    def __init__(
        self,
        start: str = START_SFEN,
        moves: "Iterable[int]" = (),
        move_limit: int = 0,
        points_rule: int = 27,
        position: Position | None = None,
    ) -> None:
        if position is None:
            position = Position(start)
        else:
            position.load(*parse_sfen(start)[:3])
        self.position = position
        self.start = position.sfen()
        self.start_key = position.key()
        self.first_side = position.side
        self.move_limit = move_limit
        self.points_rule = points_rule
        self.moves = array("H")
        self.captures = array("B")
        self.keys = array("I")  # after each move, as Position.replay writes them
        self.ending: Outcome | None = None  # what ended the game off the board
        self._verdict: Outcome | None = None
        self._judged = False
        # A handicap's missing pieces count for its giver.
        self._credit = 0
        if is_handicap(self.start):
            self._credit = _ALL_POINTS - position.points(SENTE) - position.points(GOTE)
        self.extend(moves)

    def push(self, move: int) -> None:
        """Play a move, or raise IllegalMoveError. It is not asked whether the game is over."""
        self.extend((move,))

    def extend(self, moves: "Iterable[int]") -> None:
        """Play moves in one kernel call. Those before an illegal one stay played."""
        wanted = array("H", moves)
        count = len(wanted)
        if not count:
            return
        captures, keys = bytearray(count), array("I", bytes(4 * count))
        played = self.position.replay(wanted, count, captures, keys)
        self.moves.extend(wanted[:played])
        self.captures.extend(array("B", captures[:played]))
        self.keys.extend(keys[:played])
        if played:
            self.ending = None
            self._judged = False
        if played < count:
            raise IllegalMoveError(len(self.moves) + 1, wanted[played])

    def pop(self) -> int:
        """Take back the last move, and any ending with it."""
        move = self.moves[-1]
        self.rewind(len(self.moves) - 1)
        return move

    def rewind(self, plies: int) -> None:
        """Take back moves until `plies` are left, and any ending with them."""
        if len(self.moves) - plies > _MOST_POPS:
            self.position.load(*parse_sfen(self.start)[:3])
            self.position.replay(self.moves, plies, bytearray(plies), self.keys)
        else:
            for ply in range(len(self.moves) - 1, plies - 1, -1):
                self.position.pop(self.moves[ply], self.captures[ply])
        for history in (self.moves, self.captures, self.keys):
            history[plies:] = history[:0]  # MicroPython's arrays have neither pop nor del
        self.ending = None
        self._judged = False

    def last_move(self) -> int:
        return self.moves[-1] if self.moves else NO_MOVE

    def sfen(self) -> str:
        return self.position.sfen(len(self.moves) + 1)

    def outcome(self) -> "Outcome | None":
        """None while play goes on, else (winner or None, reason). The board has the last word."""
        if not self._judged:
            self._verdict = self._judge_board()
            self._judged = True
        if self._verdict or self.ending:
            return self._verdict or self.ending
        return (None, MOVE_LIMIT) if 0 < self.move_limit <= len(self.moves) else None

    def resign(self, side: int) -> None:
        self.ending = (1 - side, RESIGNATION)

    def lose_on_time(self, side: int) -> None:
        self.ending = (1 - side, TIME)

    def declare(self) -> None:
        """The side to move declares an entering king. A failed declaration loses."""
        self.ending = self.declaration()

    def agree_impasse(self) -> None:
        self.ending = self.impasse()

    def can_declare(self) -> bool:
        return self.declaration()[1] == DECLARATION

    def declaration(self) -> "Outcome":
        """What a declaration by the side to move would come to."""
        side = self.position.side
        if self.position.declaration_points() >= self.points_to_declare(side):
            return side, DECLARATION
        if self.points_rule == 24 and self.declaration_points() >= 24:
            return None, IMPASSE
        return 1 - side, FOUL

    def points_to_declare(self, side: int) -> int:
        """The count of Position.declaration_points() with which a side wins."""
        needed = 31 if self.points_rule == 24 else 28 if side == SENTE else 27
        return max(needed - self._credit, 1) if side == GOTE else needed

    def declaration_points(self) -> int:
        """The points that the side to move could declare, or 0 if it may not declare at all."""
        points = self.position.declaration_points()
        return points + self._credit if points and self.position.side == GOTE else points

    def impasse(self) -> "Outcome":
        """What counting all the pieces would come to."""
        sente, gote = self.points(SENTE), self.points(GOTE)
        if self.points_rule == 24 and (sente < 24) == (gote < 24):
            return None, IMPASSE
        return SENTE if sente > gote else GOTE, IMPASSE

    def points(self, side: int) -> int:
        """All of a side's pieces, wherever they are."""
        return self.position.points(side) + (self._credit if side == GOTE else 0)

    def kings_entered(self) -> bool:
        sente, gote = self.position.king(SENTE), self.position.king(GOTE)
        return bool(sente and gote) and rank_of(sente) <= 3 and rank_of(gote) >= 7

    def _judge_board(self) -> "Outcome | None":
        position = self.position
        if not position.has_legal_move():
            return 1 - position.side, CHECKMATE if position.in_check() else NO_LEGAL_MOVE
        alike = self._plies_with_equal_key()
        return self._judge_repetition(alike) if len(alike) >= 3 else None

    def _plies_with_equal_key(self) -> "list[int]":
        """Where this position may have stood before, the latest first."""
        keys, now = self.keys, len(self.keys)
        if now < 12:
            return []
        key = keys[-1]
        alike = [ply for ply in range(now - 4, 0, -2) if keys[ply - 1] == key]
        if now % 2 == 0 and (self.start_key ^ key) & ~IN_CHECK == 0:
            alike.append(0)
        return alike

    def _judge_repetition(self, alike: "list[int]") -> "Outcome | None":
        first = self._first_of_four(alike)
        if first < 0:
            return None
        # keys[first] belongs to the side that is to move now, and keys[first + 1] to the other.
        for turn in (1, 0):
            if all(self.keys[ply] & IN_CHECK for ply in range(first + turn, len(self.keys), 2)):
                return 1 - (self.position.side ^ turn), PERPETUAL_CHECK
        return None, REPETITION

    def _first_of_four(self, alike: "list[int]") -> int:
        """The ply at which this position stood three occurrences ago, or -1."""
        # Equal keys only suggest equal positions, so go back and look.
        position, moves, now = self.position, self.moves, len(self.moves)
        wanted = bytes(position.board), bytes(position.hands)
        found, ply = 0, now
        for candidate in alike:
            while ply > candidate:
                ply -= 1
                position.pop(moves[ply], self.captures[ply])
            found += (bytes(position.board), bytes(position.hands)) == wanted
            if found == 3:
                break
        for index in range(ply, now):
            position.push(moves[index])
        return ply if found == 3 else -1
