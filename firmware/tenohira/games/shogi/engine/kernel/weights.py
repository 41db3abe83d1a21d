"""The layout of the learned weights, as weights.bin holds them. docs/engine.md explains them.

Each king sees the board as if it were sente's and stood on file 5 or to the right of it. The
file holds the maps from squares and pieces to rows, so a smaller board can have coarser ones.
"""

from ...codes import BOARD_SIZE
from .board import OFFSETS, PIECE_CODES, PIECE_ROLES
from .memory import I8, I16, U8, U16, U32, Array, Integer, Record, Records

LANES = 16  # hidden units for each king
ROW_WORDS = LANES // 4
ROW_BIAS = 128  # added to each weight, so that four can be added as one word
LANE_ZERO = 8192  # the same for the sums, two to a word
LANE_TOP = 127  # a unit's input is clipped to 0..LANE_TOP, then squared
OUTPUT_SHIFT = 14
HAND_ROWS = 4  # later pieces of a kind share the last row
NEIGHBOUR_STATES = 27  # own attacks (0, 1, more) x enemy attacks x (empty, own, enemy piece)
VIEWS = 4  # side * 2 + mirrored
MAX_ROWS = 4096

POLICY_CLASSES = PIECE_ROLES + 7
POLICY_ROWS = 256


class Row(Record):
    words = Array(U32, ROW_WORDS)


class Accumulator(Record):
    """The sum of the rows for one king: lanes 4n and 4n + 2, then 4n + 1 and 4n + 3."""

    words = Array(U32, 2 * ROW_WORDS)


class Weights(Record):
    version = Integer(U8)
    tempo = Integer(I16)
    output = Array(I16, 2 * LANES)  # for the king of the side to move, then the other
    material = Array(I16, 16)  # by kind | PROMOTED
    hand_material = Array(I16, 8 * HAND_ROWS)
    piece_row = Array(U16, PIECE_CODES)  # for sente's king; the cell is added
    hand_row = Array(U16, 16)  # own kinds, then the enemy's
    neighbour_row = Array(U16, VIEWS * 8)  # by view and direction - 1; the state is added
    king_row = Array(U16, BOARD_SIZE)
    cell = Array(U8, VIEWS * OFFSETS)  # by view, and a square's offset from the king
    placement = Array(I8, PIECE_ROLES * BOARD_SIZE)
    rows = Records(Row, MAX_ROWS)
