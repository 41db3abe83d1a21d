"""Ranks quiet moves: learned odds from where a move goes, plus this search's history."""

from ...codes import FIRST_SQUARE, PROMOTES, ROW, is_drop, origin_of, target_of
from .board import PIECE_CODES, PIECE_ROLES, Position, role_of, wide_offset
from .outlook import cell_of, state_of
from .state import HISTORY_SIDE, INFINITE, Frame, Search
from .weights import MOVE_CLASSES, Weights

ODDS_SHIFT = 4  # so a rank of 256 is a factor of e in the odds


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


def rank_moves_onto(search: Search, frame: Frame, weights: Weights, index: int) -> int:
    """Rank the move at `index`, and the next ones if they share its target. Returns the end."""
    position = search.position
    side = position.side
    policy = weights.policy
    target = target_of(position.moves[index])
    ahead = position.board[target + (2 * side - 1) * ROW]
    facing = weights.facing[side * PIECE_CODES + ahead] * MOVE_CLASSES
    state = state_of(position, weights, side, target) * MOVE_CLASSES
    own_cell = cell_of(position, weights, frame.outlooks[side], target) * MOVE_CLASSES
    enemy_cell = cell_of(position, weights, frame.outlooks[side ^ 1], target) * MOVE_CLASSES
    last_target = frame.last_target
    distance = (
        position.tables.distance[wide_offset(position, target, last_target)] if last_target else 8
    )
    history = history_row(position, target)
    while True:
        move = position.moves[index]
        kind = move_class(position, move)
        odds = (
            policy.facing[facing + kind]
            + policy.target_state[state + kind]
            + policy.by_own_king[own_cell + kind]
            + policy.by_enemy_king[enemy_cell + kind]
            + policy.after_last_move[distance * MOVE_CLASSES + kind]
        )
        if kind < PIECE_ROLES:
            odds += origin_odds(position, frame, weights, origin_of(move))
            if move & PROMOTES:
                odds += policy.promotion[kind]
        search.ranks[index] = (odds << ODDS_SHIFT) + (search.history[history + kind] << 2)
        index += 1
        if index == position.move_count or target_of(position.moves[index]) != target:
            return index


def rank_quiet_moves(search: Search, frame: Frame, weights: Weights, first: int) -> int:
    """Rank the moves from `first` on. Returns the highest rank. Classic uses no weights."""
    position = search.position
    search.effort += position.move_count - first
    highest = -INFINITE
    ranked = first
    for index in range(first, position.move_count):
        if search.classic:
            move = position.moves[index]
            entry = history_row(position, target_of(move)) + move_class(position, move)
            search.ranks[index] = search.history[entry]
        elif index == ranked:
            ranked = rank_moves_onto(search, frame, weights, index)
        highest = max(highest, search.ranks[index])
    return highest
