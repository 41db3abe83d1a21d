"""Asks the mate solver's kernel about a diagram, with none of a Position's checks and no line.

The composer throws away all but one in a hundred diagrams, and this does so three times as fast.
"""

from tenohira.games.shogi.codes import BOARD_SIZE, GOTE, SENTE
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.studying.problems import set_up
from tenohira_tools.problems.diagram import Diagram

_NODES = 500  # up to seven plies, and thrice as many for each two plies more
_MOST_NODES = 4500
_WHOLE_SEARCH = 1 << 24  # as a slice's effort


class Probe:
    def __init__(self) -> None:
        model = Position()
        self._kernel = kernel = model.kernel
        self._state = bytearray(kernel.MATE_STATE_SIZE)
        self._table = bytearray(_MOST_NODES // 2 * kernel.MATE_ENTRY_SIZE)
        self._position = memoryview(self._state)[kernel.MATE_POSITION_OFFSET :]
        self._position[: kernel.MOVES_OFFSET] = model.state[: kernel.MOVES_OFFSET]

    def may_take(self, diagram: Diagram, fewest: int, most: int) -> bool:
        """Whether a quick search finds a mate in `most` plies, and none in under `fewest`."""
        if not diagram.fits():
            return False
        kernel, position = self._kernel, self._position
        board, hands, _ = set_up(*diagram.packed())
        position[kernel.BOARD_OFFSET : kernel.BOARD_OFFSET + BOARD_SIZE] = board
        position[kernel.HANDS_OFFSET : kernel.HANDS_OFFSET + len(hands)] = hands
        position[kernel.SIDE_OFFSET] = SENTE
        kernel.rebuild(position, kernel.MOVE_LIMIT)
        if kernel.is_checked(position, GOTE):
            return False
        self._nodes = min(_NODES * 3 ** max((most - 7) // 2, 0), _MOST_NODES)
        kernel.clear_mate_table(self._state, self._table, self._nodes // 2)
        kernel.root_mate_search(self._state, SENTE)
        too_few = [limit for limit in sorted({min(3, fewest - 2), fewest - 2}) if limit > 0]
        return all(self._mates(limit) is False for limit in too_few) and bool(self._mates(most))

    def _mates(self, plies: int) -> bool | None:
        """None if the nodes ran out."""
        self._kernel.ask_mate(self._state, self._table, plies)
        self._kernel.mate_slice(self._state, self._table, _WHOLE_SEARCH, self._nodes)
        answer: int = self._kernel.mate_answer(self._state)
        return ((answer >> 1) & 255) <= plies if answer else None
