"""Fits the odds of quiet moves to the moves that the search chose."""

import numba
import numpy as np

from tenohira.games.shogi.codes import FIRST_SQUARE, LAST_SQUARE, PROMOTES, ROW
from tenohira.games.shogi.engine.kernel import board as kernel_board
from tenohira.games.shogi.engine.kernel.board import PIECE_ROLES
from tenohira.games.shogi.engine.kernel.memory import offset_of
from tenohira.games.shogi.engine.kernel.weights import MOVE_CLASSES, Policy
from tenohira.games.shogi.position import Position
from tenohira_tools.kernel.backends import load_backend
from tenohira_tools.training.features import ROLES, cell_at, facing_of, state_at, survey
from tenohira_tools.training.optimiser import Parameter, batches
from tenohira_tools.training.samples import UNSEARCHED
from tenohira_tools.training.shapes import Shape

_BATCH = 512
_HELD_OUT = 40
_PROMOTION = offset_of(Policy, "promotion")
_AFTER_LAST_MOVE = offset_of(Policy, "after_last_move")
_FACING = offset_of(Policy, "facing")
_TARGET_STATE = offset_of(Policy, "target_state")
_ORIGIN_STATE = offset_of(Policy, "origin_state")
_BY_ENEMY_KING = offset_of(Policy, "by_enemy_king")
_BY_OWN_KING = offset_of(Policy, "by_own_king")
_ORIGIN_CELL = offset_of(Policy, "origin_cell")
_NOTHING = Policy.size  # a weight that stays 0


def _legal_moves(samples: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The moves that the search considers, in one array, and where each sample's start."""
    kernel = load_backend("native")
    position = Position(kernel=kernel)
    state, lists = position.state, []
    every_move = offset_of(kernel_board.Position, "every_move")
    for squares, hands, side in zip(samples["board"], samples["hands"], samples["side"].tolist()):
        position.board[FIRST_SQUARE : LAST_SQUARE + 1] = squares
        position.hands[:] = hands
        state[kernel.SIDE_OFFSET] = side
        kernel.rebuild(state, kernel.MOVE_LIMIT)
        state[every_move] = 0
        lists.append(position.legal_moves())
    return np.frombuffer(b"".join(lists), np.uint16), np.cumsum([0, *map(len, lists)])


@numba.njit
def facts_of(
    squares: np.ndarray, side: int, last: int, moves: np.ndarray, maps: tuple[np.ndarray, ...]
) -> tuple[np.ndarray, np.ndarray]:
    """The quiet moves, and for each the weights that add up to its odds."""
    cells, states = maps
    board, attacks, kings = survey(squares)
    quiet = moves[board[moves & 127] == 0]
    facts = np.full((len(quiet), 8), _NOTHING, np.uint16)
    for index, move in enumerate(quiet):
        target, origin = move & 127, move >> 7 & 127
        kind = PIECE_ROLES - 1 + origin if origin < 8 else ROLES[board[origin]]
        distance = max(abs(target // ROW - last // ROW), abs(target % ROW - last % ROW))
        about_target = (
            (_AFTER_LAST_MOVE, distance if last else 8),
            (_FACING, facing_of(board[target + (2 * side - 1) * ROW], side)),
            (_TARGET_STATE, states[state_at(board, attacks, side, target)]),
            (_BY_OWN_KING, cell_at(cells, kings[side], side, target)),
            (_BY_ENEMY_KING, cell_at(cells, kings[side ^ 1], side ^ 1, target)),
        )
        for column, (table, fact) in enumerate(about_target):
            facts[index, column] = table + fact * MOVE_CLASSES + kind
        if kind < PIECE_ROLES:
            state = states[state_at(board, attacks, side, origin)]
            facts[index, 5] = _ORIGIN_STATE + state * PIECE_ROLES + kind
            cell = cell_at(cells, kings[side], side, origin)
            facts[index, 6] = _ORIGIN_CELL + cell * PIECE_ROLES + kind
            facts[index, 7] = _PROMOTION + kind if move & PROMOTES else _NOTHING
    return quiet, facts


@numba.njit(fastmath=True)
def _run_batch(
    data: tuple[np.ndarray, ...],
    batch: np.ndarray,
    maps: tuple[np.ndarray, ...],
    odds: np.ndarray,
    gradient: np.ndarray,
) -> float:
    """Adds to the gradient of a softmax. Returns the share of moves that it ranks first."""
    boards, sides, lasts, chosen, moves, starts = data
    firsts = 0
    for sample in batch:
        legal = moves[starts[sample] : starts[sample + 1]]
        quiet, facts = facts_of(boards[sample], sides[sample], lasts[sample], legal, maps)
        chances = np.zeros(len(quiet), np.float32)
        for index in range(len(quiet)):
            for fact in facts[index]:
                chances[index] += odds[fact]
        firsts += quiet[chances.argmax()] == chosen[sample]
        chances = np.exp(chances - chances.max())
        chances /= chances.sum()
        for index in range(len(quiet)):
            for fact in facts[index]:
                gradient[fact] += chances[index] - (quiet[index] == chosen[sample])
    gradient[_NOTHING] = 0
    return firsts / len(batch)


def fit_policy(
    samples: np.ndarray, shape: Shape, epochs: int, seed: int
) -> tuple[np.ndarray, float]:
    """Log-odds in Policy's layout, and how often they rank a held-out choice first."""
    games = samples[samples["score"] != UNSEARCHED]
    follows = np.diff(games["ply"], prepend=0) == 1
    lasts = np.where(follows, np.roll(games["move"], 1) & 127, 0).astype(np.int64)
    wanted = (games["quiet"] == 1) & (games["move"] != 0)
    games, lasts = games[wanted], lasts[wanted]
    sides = games["side"].astype(np.int64)
    data = (games["board"], sides, lasts, games["move"], *_legal_moves(games))
    maps = shape.cells, shape.states
    odds = Parameter(np.zeros(Policy.size + 1), rate=0.03, decay=0.005)
    fitted = len(games) - len(games) // _HELD_OUT
    steps = batches(fitted, _BATCH, epochs, seed)
    for number, batch in enumerate(steps):
        _run_batch(data, batch, maps, odds.values, odds.gradient)
        odds.step(number, len(steps))
    held_out = np.arange(fitted, len(games), dtype=np.int32)
    return odds.values[:-1], _run_batch(data, held_out, maps, odds.values, odds.gradient)
