"""The learned evaluation: material, placement, neighbours, mobility, threats and the network."""

from ...codes import FIRST_SQUARE, KIND, PAWN, is_drop, origin_of, owner_of, target_of
from .board import ATTACKERS, PIECE_ROLES, SLIDE_DIRECTIONS, Position, attacker_of, role_of
from .making import FORM, promotion_of
from .memory import unrolled
from .neighbours import neighbours_gain, neighbours_total
from .outlook import as_sente, watch_zone
from .state import FOUL, Frame, Search
from .weights import (
    HAND_ROWS,
    LANE_BITS,
    LANE_TOP,
    LANE_ZERO,
    LANES,
    OUTPUT_SHIFT,
    PLACES,
    ROW_WORDS,
    THREAT_SHIFT,
    Row,
    Weights,
)

_LIMIT = FOUL - 2000
NETWORK_GAIN = 18  # sixteenths: the fit is timid, and games are won by trusting it more
INITIATIVE = 25  # for the side to move, beyond what the fit finds in quiet positions
_BLIND_NOISE = 100  # a level that misjudges by a pawn overlooks threats too, as a beginner does


def hand_worth(weights: Weights, kind: int, before: int) -> int:
    """For the piece that joins `before` others of its kind."""
    return weights.hand_material[kind * HAND_ROWS + min(before, HAND_ROWS - 1)]


def piece_worth(position: Position, weights: Weights, piece: int, square: int) -> int:
    place = role_of(position, piece) * PLACES + as_sente(square, owner_of(piece)) - FIRST_SQUARE
    return weights.material[piece & FORM] + weights.placement[place]


def linear_total(position: Position, weights: Weights, side: int) -> int:
    owner = position.sides[side]
    total = 0
    for index in range(owner.piece_count):
        square = owner.squares[index]
        total += piece_worth(position, weights, position.board[square], square)
    for kind in range(PAWN, KIND + 1):
        for before in range(position.hands[side * 8 + kind]):
            total += hand_worth(weights, kind, before)
    return total


def linear_gain(position: Position, weights: Weights, parent: Frame) -> int:
    """What the parent's move gained for its mover."""
    move = parent.move
    hand = (position.side ^ 1) * 8
    origin = origin_of(move)
    piece = position.board[target_of(move)]
    gain = piece_worth(position, weights, piece, target_of(move))
    if is_drop(move):
        return gain - hand_worth(weights, origin, position.hands[hand + origin])
    if parent.captured:
        kind = parent.captured & KIND
        gain += hand_worth(weights, kind, position.hands[hand + kind] - 1)
        gain += piece_worth(position, weights, parent.captured, target_of(move))
    return gain - piece_worth(position, weights, piece ^ promotion_of(move), origin)


def update_linear(search: Search, frame: Frame, weights: Weights) -> None:
    position = search.position
    if search.ply:
        parent = search.frames[search.ply - 1]
        total = -parent.linear
        if parent.move:
            total -= linear_gain(position, weights, parent)
            if weights.has_neighbours:
                total -= neighbours_gain(position, weights, parent)
    else:
        total = linear_total(position, weights, position.side)
        total -= linear_total(position, weights, position.side ^ 1)
        if weights.has_neighbours:
            total += neighbours_total(position, weights)
    frame.linear = total


def hidden_output(sums: Row, weights: Weights, first_lane: int) -> int:
    total = 0
    for word in range(ROW_WORDS):
        lanes = sums.words[word]
        for lane in unrolled(3):
            if lanes & (LANE_ZERO << (LANE_BITS * lane)):  # the top bit: the sum is not negative
                unit = min((lanes >> (LANE_BITS * lane)) & (LANE_ZERO - 1), LANE_TOP)
                total += unit * unit * weights.output[first_lane + 3 * word + lane]
    return total >> OUTPUT_SHIFT


def threats_on(position: Position, weights: Weights, side: int, square: int) -> int:
    attackers = position.sides[side ^ 1].attacks[square] & ATTACKERS
    row = role_of(position, position.board[square]) * PIECE_ROLES
    if position.sides[side].attacks[square]:
        row += PIECE_ROLES * PIECE_ROLES
    total = 0
    while attackers:
        bit = attackers & -attackers
        attackers ^= bit
        attacker = attacker_of(position, square, bit)
        total += weights.threat[row + role_of(position, position.board[attacker])]
    return total


def threat_total(position: Position, weights: Weights, side: int) -> int:
    """What the attacks on a side's pieces are worth to it."""
    owner = position.sides[side]
    enemy = position.sides[side ^ 1]
    total = 0
    for index in range(owner.piece_count):
        if enemy.attacks[owner.squares[index]]:
            total += threats_on(position, weights, side, owner.squares[index])
    return total << THREAT_SHIFT


def mobility_lead(position: Position, weights: Weights) -> int:
    """For the side to move."""
    total = 0
    for direction in range(SLIDE_DIRECTIONS):
        lead = position.sides[0].mobility[direction]
        lead -= position.sides[1].mobility[SLIDE_DIRECTIONS - 1 - direction]
        total += lead * weights.mobility[direction]
    return -total if position.side else total


def evaluate(search: Search, frame: Frame, weights: Weights) -> int:
    """For the side to move, in hundredths of a pawn."""
    position = search.position
    total = frame.linear + weights.tempo + INITIATIVE + mobility_lead(position, weights)
    for turn in range(2):
        side = position.side ^ turn
        outlook = frame.outlooks[side]
        watch_zone(position, weights, outlook)
        total += (hidden_output(outlook.sums, weights, turn * LANES) * NETWORK_GAIN) >> 4
        if search.noise < _BLIND_NOISE:
            threats = threat_total(position, weights, side)
            total += -threats if turn else threats
    return max(min(total, _LIMIT), -_LIMIT)
