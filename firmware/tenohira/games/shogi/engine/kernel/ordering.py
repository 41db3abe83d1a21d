"""The order of moves: hash move, sound captures, killer, counter, then by policy and history.

Each stage is generated only when the one before has failed to cut the node off.
"""

from ...codes import NO_MOVE, PROMOTES, is_drop, origin_of, owner_bit, target_of
from .moves import add_captures, add_drops_onto, add_evasions, add_moves_onto, add_quiet_moves
from .policy import history_row, move_class, rank_quiet_moves
from .state import DECIDED, INFINITE, Frame, Search
from .tactics import exchange_gains
from .weights import Weights

START, HASH_MOVE, CAPTURES, KILLER_MOVE, QUIET_MOVES, EVASIONS = range(6)

# Ranks
FIRST = 30000
CAPTURE = 18000
KILLER = 15000  # and all above are tried before the next stage is generated
LOSING_CAPTURE = -600
ALREADY_TRIED = -INFINITE
_INDEX_BITS = 11  # enough for the move stack
_SPREAD = 680  # how far below the best quiet move another may rank, and still be tried
_SPREAD_PER_DEPTH = 64
# The most that a quiet move is hoped to gain for each quarter ply. Where that is not enough,
# none is generated: ranking them is a fifth of the search's time.
_QUIET_HOPE = 72
_BONUS = 7  # to a move's history, for each ply of the depth at which it cut a node off
_CLASSIC_BONUS = 4


def may_prune(search: Search, frame: Frame) -> bool:
    """Not at the root, and not until some move has escaped mate."""
    return search.ply != 0 and frame.best > -DECIDED and not search.classic


def add_history(search: Search, move: int, bonus: int) -> None:
    """The fuller an entry is, the less it moves, so old results fade."""
    index = history_row(search.position, target_of(move)) + move_class(search.position, move)
    history = search.history[index]
    history += bonus - ((history * max(bonus, -bonus)) >> 7)
    search.history[index] = min(history, 127)


def reward_cutoff(search: Search, frame: Frame) -> None:
    """Promote the quiet move that cut the node off, and demote those tried before it."""
    position = search.position
    move = frame.move
    frame.killer = move
    search.counters[frame.last_target] = move
    bonus = (min(frame.depth, 24) * (_CLASSIC_BONUS if search.classic else _BONUS)) >> 2
    add_history(search, move, bonus)
    for index in range(frame.first, frame.next - 1):
        failed = position.moves[index]
        if failed and not position.board[target_of(failed)]:
            add_history(search, failed, -bonus)


def add_if_possible(search: Search, move: int, rank: int) -> None:
    """Add a move remembered from another position, if it can be generated in this one."""
    position = search.position
    first = position.move_count
    target = target_of(move)
    if is_drop(move):
        if move and not position.board[target]:
            add_drops_onto(position, target)
    elif not position.board[target] & owner_bit(position.side):
        add_moves_onto(position, target, position.sides[position.side].attacks[target])
    last = position.move_count
    position.move_count = first
    for index in range(first, last):
        if position.moves[index] == move:
            position.moves[first] = move
            search.ranks[first] = rank
            position.move_count = first + 1


def add_refutation(search: Search, frame: Frame, move: int) -> None:
    """A quiet move that cut another node off, if it is quiet here too."""
    if move != frame.hash_move and not search.position.board[target_of(move)]:
        add_if_possible(search, move, KILLER)


def rank_captures(search: Search, frame: Frame, first: int) -> None:
    """The dearest victim first, by the cheapest piece. Evasions that capture nothing stay."""
    position = search.position
    for index in range(first, position.move_count):
        move = position.moves[index]
        victim = position.board[target_of(move)]
        if move == frame.hash_move:
            search.ranks[index] = FIRST if frame.checked else ALREADY_TRIED
        elif victim:
            rank = CAPTURE + position.tables.value[victim] * 4 + ((move & PROMOTES) >> 5)
            attacker = position.board[origin_of(move)]
            search.ranks[index] = rank - (position.tables.value[attacker] >> 3)


def keep_promising(search: Search, frame: Frame, first: int, highest: int) -> None:
    """Rank quiet moves from 0 down. Drop the hopeless, and those that an earlier stage gave."""
    position = search.position
    floor = -INFINITE
    if may_prune(search, frame):
        floor = highest - _SPREAD - _SPREAD_PER_DEPTH * frame.depth
    kept = first
    for index in range(first, position.move_count):
        if search.ranks[index] >= floor:
            move = position.moves[index]
            if move != frame.hash_move and move != frame.killer and move != frame.counter:
                position.moves[kept] = move
                search.ranks[kept] = search.ranks[index] - highest
                kept += 1
    position.move_count = kept


def begin_next_stage(search: Search, frame: Frame, weights: Weights) -> None:
    position = search.position
    first = position.move_count
    frame.stage += 1
    if frame.checked:
        frame.stage = EVASIONS
        add_evasions(position)
        rank_quiet_moves(search, frame, weights, first)
        rank_captures(search, frame, first)
    elif frame.stage == HASH_MOVE:
        add_if_possible(search, frame.hash_move, FIRST)
    elif frame.stage == CAPTURES:
        add_captures(position)
        rank_captures(search, frame, first)
    elif frame.stage == KILLER_MOVE:
        counter = search.counters[frame.last_target]
        frame.counter = NO_MOVE if search.classic or counter == frame.killer else counter
        add_refutation(search, frame, frame.killer)
        add_refutation(search, frame, frame.counter)
    elif not may_prune(search, frame) or frame.static + _QUIET_HOPE * frame.depth > frame.alpha:
        add_quiet_moves(position)
        keep_promising(search, frame, first, rank_quiet_moves(search, frame, weights, first))


def bring_best_forward(search: Search, first: int) -> None:
    position = search.position
    # One number holds a rank and its index, so that the loop has one thing to keep.
    top = (search.ranks[first] << _INDEX_BITS) - first
    for index in range(first + 1, position.move_count):
        top = max(top, (search.ranks[index] << _INDEX_BITS) - index)
    best = -top & ((1 << _INDEX_BITS) - 1)
    rank = search.ranks[best]
    move = position.moves[best]
    position.moves[best] = position.moves[first]
    search.ranks[best] = search.ranks[first]
    position.moves[first] = move
    search.ranks[first] = rank
    search.effort += (position.move_count - first) >> 5


def pick_move(search: Search, frame: Frame, weights: Weights) -> int:
    """The most promising move not yet picked, or NO_MOVE. Quiescence gets sound captures only."""
    position = search.position
    while True:
        index = frame.next
        if index < position.move_count:
            bring_best_forward(search, index)
            move = position.moves[index]
            if search.ranks[index] >= (KILLER if frame.stage < QUIET_MOVES else ALREADY_TRIED + 1):
                if (
                    frame.stage == CAPTURES
                    and frame.depth > 0
                    and not exchange_gains(position, move, 0)
                ):
                    search.ranks[index] = LOSING_CAPTURE
                    continue
                frame.next = index + 1
                return move
        if frame.stage >= QUIET_MOVES or (frame.stage == CAPTURES and frame.depth <= 0):
            return 0
        begin_next_stage(search, frame, weights)
