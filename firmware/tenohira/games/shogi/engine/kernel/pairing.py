"""Two threads on one search: the lead, whose result counts, and its helper.

The helper starts as a copy of the lead, so both walk the same tree. In a deep node, a thread puts
off the move that the other is searching, as in Weill's ABDADA, and skips those that the other has
refuted. A helper that strays from the lead's principal variation is copied afresh.

There are no locks, so what one thread reads of the other may be stale or torn. That can cost a
move its turn. It never supplies a move to be made, nor a mate's score.
"""

from ...codes import NO_MOVE
from .finishing import return_to_ply
from .habits import with_habits
from .hashing import MAX_BUCKETS, NO_SCORE, HashTable
from .making import make_move, unmake_move
from .memory import U32, Flag, Inner, Integer, Record, unrolled
from .node import descend, finish
from .search import search_slice
from .state import CONTINUE, DECIDED, ENTER, HAND_OVER, PAST_PLIES, PLY, RETURN, Frame, Search
from .weights import Weights

IN_TURNS, OFFERED, ACCEPTED = range(3)

_SPLIT_DEPTH = 2 * PLY  # a shallower node is over too soon to be worth sharing
_FOLLOW_DEPTH = 6 * PLY  # the helper goes with the lead into a principal variation this deep
_TURN_EFFORT = 200  # about six nodes, between two looks at the other thread
_NO_LIMIT = 1 << 29
_HALFWORDS = Search.size // 2


class Pair(Record):
    told_to_stop = Flag()  # these two are the mailbox of drivers/second_core.py
    has_stopped = Flag()
    is_working = Flag()  # else the helper keeps still, and only then may the lead write to it
    core = Flag()  # IN_TURNS, until the second core has OFFERED to help and been ACCEPTED
    counted = Integer(U32)  # of the helper's nodes, which the lead adds to its own
    helper = Inner(Search)


def share_table(search: Search, buckets: int, pairs: int) -> None:
    """The helper lives in the end of the table's buffer. The next search clears the rest."""
    search.buckets = min(buckets, MAX_BUCKETS)
    search.overwritten = 1
    search.split_depth = _SPLIT_DEPTH if pairs else 0


def is_inside(search: Search, other: Search, ply: int) -> bool:
    """Whether the other thread is searching a move of our node at this ply."""
    return other.ply > ply and other.keys[PAST_PLIES + ply] == search.keys[PAST_PLIES + ply]


def is_taken(search: Search, other: Search, ply: int, move: int) -> bool:
    return is_inside(search, other, ply) and other.frames[ply].move == move


def refutation(search: Search, other: Search, ply: int) -> int:
    """The most that our move at this ply is worth, if the other has found it no better."""
    frame = search.frames[ply]
    twin = other.frames[ply]
    best = twin.best
    if (
        frame.move
        and is_inside(search, other, ply)
        and twin.depth >= frame.depth
        and -DECIDED <= best <= min(frame.alpha, DECIDED)
    ):
        for index in range(twin.first, twin.next - 1):  # the last may be under way
            if other.position.moves[index] == frame.move:
                return best
    return NO_SCORE


def put_off(search: Search, frame: Frame) -> None:
    """Take back the move that has just been made."""
    search.ply -= 1
    unmake_move(search.position, frame.move, frame.captured)
    search.position.moves[frame.next - 1] = NO_MOVE  # so that it does not pass for refuted
    frame.put_off = frame.move
    frame.put_off_depth = frame.child_depth
    frame.put_off_reduction = frame.reduction
    search.step = CONTINUE


def take_up(search: Search, frame: Frame) -> None:
    frame.move = frame.put_off
    frame.child_depth = frame.put_off_depth
    frame.reduction = frame.put_off_reduction
    frame.put_off = NO_MOVE
    if not search.ply:
        search.bias = with_habits(search, frame, frame.move, 0)
    frame.captured = make_move(search.position, frame.move)
    search.step = descend(search, frame, frame.child_depth - frame.reduction, frame.alpha + 1)


def leave_refuted_move(search: Search, other: Search) -> None:
    """Give up the work below a move that the other thread has finished."""
    ply = 0
    while ply + 1 < search.ply and search.frames[ply].depth >= _SPLIT_DEPTH:
        score = refutation(search, other, ply)
        ply += 1
        if score != NO_SCORE:
            return_to_ply(search, search.position, ply)
            search.step = finish(search, search.frames[ply], -score)


def take_turn(search: Search, other: Search, table: HashTable, weights: Weights) -> int:
    """Search for a moment, a step at a time in the nodes that are shared. Returns the effort."""
    spent = 0
    while search.step >= ENTER and spent < _TURN_EFFORT:
        ply = search.ply
        frame = search.frames[ply]
        shared = frame.depth >= _SPLIT_DEPTH
        picks = shared and search.step == CONTINUE
        if not (picks and frame.put_off) or is_taken(search, other, ply, frame.put_off):
            move_count = search.position.move_count
            search_slice(search, table, weights, 1 if shared else _TURN_EFFORT)
            spent += search.effort
            if picks and search.step == ENTER:
                score = refutation(search, other, ply)
                if score != NO_SCORE:
                    search.result = -score
                    search.step = RETURN
                elif (
                    frame.tried > 1
                    and not frame.put_off
                    and is_taken(search, other, ply, frame.move)
                ):
                    put_off(search, frame)
            if not (picks and frame.put_off and search.step == RETURN and search.ply == ply):
                continue
            # No other move is left, so both threads search the one that was put off.
            search.position.move_count = max(move_count, frame.next)
        take_up(search, frame)
    if search.step >= ENTER:
        leave_refuted_move(search, other)
    return spent


def has_strayed(helper: Search, lead: Search) -> bool:
    """Whether the helper is in a principal variation that is not the lead's."""
    if helper.step < ENTER or helper.iteration != lead.iteration:
        return True
    for ply in range(helper.ply):
        frame = helper.frames[ply]
        twin = lead.frames[ply]
        if not frame.on_pv:
            break
        if (
            lead.ply < ply
            or lead.keys[PAST_PLIES + ply] != helper.keys[PAST_PLIES + ply]
            or twin.beta != frame.beta
            or twin.alpha > frame.alpha
        ):
            return True
        goes_on = lead.ply > ply + 1 and lead.frames[ply + 1].on_pv != 0
        if goes_on and twin.move != frame.move and twin.depth >= _FOLLOW_DEPTH:
            return True
    return False


def help_once(pair: Pair, lead: Search, table: HashTable, weights: Weights) -> None:
    if pair.is_working:
        take_turn(pair.helper, lead, table, weights)
        if has_strayed(pair.helper, lead):
            pair.is_working = 0


def help_lead(pair: Pair, lead: Search, table: HashTable, weights: Weights) -> None:
    """All that the second core runs."""
    pair.core = OFFERED
    while not pair.told_to_stop:
        if pair.core == ACCEPTED:
            help_once(pair, lead, table, weights)
    pair.core = IN_TURNS
    pair.has_stopped = 1


def copy_lead(pair: Pair, lead: Search) -> None:
    """For a helper that keeps still. `whole` overlaps every field, so flags stand on each side."""
    limit = lead.node_limit
    lead.node_limit = _NO_LIMIT  # only the lead ends a search, or hands it to the mate solver
    pair.counted = lead.nodes
    pair.is_working = 0
    for index in range(0, _HALFWORDS, 2):
        for half in unrolled(2):
            pair.helper.whole[index + half] = lead.whole[index + half]
    pair.is_working = 1
    lead.node_limit = limit


def pair_slice(pair: Pair, lead: Search, table: HashTable, weights: Weights, effort: int) -> int:
    """The lead's slice, and the helper's too if it has no core. Returns the new nodes of both."""
    nodes_before = lead.nodes
    while lead.step >= ENTER and effort > 0:
        is_still = not pair.is_working
        if lead.nodes:  # else the helper is still that of the last search
            helped = pair.helper.nodes
            lead.nodes += helped - pair.counted
            pair.counted = helped
        if is_still:
            copy_lead(pair, lead)
        effort -= take_turn(lead, pair.helper, table, weights)
        if pair.core == IN_TURNS:
            help_once(pair, lead, table, weights)
        else:
            pair.core = ACCEPTED
    if lead.step == HAND_OVER:  # the solver has only one core for the time that is left
        lead.node_limit -= (lead.node_limit - lead.nodes) >> 1
    return lead.nodes - nodes_before
