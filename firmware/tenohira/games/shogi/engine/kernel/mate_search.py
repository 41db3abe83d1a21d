"""Depth-first proof-number search: is there a mate by checks within so many plies?

Each position has two numbers, seen from its side to move: about how many more positions must be
solved for that side to win, and for it to lose. The search follows the move that is closest to a
win until another looks better. The numbers of the moves on the current path stay on a stack, so
the search makes progress however little the table keeps.
"""

from ...codes import NO_MOVE, PROMOTES, is_drop, target_of
from .board import ATTACK_COUNT, MOVE_STACK, Position, in_check
from .legality import is_legal
from .making import make_move, unmake_move
from .mate_checks import add_check_candidates
from .mate_table import KEY_SALT, LOCK_SALT, NEVER, MateTable, entry_for, key_after, reset_entry
from .memory import U8, U16, U32, Inner, Integer, Record, Records
from .moves import add_evasions
from .tactics import gives_check

LONGEST_MATE = 63
IMPOSSIBLE = 0xFFFF  # as a number to win or lose
NO_LOOP = 255
# With more moves than this on the stack the defender is let off. There is still room for one list
# of evasions, and above it the candidates for checks, of which the legal ones get estimates.
CROWDED = 640
ESTIMATES = CROWDED + 260
NODE_EFFORT = 12  # a slice counts 1 for each move listed or weighed, and this for each one made


class Estimate(Record):
    to_win = Integer(U16)
    to_lose = Integer(U16)
    plies = Integer(U8)  # once solved: a mate takes at most this many, an escape at least
    loop = Integer(U8)  # an escape that rests on repeating this ply of the path


class MateFrame(Record):
    key = Integer(U32)
    lock = Integer(U32)
    nodes_before = Integer(U32)
    win_limit = Integer(U16)  # the search leaves when a number reaches its limit
    lose_limit = Integer(U16)
    slot = Integer(U16)  # of the move that led here, and of this position's estimate
    first = Integer(U16)  # of this position's moves
    captured = Integer(U8)


class MateSearch(Record):
    nodes = Integer(U32)
    effort = Integer(U32)
    answer = Integer(U32)
    table_size = Integer(U32)
    attacker = Integer(U8)
    ply = Integer(U8)
    max_plies = Integer(U8)
    frames = Records(MateFrame, LONGEST_MATE + 2)
    position = Inner(Position)
    estimates = Records(Estimate, ESTIMATES)  # beside Position.moves; 0 is the root's


def guess(search: MateSearch, estimate: Estimate, move: int) -> None:
    """First numbers for the position after a move. A piece given away counts against it."""
    position = search.position
    target = target_of(move)
    support = position.sides[position.side].attacks[target] & ATTACK_COUNT
    guards = position.sides[position.side ^ 1].attacks[target] & ATTACK_COUNT
    if is_drop(move):
        support += 1
    estimate.to_win = 2
    estimate.to_lose = 2
    if position.side == search.attacker:
        if guards >= support:
            estimate.to_lose += 2
        if guards > 1:
            estimate.to_lose += 2
        if position.board[target] or move & PROMOTES:
            estimate.to_lose -= 1
    elif position.board[target]:
        estimate.to_win = 3
        estimate.to_lose = 1
    elif guards >= support:
        estimate.to_win = 1
        estimate.to_lose = 4


def settle(estimate: Estimate, wins: bool, plies: int) -> None:
    estimate.to_win = 0 if wins else IMPOSSIBLE
    estimate.to_lose = IMPOSSIBLE if wins else 0
    estimate.plies = plies


def estimate_move(search: MateSearch, table: MateTable, slot: int, plies_left: int) -> None:
    position = search.position
    move = position.moves[slot]
    estimate = search.estimates[slot]
    estimate.loop = NO_LOOP
    attacking = position.side == search.attacker
    key = key_after(position, search.frames[search.ply].key, move, KEY_SALT)
    lock = key_after(position, search.frames[search.ply].lock, move, LOCK_SALT)
    guess(search, estimate, move)

    at_least = 0 if attacking else 1
    index = entry_for(table, search.table_size, key, lock)
    entry = table.entries[index]
    if entry.key == key and entry.lock == lock:
        if entry.at_most <= plies_left:
            settle(estimate, not attacking, entry.at_most)
            return
        if entry.to_win:
            estimate.to_win = entry.to_win
            estimate.to_lose = entry.to_lose
        if entry.at_least:
            at_least = entry.at_least
    if at_least > plies_left:
        settle(estimate, attacking, at_least)
        return
    ply = search.ply - 3
    while ply >= 0:
        if search.frames[ply].key == key and search.frames[ply].lock == lock:
            settle(estimate, attacking, NEVER)
            estimate.loop = ply
        ply -= 2


def expand(search: MateSearch, table: MateTable) -> None:
    """List the legal checks or evasions with their estimates, as far as one that wins."""
    position = search.position
    kept = position.move_count
    search.frames[search.ply].first = kept
    attacking = position.side == search.attacker
    plies_left = search.max_plies - search.ply - 1
    if kept > CROWDED and not attacking:
        plies_left = 0
    if in_check(position):
        add_evasions(position)
    else:
        add_check_candidates(position)
    search.effort += position.move_count - kept
    for index in range(kept, position.move_count):
        move = position.moves[index]
        if (not attacking or gives_check(position, move)) and is_legal(position, move):
            position.moves[kept] = move
            estimate_move(search, table, kept, plies_left)
            search.effort += 3
            kept += 1
            if not search.estimates[kept - 1].to_lose:
                break
    position.move_count = kept


def weigh_moves(search: MateSearch, own: Estimate) -> int:
    """Work out the position's numbers, and limits for its best move. Returns that move's slot."""
    position = search.position
    frame = search.frames[search.ply]
    defending = position.side != search.attacker
    best = 0
    to_win = IMPOSSIBLE
    runner_up = IMPOSSIBLE
    to_lose = 0
    open_square = 0
    for slot in range(frame.first, position.move_count):
        reply = search.estimates[slot]
        if defending and reply.to_win and reply.to_lose and is_drop(position.moves[slot]):
            # Drops on one square mostly stand or fall together, so one is tried at a time.
            if target_of(position.moves[slot]) == open_square:
                continue
            open_square = target_of(position.moves[slot])
        to_lose += reply.to_win
        if reply.to_lose < to_win:
            runner_up = to_win
            to_win = reply.to_lose
            best = slot
        elif reply.to_lose < runner_up:
            runner_up = reply.to_lose
    own.to_win = to_win
    own.to_lose = below(to_lose, IMPOSSIBLE) if to_win else IMPOSSIBLE
    search.effort += (position.move_count - frame.first) >> 2

    if own.to_lose < frame.lose_limit:
        # Staying until it costs half more than the next saves going back and forth.
        following = search.frames[search.ply + 1]
        following.lose_limit = below(runner_up + (runner_up >> 1) + 1, frame.win_limit + 1)
        following.win_limit = below(
            frame.lose_limit - own.to_lose + search.estimates[best].to_win, IMPOSSIBLE + 1
        )
    return best


def below(value: int, limit: int) -> int:
    return value if value < limit else limit - 1


def conclude(search: MateSearch, own: Estimate) -> int:
    """For a solved position: the attacker's quickest move, or the defender's slowest."""
    position = search.position
    attacking = position.side == search.attacker
    plies = NEVER if attacking else -1
    move = NO_MOVE
    for slot in range(search.frames[search.ply].first, position.move_count):
        reply = search.estimates[slot]
        if own.to_win or not reply.to_lose:
            if reply.plies < plies if attacking else reply.plies > plies:
                plies = reply.plies
                move = position.moves[slot]
            if reply.loop < own.loop and reply.loop < search.ply:
                own.loop = reply.loop
    own.plies = below(plies + 1, NEVER + 1)
    return move


def is_mate(search: MateSearch, own: Estimate) -> bool:
    return (own.to_win if search.position.side == search.attacker else own.to_lose) == 0


def remember(search: MateSearch, table: MateTable, own: Estimate) -> None:
    frame = search.frames[search.ply]
    index = entry_for(table, search.table_size, frame.key, frame.lock)
    entry = table.entries[index]
    if entry.key != frame.key or entry.lock != frame.lock:
        reset_entry(entry, frame.key, frame.lock)
    entry.work = below(entry.work + search.nodes - frame.nodes_before + 1, 0x10000)
    entry.to_win = 0
    if own.to_win and own.to_lose:
        entry.to_win = own.to_win
        entry.to_lose = own.to_lose
    elif is_mate(search, own):
        entry.at_most = below(own.plies, entry.at_most + 1)
    elif own.loop == NO_LOOP and own.plies > entry.at_least:  # else true only on this path
        entry.at_least = own.plies


def follow_move(search: MateSearch, frame: MateFrame, move: int) -> None:
    """Make a move, and give `frame` the keys after it."""
    position = search.position
    frame.key = key_after(position, search.frames[search.ply].key, move, KEY_SALT)
    frame.lock = key_after(position, search.frames[search.ply].lock, move, LOCK_SALT)
    frame.nodes_before = search.nodes
    frame.captured = make_move(position, move)
    search.nodes += 1
    search.effort += NODE_EFFORT


def clear_mate_table(search: MateSearch, table: MateTable, size: int) -> None:
    search.nodes = 0
    search.table_size = size
    for index in range(size):
        reset_entry(table.entries[index], 0, 0)


def root_mate_search(search: MateSearch, attacker: int) -> None:
    """Take the position that was copied into the buffer as the root."""
    search.attacker = attacker
    search.ply = 0
    search.position.move_limit = MOVE_STACK
    search.position.every_move = 1
    root = search.frames[0]
    root.key = 0
    root.lock = 0
    root.slot = 0
    root.win_limit = IMPOSSIBLE - 1
    root.lose_limit = IMPOSSIBLE - 1


def move_mate_root(search: MateSearch, move: int) -> None:
    """Between two questions: go down a line, and keep what the table knows."""
    follow_move(search, search.frames[0], move)


def ask_mate(search: MateSearch, table: MateTable, max_plies: int) -> None:
    """A defender at the root must be in check, and its limit even."""
    search.max_plies = max_plies
    search.answer = 0
    search.effort = 0
    search.frames[0].nodes_before = search.nodes
    search.position.move_count = 1
    expand(search, table)


def search_mate(search: MateSearch, table: MateTable, effort: int, max_nodes: int) -> None:
    position = search.position
    search.effort = 0
    while search.effort < effort:
        frame = search.frames[search.ply]
        own = search.estimates[frame.slot]
        own.loop = NO_LOOP
        own.plies = 0
        best = weigh_moves(search, own)
        if own.to_win < frame.win_limit and own.to_lose < frame.lose_limit:
            if search.nodes >= max_nodes:
                return
            search.frames[search.ply + 1].slot = best
            follow_move(search, search.frames[search.ply + 1], position.moves[best])
            search.ply += 1
            expand(search, table)
            continue
        move = NO_MOVE
        if not (own.to_win and own.to_lose):
            move = conclude(search, own)
        remember(search, table, own)
        if not search.ply:
            plies = own.plies if is_mate(search, own) else max(own.plies, search.max_plies + 2)
            search.answer = (move << 9) | (plies << 1) | 1
            return
        unmake_move(position, position.moves[frame.slot], frame.captured)
        position.move_count = frame.first
        search.ply -= 1


def mate_slice(search: MateSearch, table: MateTable, effort: int, max_nodes: int) -> int:
    """Work on the question for a while. Returns the nodes that this took."""
    nodes_before = search.nodes
    search_mate(search, table, effort, max_nodes)
    return search.nodes - nodes_before


def mate_answer(search: MateSearch) -> int:
    """0 until there is one: best move << 9 | plies << 1 | 1. An escape has too many plies."""
    return search.answer
