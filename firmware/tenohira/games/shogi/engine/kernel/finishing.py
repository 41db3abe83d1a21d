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
from .state import DECIDED, ENTER, FINISHED, HAND_OVER, MATE, SOLVING, Search

_WELL_AHEAD = 500
_SOLVER_SHARE_SHIFT = 3  # an eighth of the nodes
_FEWEST_NODES = 8000  # weaker levels should miss long mates
_MOST_PLIES = 31


def promised_plies(search: Search) -> int:
    """What is left of the mate that the solver found on an earlier move, or 0."""
    left = search.mate_promised - search.game_ply
    return left if 0 < left < _MOST_PLIES and left & 1 else 0


def has_work_for_solver(search: Search) -> bool:
    enemy = search.position.side ^ (search.ply & 1) ^ 1
    if (
        search.classic
        or search.frames[0].first  # the solver would try the moves that are left out
        or search.node_limit < _FEWEST_NODES
        or not search.position.sides[enemy].king
    ):
        return False
    promised = promised_plies(search)
    return search.score < MATE - promised if promised else _WELL_AHEAD <= search.score < DECIDED


def should_hand_over(search: Search) -> bool:
    share = search.node_limit >> _SOLVER_SHARE_SHIFT
    due = 2 * share if promised_plies(search) else search.node_limit - share
    return search.nodes >= due and has_work_for_solver(search)


def hand_over_early(search: Search) -> None:
    """For a search that a clock will end before its nodes do."""
    if search.step >= ENTER and search.depth_done and has_work_for_solver(search):
        search.step = HAND_OVER


def return_to_ply(search: Search, position: Position, ply: int) -> None:
    while search.ply > ply:
        search.ply -= 1
        frame = search.frames[search.ply]
        if frame.move:
            unmake_move(position, frame.move, frame.captured)
        else:
            pass_turn(position)


def return_to_root(search: Search, position: Position) -> None:
    return_to_ply(search, position, 0)


def finishing_slice(search: Search, mate: MateSearch, table: MateTable, effort: int) -> int:
    """`mate` lies so that its position is the search's. Returns the nodes of the slice."""
    if search.step == HAND_OVER:
        search.step = SOLVING
        search.overwritten = 1
        return_to_root(search, search.position)
        clear_mate_table(mate, table, search.buckets)
        root_mate_search(mate, search.position.side)
        # Each mate must end no later than the one before, or the checks could go in circles.
        promised = promised_plies(search)
        ask_mate(mate, table, promised if promised else _MOST_PLIES)
    budget = search.node_limit - search.nodes
    nodes = mate_slice(mate, table, effort, budget)
    plies = (mate.answer >> 1) & 255
    if mate.answer and plies <= mate.max_plies:
        search.line[0] = mate.answer >> 9
        search.line[1] = NO_MOVE
        search.score = MATE - plies
        search.mate_promised = search.game_ply + plies
    if mate.answer or mate.nodes >= budget:
        search.step = FINISHED
    return nodes
