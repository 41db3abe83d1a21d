"""When it is well ahead, the search leaves its last nodes to the mate solver.

The solver works on the search's own position, and in the memory round it.
"""

from ...codes import NO_MOVE
from .board import Position
from .making import pass_turn, unmake_move
from .mate_search import (
    MateSearch,
    ask_mate,
    clear_mate_table,
    mate_slice,
    root_mate_search,
)
from .mate_table import MateTable
from .state import DECIDED, FINISHED, HAND_OVER, MATE, SOLVING, Search

_WELL_AHEAD = 500
_SOLVER_SHARE_SHIFT = 3  # an eighth of the nodes
_FEWEST_NODES = 8000  # weaker levels should miss long mates
_MOST_PLIES = 31


def should_hand_over(search: Search) -> bool:
    return (
        search.nodes >= search.node_limit - (search.node_limit >> _SOLVER_SHARE_SHIFT)
        and _WELL_AHEAD <= search.score < DECIDED
        and search.node_limit >= _FEWEST_NODES
        and not search.classic
        and search.position.sides[search.position.side ^ search.ply & 1 ^ 1].king != 0
    )


def return_to_root(search: Search, position: Position) -> None:
    while search.ply:
        search.ply -= 1
        frame = search.frames[search.ply]
        if frame.move:
            unmake_move(position, frame.move, frame.captured)
        else:
            pass_turn(position)


def plies_allowed(search: Search) -> int:
    """Each mate must end sooner than the last one promised, or the checks could circle."""
    left = search.mate_promised - search.game_ply
    return left | 1 if 0 < left < _MOST_PLIES else _MOST_PLIES


def finishing_slice(search: Search, mate: MateSearch, table: MateTable, effort: int) -> int:
    """`mate` lies so that its position is the search's. Returns the nodes of the slice."""
    if search.step == HAND_OVER:
        search.step = SOLVING
        search.overwritten = 1
        return_to_root(search, search.position)
        clear_mate_table(mate, table, search.buckets)
        root_mate_search(mate, search.position.side)
        ask_mate(mate, table, plies_allowed(search))
    budget = search.node_limit - search.nodes
    nodes = mate_slice(mate, table, effort, budget)
    plies = mate.answer >> 1 & 255
    if mate.answer and plies <= mate.max_plies:
        search.line[0] = mate.answer >> 9
        search.line[1] = NO_MOVE
        search.score = MATE - plies
        search.mate_promised = search.game_ply + plies
    if mate.answer or mate.nodes >= budget:
        search.step = FINISHED
    return nodes
