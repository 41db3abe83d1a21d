"""The layout of a search in progress. Nothing lives on the call stack between two steps."""

from ...codes import LAST_SQUARE
from .board import MOVE_STACK, Position
from .memory import I8, I16, U8, U16, U32, Array, Inner, Integer, Record, Records, Whole
from .weights import MOVE_CLASSES, PLACES, ZONE_RANKS, Row

MAX_PLY = 32
PAST_PLIES = 96  # of the game, for repetitions
LINE_LENGTH = 8
MOST_TRIED = 127  # a node stops counting its moves where Tables.logarithm ends
PLY = 4  # depths count in quarters of a ply

INFINITE = 32000
MATE = 31000  # less the plies to it
DECIDED = 30000  # beyond this, a score is a mate
FOUL = 20000  # for the victim of perpetual check; not yet certain, as the checker may stop

# What the search does next
FINISHED, HAND_OVER, SOLVING, ENTER, CONTINUE, RETURN = range(6)

HISTORY_SIDE = PLACES * MOVE_CLASSES


class Outlook(Record):
    """The position as one king sees it: see outlook.py."""

    view = Integer(U8)
    first_cell = Integer(U16)  # in Weights.cell, where a wide square is added
    zone = Array(U16, ZONE_RANKS)  # the states of three squares each
    sums = Inner(Row)  # the inputs of its hidden units


class Frame(Record):
    """One node of the current path."""

    depth = Integer(I8)
    child_depth = Integer(I8)  # before any reduction
    reduction = Integer(I8)
    checked = Integer(U8)
    on_pv = Integer(U8)  # the window is open: the node needs an exact score
    stage = Integer(U8)
    tried = Integer(U8)
    improving = Integer(U8)
    checking = Integer(U8)  # `move` gives check
    since_pass = Integer(U8)  # plies back to a null move, or to the oldest known position
    last_target = Integer(U8)  # of the move that led here, or 0
    captured = Integer(U8)  # by `move`
    move = Integer(U16)  # being searched; NO_MOVE for a null move
    hash_move = Integer(U16)
    best_move = Integer(U16)  # the last that raised alpha
    first = Integer(U16)  # its moves in Position.moves: those before `next` have been picked
    next = Integer(U16)
    alpha = Integer(I16)
    beta = Integer(I16)
    best = Integer(I16)
    static = Integer(I16)  # the evaluation; -INFINITE in check
    linear = Integer(I16)  # the evaluation's linear part
    killer = Integer(U16)  # the quiet move that last cut off a node at this ply
    counter = Integer(U16)  # from Search.counters, as it stood when this node tried it
    put_off = Integer(U16)  # a move that waits, because the other thread is searching it
    put_off_depth = Integer(I8)
    put_off_reduction = Integer(I8)
    line = Array(U16, LINE_LENGTH)  # ends at NO_MOVE, or when full
    outlooks = Records(Outlook, 2)


class Search(Record):
    whole = Whole()  # for a copy
    step = Integer(U8)
    ply = Integer(U8)
    classic = Integer(U8)  # full width, on Classic's evaluation
    horizon = Integer(I8)  # the depth where quiescence ends
    generation = Integer(U8)
    depth_limit = Integer(U8)
    iteration = Integer(U8)
    depth_done = Integer(U8)
    overwritten = Integer(U8)  # the mate solver has used the history and the hash table
    only_listed = Integer(U8)  # the root searches the moves of `list_root_move`, or all others
    split_depth = Integer(I8)  # two threads share the nodes this deep; 0 for one thread
    game_ply = Integer(U16)
    mate_promised = Integer(U16)  # the ply of the game where the solver's last mate ends
    result = Integer(I16)  # of the node that is returning, for its side to move
    bias = Integer(I16)  # a weak level's misjudgement of the current root move
    noise = Integer(U16)  # the largest bias
    intention = Integer(U16)  # the next step of a plan, which the root favours
    resolve = Integer(U16)  # by how much, beyond the luckiest other move
    instinct = Integer(U16)  # centipawns against a quiet root move, for a factor of e in its odds
    window = Integer(U16)
    score = Integer(I16)
    buckets = Integer(U16)
    effort = Integer(U16)  # in this slice
    declarable = Array(U8, 2)  # the points that each side needs
    nodes = Integer(U32)
    node_limit = Integer(U32)
    seed = Integer(U32)
    line = Array(U16, LINE_LENGTH)  # the best so far
    keys = Array(U32, PAST_PLIES + MAX_PLY)  # of the game's last positions, then of the path
    ranks = Array(I16, MOVE_STACK)  # how promising each of Position.moves is
    position = Inner(Position)
    frames = Records(Frame, MAX_PLY)
    history = Array(I8, 2 * HISTORY_SIDE)
    counters = Array(U16, LAST_SQUARE + 1)  # the last quiet move to refute one onto a square
