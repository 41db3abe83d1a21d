"""The order of moves: hash move, sound captures, killers, then the rest by history.

Each stage is generated only when the one before has failed to cut the node off.
"""

from ...codes import FIRST_SQUARE, PROMOTES, is_drop, origin_of, target_of
from .board import ATTACK_COUNT, PIECE_ROLES, Position, role_of
from .moves import add_captures, add_drops_onto, add_evasions, add_moves_onto, add_quiet_moves
from .state import HISTORY_SIDE, MOVE_CLASSES, Frame, Search
from .tactics import exchange_gains, gives_check
from .weights import Weights

START, HASH_MOVE, CAPTURES, KILLERS, QUIET_MOVES, EVASIONS = range(6)

# Ranks
FIRST = 30000
CAPTURE = 16000
KILLER = 15000  # and all above are tried before the next stage is generated
LOSING_CAPTURE = 0
HISTORY_LIMIT = 4096


def move_class(position: Position, move: int) -> int:
    return (
        PIECE_ROLES - 1 + origin_of(move)
        if is_drop(move)
        else role_of(position, position.board[origin_of(move)])
    )


def history_row(position: Position, target: int) -> int:
    return position.side * HISTORY_SIDE + (target - FIRST_SQUARE) * MOVE_CLASSES


def add_history(search: Search, move: int, bonus: int) -> None:
    """The fuller an entry is, the less it moves, so old results fade."""
    index = history_row(search.position, target_of(move)) + move_class(search.position, move)
    history = search.history[index]
    search.history[index] = history + bonus - (history * max(bonus, -bonus) >> 12)


def reward_cutoff(search: Search, frame: Frame) -> None:
    """Promote the quiet move that cut the node off, and demote those tried before it."""
    position = search.position
    move = frame.move
    if frame.killers[0] != move:
        frame.killers[1] = frame.killers[0]
        frame.killers[0] = move
    bonus = min(frame.depth * 24, 768)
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
    elif not position.board[target] & 16 << position.side:
        add_moves_onto(position, target, position.sides[position.side].attacks[target])
    last = position.move_count
    position.move_count = first
    for index in range(first, last):
        if position.moves[index] == move:
            position.moves[first] = move
            search.ranks[first] = rank
            position.move_count = first + 1


def quiet_rank(search: Search, move: int) -> int:
    position = search.position
    target = target_of(move)
    rank = search.history[history_row(position, target) + move_class(position, move)]
    if move & PROMOTES:
        rank += 1500
    if position.sides[position.side ^ 1].attacks[target]:
        support = position.sides[position.side].attacks[target] & ATTACK_COUNT
        if support < (1 if is_drop(move) else 2):
            rank -= 2000
    if gives_check(position, move):
        rank += 1500
    return rank


def rank_moves(search: Search, frame: Frame, weights: Weights, first: int) -> None:
    """Rank the moves from `first` on, and leave out those that an earlier stage has given."""
    position = search.position
    values = position.tables
    kept = first
    search.effort += position.move_count - first
    for index in range(first, position.move_count):
        move = position.moves[index]
        victim = position.board[target_of(move)]
        if move == frame.hash_move:
            if frame.stage != EVASIONS:
                continue
            rank = FIRST
        elif victim:
            rank = CAPTURE + 2048 + values.value[victim] * 4 + ((move & PROMOTES) >> 5)
            rank -= values.value[position.board[origin_of(move)]] >> 3
        elif frame.stage == QUIET_MOVES and (move == frame.killers[0] or move == frame.killers[1]):
            continue
        else:
            rank = quiet_rank(search, move)
        position.moves[kept] = move
        search.ranks[kept] = rank
        kept += 1
    position.move_count = kept


def begin_next_stage(search: Search, frame: Frame, weights: Weights) -> None:
    position = search.position
    first = position.move_count
    frame.stage += 1
    if frame.checked:
        frame.stage = EVASIONS
        add_evasions(position)
    elif frame.stage == HASH_MOVE:
        add_if_possible(search, frame.hash_move, FIRST)
        return
    elif frame.stage == CAPTURES:
        add_captures(position)
    elif frame.stage == KILLERS:
        for index in range(2):
            killer = frame.killers[index]
            if killer != frame.hash_move and not position.board[target_of(killer)]:
                add_if_possible(search, killer, KILLER + 1 - index)
        return
    else:
        add_quiet_moves(position)
    rank_moves(search, frame, weights, first)


def bring_best_forward(search: Search, first: int) -> None:
    position = search.position
    best = first
    rank = search.ranks[first]
    for index in range(first + 1, position.move_count):
        if search.ranks[index] > rank:
            best = index
            rank = search.ranks[index]
    move = position.moves[best]
    position.moves[best] = position.moves[first]
    search.ranks[best] = search.ranks[first]
    position.moves[first] = move
    search.ranks[first] = rank
    search.effort += position.move_count - first >> 5


def pick_move(search: Search, frame: Frame, weights: Weights) -> int:
    """The most promising move not yet picked, or NO_MOVE. Quiescence gets sound captures only."""
    position = search.position
    while True:
        index = frame.next
        if index < position.move_count:
            bring_best_forward(search, index)
            move = position.moves[index]
            if frame.stage >= QUIET_MOVES or search.ranks[index] >= KILLER:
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
