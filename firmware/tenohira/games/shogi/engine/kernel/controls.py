"""How the driver sets up a search and reads its result."""

from ...codes import NO_MOVE
from .state import FINISHED, HAND_OVER, LINE_LENGTH, PLY, SOLVING, Search


def set_limits(search: Search, nodes: int, plies: int, quiescence_plies: int) -> None:
    search.node_limit = nodes
    search.depth_limit = plies
    search.horizon = -quiescence_plies * PLY


def set_style(search: Search, classic: int, noise: int, seed: int) -> None:
    search.classic = classic
    search.noise = noise
    search.seed = seed


def set_declarable(search: Search, sente_points: int, gote_points: int) -> None:
    search.declarable[0] = sente_points
    search.declarable[1] = gote_points


def list_root_move(search: Search, move: int, only: int, may_promote: int) -> None:
    """After begin_search. The list lies at the foot of the move stack, below the root's moves."""
    position = search.position
    position.moves[position.move_count] = move
    position.move_count += 1
    position.every_move |= may_promote
    search.only_listed = only
    search.line[0] = move if only else NO_MOVE


def is_searching(search: Search) -> bool:
    return search.step != FINISHED


def is_solving(search: Search) -> bool:
    """The next slice is finishing_slice's."""
    return HAND_OVER <= search.step <= SOLVING


def best_score(search: Search) -> int:
    return search.score


def finished_depth(search: Search) -> int:
    return search.depth_done


def line_move(search: Search, index: int) -> int:
    return search.line[index] if index < LINE_LENGTH else NO_MOVE
