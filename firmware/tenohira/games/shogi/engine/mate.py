"""The mate solver: finds a mate by checks, with its whole line, in slices and in lent memory."""

from micropython import const

from ..codes import NO_MOVE
from . import backend

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence
    from types import ModuleType

    from ..position import Position

    # Yields a limit in plies, and is sent the kernel's plies and best move for it.
    Questions = Generator[int, tuple[int, int], None]

UNKNOWN = const(0)
MATE = const(1)
NO_MATE = const(2)

LONGEST_MATE = const(63)
_NEVER = const(255)
_FIRST_LIMIT = const(3)  # so that no long chase hides a short mate
_SLICE_EFFORT = const(5000)
_POLISH_NODES = const(300000)  # after a mate is found, for making it the shortest


class MateSolver:
    """Call start(), then step() while it returns True, then read `result` and line().

    `result` is MATE, NO_MATE (no series of checks mates, however long) or UNKNOWN. `shortest`
    says that no mate is quicker and that the line shows the longest defence. Of the engine's
    three buffers it overwrites the last two.
    """

    def __init__(
        self, buffers: "Sequence[bytearray] | None" = None, kernel: "ModuleType" = backend
    ) -> None:
        self._kernel = kernel
        self._effort = _SLICE_EFFORT // kernel.SLOWDOWN
        if buffers:
            self._state, self._table = buffers[1:]
        else:
            from .driver import PICO_BUFFER_SIZES  # a board's problems do without the engine

            self._state, self._table = map(bytearray, PICO_BUFFER_SIZES[1:])
        self._entries = min(len(self._table) // kernel.MATE_ENTRY_SIZE, kernel.MATE_ENTRIES)
        if len(self._state) < kernel.MATE_STATE_SIZE or self._entries < 16:
            raise ValueError("the buffers are too small for the mate solver")
        self._questions: Questions | None = None
        self._forget()

    def start(
        self,
        position: "Position",
        nodes: int,
        max_plies: int = LONGEST_MATE,
        shortest: bool = True,
        defending: bool = False,
    ) -> None:
        """Look for a mate by the side to move or, if it is `defending` a check, against it.

        The position must stay as it is until the end. Earlier positions of the game are not
        known here. Without `shortest` the search ends at the first mate that it finds.
        """
        self._forget()
        self.node_budget = nodes
        self._position = position
        self._attacker = position.side ^ defending
        if not position.king(self._attacker ^ 1) or (defending and not position.in_check()):
            self.result = NO_MATE
            return
        self._kernel.clear_mate_table(self._state, self._table, self._entries)
        self._return_to_root()
        max_plies = min(max(max_plies, 0), LONGEST_MATE - defending)
        self._questions = self._solve(max_plies, shortest, defending)
        self._ask(None)

    def step(self) -> bool:
        """One slice of at most 20 ms on a Pico. Returns whether there is more to do."""
        if self._questions:
            kernel = self._kernel
            self.nodes += kernel.mate_slice(
                self._state, self._table, self._effort, self.node_budget
            )
            answer = kernel.mate_answer(self._state)
            if answer:
                self._ask((answer >> 1 & 255, answer >> 9))
            elif self.nodes >= self.node_budget:
                self.stop()
        return self._questions is not None

    def stop(self) -> None:
        """Keep what has been found."""
        self._questions = None

    def line(self) -> "list[int]":
        """The moves of both sides up to the mate."""
        return self._line

    def _forget(self) -> None:
        self.stop()
        self.result = UNKNOWN
        self.shortest = False
        self.escape = NO_MOVE  # when defending: a move that avoids mate within `max_plies`
        self.nodes = self.node_budget = 0
        self._line: list[int] = []

    def _ask(self, answer: "tuple[int, int] | None") -> None:
        try:
            limit = self._questions.send(answer)  # type: ignore[union-attr, arg-type]
        except StopIteration:
            self.stop()
        else:
            self._kernel.ask_mate(self._state, self._table, limit)

    def _return_to_root(self) -> None:
        start, size = self._kernel.MATE_POSITION_OFFSET, self._kernel.MOVES_OFFSET
        self._state[start : start + size] = memoryview(self._position.state)[:size]
        self._kernel.root_mate_search(self._state, self._attacker)

    def _solve(self, max_plies: int, shortest: bool, defending: bool) -> "Questions":
        too_few = -1 - defending  # no mate is this short
        for limit in (min(_FIRST_LIMIT - defending, max_plies), max_plies):
            length, move = yield limit
            if length <= limit:
                break
            if length == _NEVER or limit == max_plies:
                self.result = NO_MATE if length == _NEVER else UNKNOWN
                self.escape = move if defending else NO_MOVE
                return
            too_few = limit
        yield from self._follow(length, False)
        if not shortest:
            return
        self.node_budget = min(self.node_budget, 2 * self.nodes + _POLISH_NODES)
        while length - too_few > 2:
            limit = too_few + (length - too_few) // 4 * 2  # halfway, and for the right side
            plies, _ = yield limit
            if plies > limit:
                too_few = limit
            else:
                length = plies
                yield from self._follow(length, False)
        yield from self._follow(length, True)

    def _follow(self, plies: int, exact: bool) -> "Questions":
        """Walk down a mate. If its length is exact, the best defence escapes a shorter limit."""
        line: list[int] = []
        while plies:
            if exact and plies > 2 and not plies & 1:
                _, move = yield plies - 2
            else:
                proved, move = yield plies
                if proved > plies:  # the stack of moves ran out this time
                    self._return_to_root()
                    return
                plies = proved
            if plies:
                line.append(move)
                self._kernel.move_mate_root(self._state, move)
                self.nodes += 1
                plies -= 1
        self.result, self.shortest, self._line = MATE, exact, line
        self._return_to_root()
