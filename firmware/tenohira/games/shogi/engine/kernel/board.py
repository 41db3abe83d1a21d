"""The layout of a position, and the attack map that it keeps up to date."""

from ...codes import BOARD_SIZE, WALL
from .memory import I8, U8, U16, U32, Array, Inner, Integer, Record, Records

# Directions 1 to 8 run in reading order round a square, so 9 - d is the opposite of d.
# 9 and 10 are sente's knight jumps, 11 and 12 gote's.
NORTH_WEST, NORTH, NORTH_EAST, WEST, EAST, SOUTH_WEST, SOUTH, SOUTH_EAST = range(1, 9)
FIRST_JUMP = 9
SLIDE_DIRECTIONS = 8
DIRECTIONS = 13

# A side's attacks on a square are one word: their number, then a bit for each direction in
# which a piece steps onto the square, then a bit for each in which one slides onto it.
ATTACK_COUNT = 15
STEP_BIT = 8  # shifted by the direction
SLIDE_BIT = 1 << 15  # the same
SLIDES_SHIFT = 16
ATTACKERS = ~ATTACK_COUNT
BIT_HASH = 0x41F5CB  # tells the 20 attacker bits apart in the top five bits of a 30-bit product

# On a board 17 wide, the difference of two squares names their offset without ambiguity.
WIDE_ROW = 17
WIDE_CENTRE = 8 * WIDE_ROW + 8
OFFSETS = 2 * WIDE_CENTRE + 1

KEY_MASK = (1 << 29) - 1
SENTE_HAND_KEY, GOTE_HAND_KEY = 0x1A2E5C4B, 0x0D3F7196
IN_CHECK = 1 << 29  # added to a key in a list of past positions
PIECE_CODES = WALL + 1
MOVE_STACK = 1100

# Pieces that move alike share a role: the kinds, with every gold-like piece a gold, and these.
HORSE, DRAGON = 8, 9
PIECE_ROLES = 10


class Tables(Record):
    """Facts about the board and the pieces. tables.py fills them in."""

    offset = Array(I8, DIRECTIONS)  # from a square to the next
    direction_of_bit = Array(U8, 32)
    hand_shift = Array(U8, 8)  # where a kind is counted in Side.hand
    wide = Array(U8, BOARD_SIZE)
    direction = Array(U8, OFFSETS)  # by the difference of two wide squares; 0 if not in line
    distance = Array(U8, OFFSETS)  # in king steps, by the same
    role = Array(U8, PIECE_CODES)
    classic_worth = Array(U8, PIECE_CODES)
    logarithm = Array(U8, 64)  # 16 ln(n + 1)
    # By role, side and its direction from a king: bit 0 if a piece there checks the king, and
    # bit `direction` for each of the king's neighbours that it attacks on an empty board.
    covers = Array(U16, PIECE_ROLES * 2 * DIRECTIONS)
    value = Array(U16, PIECE_CODES)  # what a capture gains, for ordering and exchanges
    steps = Array(U32, PIECE_CODES)  # directions, four bits each
    slides = Array(U16, PIECE_CODES)
    reach = Array(U32, PIECE_CODES)  # the same directions, as attack bits
    piece_key = Array(U32, PIECE_CODES)
    square_key = Array(U32, BOARD_SIZE)
    file_bit = Array(U16, BOARD_SIZE)
    # Bit `kind` is set where sente may leave that kind unpromoted, and bit 0 in its far three
    # ranks. Gote's bits are the upper byte.
    rank_rules = Array(U16, BOARD_SIZE)


class Side(Record):
    king = Integer(U8)  # 0 when it has none, as in a mate problem
    piece_count = Integer(U8)
    held_kinds = Integer(U8)  # bit `kind`
    pawn_files = Integer(U16)
    hand = Integer(U32)  # all the counts in one word, each with a spare bit above it
    mobility = Array(U8, SLIDE_DIRECTIONS)  # the attacks of its slides, by direction - 1
    squares = Array(U8, 40)  # of its pieces, in no order
    attacks = Array(U32, BOARD_SIZE)


class Position(Record):
    side = Integer(U8)
    every_move = Integer(U8)  # 0 leaves out the non-promotions that gain nothing
    move_count = Integer(U16)
    move_limit = Integer(U16)  # no square's moves are added beyond this
    board_key = Integer(U32)
    hands = Array(U8, 16)  # by side * 8 + kind
    board = Array(U8, BOARD_SIZE)
    slot = Array(U8, BOARD_SIZE)  # a square's index in Side.squares
    sides = Records(Side, 2)
    tables = Inner(Tables)
    moves = Array(U16, MOVE_STACK)  # a stack of move lists


def role_of(position: Position, piece: int) -> int:
    return position.tables.role[piece]


def wide_offset(position: Position, origin: int, target: int) -> int:
    return position.tables.wide[target] - position.tables.wide[origin] + WIDE_CENTRE


def direction_to(position: Position, origin: int, target: int) -> int:
    return position.tables.direction[wide_offset(position, origin, target)]


def attack_direction(position: Position, attack_bit: int) -> int:
    return position.tables.direction_of_bit[((attack_bit * BIT_HASH) & 0x3FFFFFFF) >> 25]


def first_piece(position: Position, square: int, offset: int) -> int:
    """The first square beyond `square` that holds a piece or a wall."""
    square += offset
    while not position.board[square]:
        square += offset
    return square


def attacker_of(position: Position, square: int, attack_bit: int) -> int:
    """The square of the piece that one bit of an attack word stands for."""
    offset = position.tables.offset[attack_direction(position, attack_bit)]
    return first_piece(position, square, -offset)


def checks_on(position: Position, side: int) -> int:
    """The attack word on a side's king. With no king it is 0: nothing reaches square 0."""
    return position.sides[side ^ 1].attacks[position.sides[side].king]


def in_check(position: Position) -> bool:
    return checks_on(position, position.side) != 0


def position_key(position: Position) -> int:
    """One factor is odd and one even, so passing pieces between the hands changes the key."""
    return (
        position.board_key
        + ((position.sides[0].hand * SENTE_HAND_KEY) & KEY_MASK)
        + ((position.sides[1].hand * GOTE_HAND_KEY) & KEY_MASK)
    ) & KEY_MASK


def history_key(position: Position) -> int:
    return position_key(position) | (IN_CHECK if in_check(position) else 0)
