"""The layout of the learned weights, as a weights file holds them. docs/engine.md explains them.

Each king sees the board as if it were sente's and stood on file 5 or to the right of it. The
file holds the maps from squares and pieces to rows, so a smaller board can have coarser ones.
"""

from ...codes import BOARD_SIZE, FIRST_SQUARE, LAST_SQUARE
from .board import OFFSETS, PIECE_CODES, PIECE_ROLES, SLIDE_DIRECTIONS
from .memory import I8, I16, U8, U16, U32, Array, Inner, Integer, Record, Records

VERSION = 3

# A row is a weight for each hidden unit, three to a word, so that one addition serves three.
# A negative weight borrows from the lane above, which the sum repays.
ROW_WORDS = 5
LANE_BITS = 10
LANE_MASK = (1 << LANE_BITS) - 1
WORD_MASK = (1 << (3 * LANE_BITS)) - 1
LANES = 3 * ROW_WORDS
LANE_ZERO = 512  # the king's own row adds this, so that every sum is positive
LANE_TOP = 96  # a unit's input is clipped to 0..LANE_TOP, then squared
OUTPUT_SHIFT = 13
MAX_ROWS = 1608
THREAT_SHIFT = 2  # a threat counts in steps of four hundredths

HAND_ROWS = 4  # later pieces of a kind share the last row
VIEWS = 4  # side * 2 + mirrored
PLACES = LAST_SQUARE + 1 - FIRST_SQUARE
ZONE_RANKS = 4  # the king's zone is three files wide, from one rank behind it to two ahead
STATE_BITS = 5
STATES = 28  # (empty, own, enemy piece) x own attacks (0, 1, more) x enemy attacks; or a wall
MAX_CELLS = 62
FACINGS = 2 * PIECE_ROLES + 1  # a role of either side, or nothing
NEIGHBOUR_PLACES = 3 * 2  # (ahead, level, behind) x (on the same file, beside it)

MOVE_CLASSES = PIECE_ROLES + 7  # a piece on the board by its role, or a drop by its kind


class Row(Record):
    words = Array(U32, ROW_WORDS)


class View(Record):
    """One of the four ways to turn the board."""

    zone_row = Array(U16, 3 * ZONE_RANKS)  # a square's first row; its state is added


class Policy(Record):
    """What each fact adds to the log-odds that a quiet move is best, in sixteenths.

    The tables about the target are indexed by fact * MOVE_CLASSES + class, those about the
    origin by fact * PIECE_ROLES + role.
    """

    promotion = Array(I8, PIECE_ROLES)
    after_last_move = Array(I8, 9 * MOVE_CLASSES)  # the distance between the two targets
    facing = Array(I8, FACINGS * MOVE_CLASSES)  # the piece in front of the target
    target_state = Array(I8, STATES * MOVE_CLASSES)
    origin_state = Array(I8, STATES * PIECE_ROLES)
    by_enemy_king = Array(I8, MAX_CELLS * MOVE_CLASSES)
    by_own_king = Array(I8, MAX_CELLS * MOVE_CLASSES)
    origin_cell = Array(I8, MAX_CELLS * PIECE_ROLES)  # by the own king


class Weights(Record):
    version = Integer(U8)
    has_neighbours = Integer(U8)  # else the file ends with its rows
    tempo = Integer(I16)
    output = Array(I16, 2 * LANES)  # for the king of the side to move, then the other
    material = Array(I16, 16)  # by kind | PROMOTED
    hand_material = Array(I16, 8 * HAND_ROWS)
    hand_row = Array(U16, 16)  # own kinds, then the enemy's; the count is added
    piece_row = Array(U16, PIECE_CODES)  # as sente's king sees it; the cell is added
    facing = Array(U8, 2 * PIECE_CODES)  # by side and piece
    king_row = Array(U8, BOARD_SIZE)  # for sente
    views = Records(View, VIEWS)
    cell = Array(U8, VIEWS * OFFSETS)  # by view, and a square's offset from the king
    state = Array(U8, 2 * 256)  # by side, and a square's facts: see `state_of`
    placement = Array(I8, PIECE_ROLES * PLACES)  # for sente
    policy = Inner(Policy)
    threat = Array(I8, 2 * PIECE_ROLES * PIECE_ROLES)  # by guarded, victim and attacker
    mobility = Array(I8, SLIDE_DIRECTIONS)  # for each square that a slide of sente reaches
    rows = Records(Row, MAX_ROWS)  # row 0 is all zeros
    neighbour = Array(I8, PIECE_ROLES * NEIGHBOUR_PLACES * FACINGS)  # by role, place and facing
