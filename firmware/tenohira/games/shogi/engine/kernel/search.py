"""Iterative deepening, run a slice at a time."""

from ...codes import LAST_SQUARE, NO_MOVE
from .board import MOVE_STACK
from .finishing import should_hand_over
from .hashing import MAX_BUCKETS, NEXT_GENERATION, HashTable
from .making import rebuild
from .moves import SPARE_MOVES
from .node import continue_node, enter_node, return_to_node
from .rules import KeyList, list_legal_moves
from .state import (
    CONTINUE,
    DECIDED,
    ENTER,
    FINISHED,
    HAND_OVER,
    HISTORY_SIDE,
    INFINITE,
    MATE,
    MAX_PLY,
    PAST_PLIES,
    PLY,
    Search,
)
from .weights import Weights

_FIRST_WINDOW = 90
_NARROW_FROM = 4  # earlier iterations swing too much for a narrow window
_STEP_EFFORT = 2  # ranking one move is 1
_ENTRY_EFFORT = 14  # more, for making a move and evaluating it


def clear_tables(search: Search, table: HashTable) -> None:
    search.overwritten = 0
    search.generation = 0
    for index in range(2 * search.buckets):
        stored = table.entries[index]
        stored.check = 0
        stored.move = NO_MOVE
        stored.depth = 0
        stored.flags = 0
    for index in range(2 * HISTORY_SIDE):
        search.history[index] = 0
    for square in range(LAST_SQUARE + 1):
        search.counters[square] = NO_MOVE


def forget(search: Search, table: HashTable, buckets: int) -> None:
    """Clear all that earlier searches learned."""
    search.buckets = min(buckets, MAX_BUCKETS)
    search.split_depth = 0
    search.score = 0
    search.depth_done = 0
    search.mate_promised = 0
    search.line[0] = NO_MOVE
    clear_tables(search, table)


def open_root(search: Search, alpha: int, beta: int) -> int:
    root = search.frames[0]
    root.depth = search.iteration * PLY
    root.alpha = max(alpha, -INFINITE)
    root.beta = min(beta, INFINITE)
    return ENTER


def begin_search(
    search: Search, table: HashTable, keys: KeyList, count: int, start_key: int
) -> int:
    """The board, hands, side and limits are set. `keys` follow each of the game's moves.

    Returns the number of legal moves.
    """
    position = search.position
    if search.overwritten:
        clear_tables(search, table)
    search.game_ply = count & 0x7FFF
    rebuild(position, MOVE_STACK - SPARE_MOVES)
    legal_moves = list_legal_moves(position, 0)
    position.every_move = search.classic
    known = min(count, PAST_PLIES)
    for back in range(1, known + 1):
        search.keys[PAST_PLIES - back] = (
            keys.items[count - back - 1] if back < count else start_key
        )
    if known < 2 or search.keys[PAST_PLIES - 2] != search.keys[PAST_PLIES]:
        search.mate_promised = 0  # the game has not gone on from the last search's root
    search.frames[0].since_pass = known
    search.frames[0].last_target = 0
    for ply in range(MAX_PLY):
        search.frames[ply].killer = NO_MOVE
    search.generation = (search.generation + NEXT_GENERATION) & 255
    search.line[0] = position.moves[0] if legal_moves else NO_MOVE
    search.line[1] = NO_MOVE
    search.score = 0 if legal_moves else -MATE
    search.nodes = 0
    search.bias = 0
    search.only_listed = 0
    search.ply = 0
    search.depth_done = 0
    search.iteration = 1
    search.step = open_root(search, -INFINITE, INFINITE) if legal_moves else FINISHED
    return legal_moves


def close_root(search: Search) -> int:
    """Search again with a wider window, go one ply deeper, or finish."""
    root = search.frames[0]
    score = search.result
    if not root.tried:
        return FINISHED  # every move is left out
    if score >= root.beta or not root.best_move:
        search.window = min(search.window * 2, INFINITE)
        if root.best_move:
            return open_root(search, score - _FIRST_WINDOW, score + search.window)
        return open_root(search, score - search.window, root.beta)
    search.depth_done = search.iteration
    mate_distance = MATE - max(score, -score)
    if search.iteration >= search.depth_limit or mate_distance + 2 <= search.iteration:
        return FINISHED
    search.iteration += 1
    search.window = _FIRST_WINDOW
    if search.iteration < _NARROW_FROM or not -DECIDED < score < DECIDED:
        return open_root(search, -INFINITE, INFINITE)
    return open_root(search, score - _FIRST_WINDOW, score + _FIRST_WINDOW)


def search_slice(search: Search, table: HashTable, weights: Weights, effort: int) -> int:
    """Search until `effort` is spent. Where slices end changes nothing. Returns their nodes."""
    nodes_before = search.nodes
    step = search.step
    search.effort = 0
    while step >= ENTER and search.effort < effort:
        search.effort += _STEP_EFFORT
        if step == ENTER:
            search.effort += _ENTRY_EFFORT
            step = enter_node(search, search.frames[search.ply], table, weights)
        elif step == CONTINUE:
            if search.nodes >= search.node_limit:
                step = FINISHED
            elif not search.nodes & 63 and should_hand_over(search):
                step = HAND_OVER
            else:
                step = continue_node(search, search.frames[search.ply], table, weights)
        elif search.ply:
            search.ply -= 1
            frame = search.frames[search.ply]
            step = return_to_node(search, frame, table)
            if 0 < search.split_depth <= frame.depth:
                break  # pairing.py takes each step of this node
        else:
            step = close_root(search)
    search.step = step
    return search.nodes - nodes_before
