"""One node of the alpha-beta search, as three steps. Each returns the step to take next.

A node is entered, continued once for each of its moves, and returned to after each child.
"""

from ...codes import NO_MOVE, target_of
from .board import IN_CHECK, history_key
from .classic import classic_score
from .evaluation import evaluate, update_linear
from .habits import with_habits
from .hashing import NO_SCORE, HashTable, probe, store
from .legality import is_legal
from .making import make_move, pass_turn, unmake_move
from .ordering import CAPTURES, HASH_MOVE, START, pick_move, reward_cutoff
from .outlook import update_outlooks
from .pruning import (
    STOP,
    TRY,
    depth_after_pass,
    is_sure_cutoff,
    judge_move,
    late_reduction,
    may_pass,
)
from .repetition import repetition_score
from .rules import declaration_points, has_entered
from .state import (
    CONTINUE,
    DECIDED,
    ENTER,
    INFINITE,
    LINE_LENGTH,
    MATE,
    MAX_PLY,
    MOST_TRIED,
    PAST_PLIES,
    PLY,
    RETURN,
    Frame,
    Search,
)
from .tactics import exchange_gains, mate_in_one
from .weights import Weights

_CHECK_EXTENSION = 4  # quarter plies, for a check that loses no material
_RECAPTURE_EXTENSION = 2  # on the principal variation
_SHALLOWER_FROM = 5 * PLY
_ROOM_FOR_EVASIONS = 100  # with less room for moves, a node is a leaf


def finish(search: Search, frame: Frame, score: int) -> int:
    search.position.move_count = frame.first
    search.result = score
    return RETURN


def descend(search: Search, frame: Frame, depth: int, beta: int) -> int:
    """Search the position after frame.move, between frame.alpha and `beta`."""
    search.ply += 1
    child = search.frames[search.ply]
    child.depth = depth
    child.last_target = target_of(frame.move)
    child.alpha = -beta
    child.beta = -frame.alpha
    child.since_pass = frame.since_pass + 1 if frame.move else 0
    return ENTER


def score_by_rule(search: Search, frame: Frame) -> int:
    """A repetition, a declaration, or a window that no mate from here can reach."""
    position = search.position
    if search.ply - MATE >= frame.beta or MATE - search.ply - 1 <= frame.alpha:
        return frame.beta if frame.beta < 0 else frame.alpha
    if has_entered(position) and declaration_points(position) >= search.declarable[position.side]:
        return MATE - search.ply - 1
    return repetition_score(search, frame)


def static_score(search: Search, frame: Frame, weights: Weights) -> int:
    if search.classic:
        return classic_score(search.position)
    return evaluate(search, frame, weights) + (-search.bias if search.ply & 1 else search.bias)


def enter_node(search: Search, frame: Frame, table: HashTable, weights: Weights) -> int:
    position = search.position
    key = history_key(position)
    search.keys[PAST_PLIES + search.ply] = key
    frame.checked = key >= IN_CHECK
    frame.on_pv = frame.beta - frame.alpha > 1
    frame.first = position.move_count
    frame.next = position.move_count
    frame.stage = START
    frame.tried = 0
    frame.improving = 0
    frame.best = -INFINITE
    frame.static = -INFINITE
    frame.best_move = NO_MOVE
    frame.put_off = NO_MOVE
    frame.hash_move = search.line[0]
    frame.line[0] = NO_MOVE

    if search.ply:
        frame.hash_move = NO_MOVE
        score = score_by_rule(search, frame)
        if score == NO_SCORE and frame.depth > 0:
            score = probe(search, frame, table)
        if score != NO_SCORE:
            return finish(search, frame, score)
    if not search.classic:
        update_linear(search, frame, weights)
        update_outlooks(search, frame, weights)
    cramped = position.move_count > position.move_limit - _ROOM_FOR_EVASIONS
    if frame.depth <= search.horizon or search.ply == MAX_PLY - 1 or cramped:
        return finish(search, frame, static_score(search, frame, weights))
    if frame.checked or search.classic:
        return CONTINUE
    frame.static = static_score(search, frame, weights)
    return try_shortcuts(search, frame) if search.ply else CONTINUE


def try_shortcuts(search: Search, frame: Frame) -> int:
    """Ways to settle a node that is not in check before generating its moves."""
    static = frame.static
    if frame.depth <= 0:
        if static >= frame.beta:
            return finish(search, frame, static)
        frame.best = static
        frame.alpha = max(frame.alpha, static)
        frame.stage = HASH_MOVE  # quiescence has none
    else:
        frame.improving = search.ply < 2 or static > search.frames[search.ply - 2].static
        if not frame.on_pv and frame.beta > -DECIDED and is_sure_cutoff(frame):
            return finish(search, frame, (static + frame.beta) >> 1)

    mate = mate_in_one(search)
    if mate:
        frame.line[0] = mate
        frame.line[1] = NO_MOVE
        return finish(search, frame, MATE - search.ply - 1)

    if not frame.on_pv and frame.beta > -DECIDED and may_pass(frame):
        frame.move = NO_MOVE
        pass_turn(search.position)
        return descend(search, frame, depth_after_pass(frame), frame.beta)
    if frame.depth >= _SHALLOWER_FROM and not frame.hash_move:
        frame.depth -= PLY  # with no move to start from, a shallower search finds one cheaply
    return CONTINUE


def root_bias(search: Search, move: int) -> int:
    """Between -noise and noise, and the same for one move throughout a search."""
    mixed = ((move ^ search.seed) * 0x1E3779B1) & 0x3FFFFFFF
    mixed = ((mixed ^ (mixed >> 15)) * 0x2C1B3C6D) & 0x3FFFFFFF
    return (((mixed >> 22) - 128) * search.noise) >> 7


def start_move(search: Search, frame: Frame, move: int) -> int:
    position = search.position
    depth = frame.depth - PLY
    reduction = 0
    if frame.depth > 0 and not search.classic:
        if frame.checking:
            if exchange_gains(position, move, 0):
                depth += _CHECK_EXTENSION
        elif frame.stage <= CAPTURES:
            if frame.on_pv and target_of(move) == frame.last_target:
                depth += _RECAPTURE_EXTENSION
        elif frame.tried and depth > PLY:
            reduction = late_reduction(search, frame)
            reduction = min(reduction, depth - PLY)
        depth = max(depth, 0)
        if not frame.tried:
            frame.line[0] = move  # the likeliest reply, should none prove better
            frame.line[1] = NO_MOVE
    if not search.ply:
        search.bias = with_habits(search, frame, move, root_bias(search, move))
    frame.move = move
    frame.child_depth = depth
    frame.reduction = reduction
    frame.captured = make_move(position, move)
    search.nodes += 1
    # After the first move, a null window is enough to show that a move is no better.
    beta = frame.alpha + 1 if frame.tried and frame.depth > 0 else frame.beta
    frame.tried = min(frame.tried + 1, MOST_TRIED)
    return descend(search, frame, depth - reduction, beta)


def leave_node(search: Search, frame: Frame, table: HashTable) -> int:
    if frame.best == -INFINITE:
        frame.best = search.ply - MATE  # with no legal move, a side loses even out of check
    if frame.depth > 0 and (search.ply or not frame.first):  # not a root with moves left out
        store(search, frame, table)
    return finish(search, frame, frame.best)


def continue_node(search: Search, frame: Frame, table: HashTable, weights: Weights) -> int:
    position = search.position
    move = pick_move(search, frame, weights)
    verdict = judge_move(search, frame, move) if move else STOP
    if verdict == STOP:
        return leave_node(search, frame, table)
    if verdict == TRY and is_legal(position, move):
        return start_move(search, frame, move)
    position.moves[frame.next - 1] = NO_MOVE  # not tried, so not to be blamed
    return CONTINUE


def note_best_move(search: Search, frame: Frame, score: int) -> None:
    frame.best_move = frame.move
    if not frame.on_pv:
        return
    child = search.frames[search.ply + 1]
    frame.line[0] = frame.move
    for index in range(1, LINE_LENGTH):
        frame.line[index] = child.line[index - 1]
    if not search.ply:
        search.score = score
        # A score above the window comes with no line of its own, so an earlier one is better.
        if score < frame.beta or frame.move != search.line[0]:
            for index in range(LINE_LENGTH):
                search.line[index] = frame.line[index]


def return_to_node(search: Search, frame: Frame, table: HashTable) -> int:
    position = search.position
    score = -search.result
    if not frame.move:
        pass_turn(position)
        if score < frame.beta:
            return CONTINUE
        return finish(search, frame, score if score < DECIDED else frame.beta)

    if score > frame.alpha:
        if frame.reduction:
            frame.reduction = 0
            return descend(search, frame, frame.child_depth, frame.alpha + 1)
        if score < frame.beta and not search.frames[search.ply + 1].on_pv:
            return descend(search, frame, frame.child_depth, frame.beta)
    unmake_move(position, frame.move, frame.captured)

    frame.best = max(frame.best, score)
    if score > frame.alpha:
        note_best_move(search, frame, score)
        if score >= frame.beta:
            if frame.depth > 0 and not position.board[target_of(frame.move)]:
                reward_cutoff(search, frame)
            return leave_node(search, frame, table)
        frame.alpha = score
    return CONTINUE
