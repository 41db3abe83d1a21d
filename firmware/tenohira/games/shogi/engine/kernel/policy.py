"""Ranks quiet moves: learned odds from where a move goes, plus this search's history."""

from ...codes import FIRST_SQUARE, PROMOTES, ROW, is_drop, origin_of, target_of
from .board import PIECE_CODES, PIECE_ROLES, Position, role_of, wide_offset
from .outlook import cell_of, state_of
from .state import HISTORY_SIDE, INFINITE, Frame, Search
from .weights import MOVE_CLASSES, Weights

ODDS_SHIFT = 4  # so a rank of 256 is a factor of e in the odds
_HISTORY_WEIGHT = 7


def move_class(position: Position, move: int) -> int:
    return (
        PIECE_ROLES - 1 + origin_of(move)
        if is_drop(move)
        else role_of(position, position.board[origin_of(move)])
    )


def history_row(position: Position, target: int) -> int:
    return position.side * HISTORY_SIDE + (target - FIRST_SQUARE) * MOVE_CLASSES


def origin_odds(position: Position, frame: Frame, weights: Weights, origin: int) -> int:
    role = role_of(position, position.board[origin])
    state = state_of(position, weights, position.side, origin)
    cell = cell_of(position, weights, frame.outlooks[position.side], origin)
    return (
        weights.policy.origin_state[state * PIECE_ROLES + role]
        + weights.policy.origin_cell[cell * PIECE_ROLES + role]
    )


def quiet_rank(search: Search, frame: Frame, weights: Weights, move: int) -> int:
    position = search.position
    side = position.side
    policy = weights.policy
    target = target_of(move)
    kind = move_class(position, move)
    odds = 0
    if not is_drop(move):
        odds = origin_odds(position, frame, weights, origin_of(move))
        if move & PROMOTES:
            odds += policy.promotion[kind]
    ahead = position.board[target + (2 * side - 1) * ROW]
    odds += policy.facing[weights.facing[side * PIECE_CODES + ahead] * MOVE_CLASSES + kind]
    odds += policy.target_state[state_of(position, weights, side, target) * MOVE_CLASSES + kind]
    cell = cell_of(position, weights, frame.outlooks[side], target)
    odds += policy.by_own_king[cell * MOVE_CLASSES + kind]
    cell = cell_of(position, weights, frame.outlooks[side ^ 1], target)
    odds += policy.by_enemy_king[cell * MOVE_CLASSES + kind]
    distance = 8
    if frame.last_target:
        distance = position.tables.distance[wide_offset(position, target, frame.last_target)]
    odds += policy.after_last_move[distance * MOVE_CLASSES + kind]
    history = search.history[history_row(position, target) + kind]
    return (odds << ODDS_SHIFT) + history * _HISTORY_WEIGHT


def rank_quiet_moves(search: Search, frame: Frame, weights: Weights, first: int) -> int:
    """Rank the moves from `first` on. Returns the highest rank. Classic uses no weights."""
    position = search.position
    search.effort += position.move_count - first
    highest = -INFINITE
    for index in range(first, position.move_count):
        move = position.moves[index]
        if search.classic:
            entry = history_row(position, target_of(move)) + move_class(position, move)
            rank = search.history[entry]
        else:
            rank = quiet_rank(search, frame, weights, move)
        search.ranks[index] = rank
        highest = max(highest, rank)
    return highest


def rank_moves_onto(search: Search, frame: Frame, weights: Weights, index: int) -> int:
    """Rank the move at `index`, and the next ones if they share its target. Returns the end."""
    position = search.position
    target = target_of(position.moves[index])
    while index < position.move_count and target_of(position.moves[index]) == target:
        search.ranks[index] = quiet_rank(search, frame, weights, position.moves[index])
        index += 1
    return index
