"""The engine with a second thread for its top level. kernel/pairing.py has the method."""

from micropython import const

from . import backend
from .driver import Engine
from .levels import TOP_LEVEL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import ModuleType

    from tenohira.levers import Core

    from ..game import Game

_FEWEST_BUCKETS = const(64)


class PairedEngine(Engine):
    """The threads share the node budget. With no `core` they take turns, which is repeatable."""

    threads = 2

    def __init__(
        self,
        buffers: "Sequence[bytearray] | None" = None,
        kernel: "ModuleType" = backend,
        core: "Core | None" = None,
    ) -> None:
        self._core = core
        super().__init__(buffers, kernel)
        self._buckets = (len(self._table) - kernel.PAIR_SIZE) // kernel.BUCKET_SIZE
        if self._buckets < _FEWEST_BUCKETS:
            raise ValueError("the engine's table is too small for two threads")
        self._pair = memoryview(self._table)[self._buckets * kernel.BUCKET_SIZE :]
        self._work = self._pair, self._state, self._table, self._weights

    def new_game(self) -> None:
        self._is_paired = False
        self._prepare(0)
        super().new_game()

    def _prepare(self, level: int) -> None:
        """Stop the helper, and give it room in the table or take that back."""
        if self._core:
            self._core.stop()
        kernel, pairs = self._kernel, level == TOP_LEVEL
        if pairs != self._is_paired:
            self._is_paired = pairs
            buckets = self._buckets if pairs else len(self._table) // kernel.BUCKET_SIZE
            kernel.share_table(self._state, buckets, int(pairs))
        if pairs:
            self._pair[kernel.WORKING_OFFSET] = self._pair[kernel.CORE_OFFSET] = 0

    def limit_root(self, game: "Game", moves: "Sequence[int]", only: bool = True) -> None:
        """The helper knows nothing of the list, so the lead searches alone."""
        if moves:
            self._prepare(0)
        super().limit_root(game, moves, only)

    def step(self, slices: int = 1) -> bool:
        thinking = Engine.step(self, slices)
        if self._core and not thinking:
            self._core.stop()
        return thinking

    def _slice(self, effort: int) -> int:
        kernel, core, state = self._kernel, self._core, self._state
        if kernel.is_solving(state):
            self._prepare(0)
        if not self._is_paired:
            return Engine._slice(self, effort)
        if core:
            core.run(kernel.help_lead, self._work)
        return kernel.pair_slice(self._pair, state, self._table, self._weights, effort)
