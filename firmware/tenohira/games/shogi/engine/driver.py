"""The computer player: a game and limits in, one move out, a short slice at a time."""

from array import array

from micropython import const

from ..codes import BOARD_SIZE, GOTE, PROMOTES, SENTE
from . import backend
from .levels import CLASSIC, TOP_LEVEL, habits_of, settings_of
from .weights_file import read_weights

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import ModuleType

    from ..game import Game

PICO_BUFFER_SIZES = (41300, 17000, 20000)  # weights, search state, hash table

_MAX_NODES = const(1 << 29)
_SMALLEST_TABLE = const(256)
_MAX_PLIES = const(30)
_QUIESCENCE_PLIES = const(8)
_CAREFUL_PLIES = const(20)  # even a beginner gets this far without a hasty move
_SLICE_EFFORT = const(6000)  # about 15 ms of machine code on a Pico
_FIRST_RESIGNING_LEVEL = const(5)  # below it, the player gets to deliver the mate
_HOPELESS = const(-2000)
_SLICES_OF_GRACE = const(4)  # after stop(), to finish the first ply


class Engine:
    """Searches its own copy of a position, so the game stays free for the screen to use."""

    threads = 1  # at the top level

    def __init__(
        self, buffers: "Sequence[bytearray] | None" = None, kernel: "ModuleType" = backend
    ) -> None:
        self._kernel = kernel
        self._weights, self._state, self._table = buffers or map(bytearray, PICO_BUFFER_SIZES)
        self._solver = memoryview(self._state)[
            kernel.POSITION_OFFSET - kernel.MATE_POSITION_OFFSET :
        ]
        if len(self._solver) < kernel.MATE_STATE_SIZE or len(self._table) < _SMALLEST_TABLE:
            raise ValueError("the engine's buffers are too small")
        read_weights(self._weights, kernel.WEIGHTS_VERSION)
        self._effort = _SLICE_EFFORT // kernel.SLOWDOWN
        self._thinking = False
        self._grace = 0
        self._level = TOP_LEVEL
        self._was_hopeless = False
        self.node_budget = 0
        self.nodes = 0
        self.declares = False
        self.plan = b""  # for the next search alone to favour: see plans.py
        self.new_game()

    def new_game(self) -> None:
        """Forget the hash table and the history, as after any other use of the buffers."""
        kernel = self._kernel
        self._thinking = False
        kernel.forget(self._state, self._table, len(self._table) // kernel.BUCKET_SIZE)

    def start(
        self, game: "Game", level: int = TOP_LEVEL, nodes: int = 0, depth: int = 0, seed: int = 0
    ) -> None:
        """Begin to think. `nodes` and `depth`, unless 0, replace the level's own limits."""
        kernel, state, position = self._kernel, self._state, game.position
        level_nodes, plies, haste, noise = settings_of(level)
        self._prepare(level)
        seed = (seed ^ position.key()) & 0x1FFFFFFF
        quiescence = 0 if level == CLASSIC else _QUIESCENCE_PLIES
        if seed % 100 < haste and len(game.moves) >= _CAREFUL_PLIES:
            plies, quiescence = 1, 0
        self._was_hopeless = self.score < _HOPELESS
        self._level = level
        self.node_budget = min(nodes if nodes > 0 else level_nodes, _MAX_NODES)
        self.nodes = 0
        self.declares = game.can_declare()

        view = memoryview(state)[kernel.POSITION_OFFSET :]
        view[kernel.TABLES_OFFSET : kernel.MOVES_OFFSET] = position.tables
        view[kernel.BOARD_OFFSET : kernel.BOARD_OFFSET + BOARD_SIZE] = position.board
        view[kernel.HANDS_OFFSET : kernel.HANDS_OFFSET + 16] = position.hands
        view[kernel.SIDE_OFFSET] = position.side
        plies = min(depth if depth > 0 else plies, _MAX_PLIES)
        kernel.set_limits(state, self.node_budget, plies, quiescence)
        kernel.set_habits(state, *habits_of(level, game, seed, self.plan))
        self.plan = b""
        kernel.set_style(state, int(level == CLASSIC), noise, seed)
        kernel.set_declarable(state, game.points_to_declare(SENTE), game.points_to_declare(GOTE))
        keys = game.keys or array("I", (0,))
        if (
            kernel.begin_search(state, self._table, keys, len(game.moves), game.start_key) == 1
            and not depth
        ):
            kernel.set_limits(state, self.node_budget, min(plies, 3), quiescence)  # for a score
        self._thinking = True
        self._grace = -1

    def limit_root(self, game: "Game", moves: "Sequence[int]", only: bool = True) -> None:
        """Straight after `start`: search only these legal moves, up to 300, or all but them.

        The mate solver then takes no part. `best_move` is NO_MOVE if no move is left.
        """
        for move in moves:
            # The search would otherwise not think of a pawn, bishop or rook that declines.
            declines = only and not move & PROMOTES and game.position.is_legal(move | PROMOTES)
            self._kernel.list_root_move(self._state, move, int(only), int(declines))

    def _prepare(self, level: int) -> None:
        """Before a search. Only a second thread needs anything."""

    def step(self, slices: int = 1) -> bool:
        """Think for one slice, or up to ten, allocating nothing. False once the move is chosen."""
        if self._thinking:
            self.nodes += self._slice(slices * self._effort)
            if self._grace > 0:
                self._grace = 0 if self.depth else self._grace - 1
            self._thinking = self._grace != 0 and self._kernel.is_searching(self._state) != 0
        return self._thinking

    def _slice(self, effort: int) -> int:
        kernel, state = self._kernel, self._state
        if kernel.is_solving(state):
            return kernel.finishing_slice(state, self._solver, self._table, effort)
        return kernel.search_slice(state, self._table, self._weights, effort)

    def hurry(self) -> None:
        """Time is nearly up: if it is well ahead, the rest goes to the mate solver."""
        self._kernel.hand_over_early(self._state)

    def stop(self) -> None:
        """Move now: the next step ends the search, if it has seen every move once."""
        if self._grace < 0:
            self._grace = _SLICES_OF_GRACE

    @property
    def best_move(self) -> int:
        """The best so far. NO_MOVE only where there is no legal move."""
        return self._kernel.line_move(self._state, 0)

    @property
    def score(self) -> int:
        """For the side to move, in hundredths of a pawn."""
        return self._kernel.best_score(self._state)

    @property
    def mate_in(self) -> int:
        """Plies to a forced end, negative when it is the engine that loses. Else 0."""
        score = self.score
        if abs(score) <= self._kernel.DECIDED:
            return 0
        return self._kernel.MATE - score if score > 0 else -self._kernel.MATE - score

    @property
    def depth(self) -> int:
        """The plies of the last finished iteration."""
        return self._kernel.finished_depth(self._state)

    @property
    def resigns(self) -> bool:
        """It sees itself mated, and the search before this one was already hopeless."""
        gives_up = self._level >= _FIRST_RESIGNING_LEVEL and self._was_hopeless
        return not self.declares and (not self.best_move or (gives_up and self.mate_in < 0))

    def variation(self) -> "list[int]":
        """The start of the line that it expects."""
        line: list[int] = []
        while move := self._kernel.line_move(self._state, len(line)):
            line.append(move)
        return line
