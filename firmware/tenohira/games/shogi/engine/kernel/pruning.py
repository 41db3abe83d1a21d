"""Which nodes and moves the search skips or shortens. Margins are in hundredths of a pawn."""

from ...codes import PROMOTES, target_of
from .ordering import KILLER, QUIET_MOVES, may_prune
from .state import DECIDED, MOST_TRIED, PLY, Frame, Search
from .tactics import exchange_gains, gives_check

TRY, SKIP, STOP = range(3)  # a verdict on a move; STOP ends the node

_SURE_CUTOFF_DEPTH = 6 * PLY
_SURE_CUTOFF_MARGIN = 55  # for each quarter ply
_FUTILITY_BASE = 150
_FUTILITY_MARGIN = 27
_CHECK_LOSS = 200  # the material that a check or a capture may give up, for each quarter ply
_QUIET_LOSS = 8  # the same for other moves, for each quarter ply squared
_CAPTURE_MARGIN = 250
_PASS_REDUCTION = 15  # quarter plies
_LATE_BASE = 70  # a node near the leaves tries a sixteenth as many moves, or up to twice that
_ODDS_REDUCTION = 10  # quarter plies, for a move that ranks 1,024 below the best
_HASH_CAPTURE_REDUCTION = 3  # where the table's move captures, a quiet one seldom beats it
_DEFICIT_REDUCTION = 8  # for standing 1,024 below alpha
_RECAPTURES_ONLY = -4 * PLY


def is_sure_cutoff(frame: Frame) -> bool:
    """So far ahead, so near the leaves, that no reply is expected to matter."""
    return (
        frame.depth <= _SURE_CUTOFF_DEPTH
        and frame.static - _SURE_CUTOFF_MARGIN * (frame.depth - 2 * frame.improving) >= frame.beta
    )


def may_pass(frame: Frame) -> bool:
    """A null move is safe in shogi, where having the move almost never hurts."""
    return frame.depth > PLY and frame.static >= frame.beta and frame.since_pass != 0


def depth_after_pass(frame: Frame) -> int:
    lead = min((frame.static - frame.beta) >> 6, 2 * PLY)
    return max(frame.depth - _PASS_REDUCTION - (frame.depth >> 2) - lead, 0)


def judge_in_quiescence(search: Search, frame: Frame, move: int) -> int:
    position = search.position
    victim = position.board[target_of(move)]
    if frame.checked:
        return TRY if victim or frame.best < -DECIDED or frame.tried < 2 else STOP
    if frame.depth <= _RECAPTURES_ONLY and target_of(move) != frame.last_target:
        return SKIP
    hope = frame.static + position.tables.value[victim] + _CAPTURE_MARGIN
    if hope <= frame.alpha and not move & PROMOTES and not gives_check(position, move):
        frame.best = max(frame.best, hope)
        return SKIP
    return TRY if exchange_gains(position, move, 0) else SKIP


def is_left_out(search: Search, root: Frame, move: int) -> bool:
    for index in range(root.first):
        if search.position.moves[index] == move:
            return not search.only_listed
    return search.only_listed != 0


def judge_move(search: Search, frame: Frame, move: int) -> int:
    if frame.depth <= 0:
        return judge_in_quiescence(search, frame, move)
    position = search.position
    if not search.ply and is_left_out(search, frame, move):
        return SKIP
    frame.checking = gives_check(position, move)
    if not may_prune(search, frame) or frame.stage < QUIET_MOVES:
        return TRY
    depth = frame.depth
    enough = ((depth * depth + _LATE_BASE) * (2 + frame.improving + frame.on_pv)) >> 5
    if frame.tried >= enough:
        return STOP
    if position.board[target_of(move)] or frame.checking:
        return TRY if exchange_gains(position, move, -_CHECK_LOSS * depth) else SKIP
    depth -= late_reduction(search, frame)
    depth = max(depth, 1)
    hope = frame.static + _FUTILITY_BASE + _FUTILITY_MARGIN * depth
    if hope <= frame.alpha and not (frame.checked or move & PROMOTES):
        frame.tried = min(frame.tried + 1, MOST_TRIED)
        return SKIP
    return TRY if exchange_gains(position, move, -_QUIET_LOSS * depth * depth) else SKIP


def late_reduction(search: Search, frame: Frame) -> int:
    """How much shallower to try the move just picked, given how many came before it."""
    tables = search.position.tables
    lateness = tables.logarithm[frame.depth >> 2] * tables.logarithm[frame.tried >> 1]
    reduction = (lateness >> 7) - 2 * frame.improving - PLY * frame.on_pv
    if frame.hash_move and search.position.board[target_of(frame.hash_move)]:
        reduction += _HASH_CAPTURE_REDUCTION
    if search.ply and not frame.checked:
        reduction += max(min(((frame.alpha - frame.static) * _DEFICIT_REDUCTION) >> 10, 3), -2)
    rank = search.ranks[frame.next - 1]
    if rank >= KILLER:
        reduction -= 1
    elif frame.checked:
        reduction += 3
    else:
        reduction -= (rank * _ODDS_REDUCTION) >> 10
    return max(reduction, 0)
