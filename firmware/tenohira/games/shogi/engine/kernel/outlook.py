"""Keeps each king's outlook in step with the moves.

An outlook is the position as one king sees it: the inputs of that king's hidden units, which
other engines call an accumulator. It sums one row of weights for each piece on the board, by its
offset from the king, one for each piece in hand, and one for each square in the king's zone.
"""

from ...codes import (
    FIRST_SQUARE,
    KIND,
    LAST_SQUARE,
    PAWN,
    ROW,
    WALL,
    is_drop,
    origin_of,
    target_of,
)
from .board import OFFSETS, WIDE_CENTRE, Position
from .making import promotion_of
from .memory import unrolled
from .state import Frame, Outlook, Search
from .weights import HAND_ROWS, ROW_WORDS, STATE_BITS, WORD_MASK, ZONE_RANKS, Row, Weights

CENTRE = (FIRST_SQUARE + LAST_SQUARE) >> 1  # stands in for a missing king
_AFRESH_EFFORT = 12
_STATE_MASK = (1 << STATE_BITS) - 1


def as_sente(square: int, side: int) -> int:
    return 2 * CENTRE - square if side else square


def king_or_centre(position: Position, side: int) -> int:
    return position.sides[side].king if position.sides[side].king else CENTRE


def cell_of(position: Position, weights: Weights, outlook: Outlook, square: int) -> int:
    return weights.cell[outlook.first_cell + position.tables.wide[square]]


def state_of(position: Position, weights: Weights, side: int, square: int) -> int:
    """From a square's owner and both sides' attacks on it. Eight attacks count as none."""
    return weights.state[
        side * 256
        + (position.board[square] >> 4) * 64
        + (position.sides[0].attacks[square] & 7) * 8
        + (position.sides[1].attacks[square] & 7)
    ]


def piece_row(weights: Weights, side: int, piece: int) -> int:
    return weights.piece_row[piece ^ (WALL * side)]


def hand_row(weights: Weights, enemy: int, kind: int, before: int) -> int:
    """For the piece that joins `before` others of its kind."""
    return weights.hand_row[enemy * 8 + kind] + min(before, HAND_ROWS - 1)


def exchange_rows(sums: Row, before: Row, added: Row, removed: Row) -> None:
    for word in unrolled(ROW_WORDS):
        lanes = (before.words[word] + added.words[word] - removed.words[word]) & WORD_MASK
        sums.words[word] = lanes


def add_row(sums: Row, added: Row) -> None:
    for word in unrolled(ROW_WORDS):
        sums.words[word] = (sums.words[word] + added.words[word]) & WORD_MASK


def look_afresh(position: Position, weights: Weights, side: int, outlook: Outlook) -> None:
    """All but the zone, whose squares are left in state 0, with rows of zeros."""
    king = king_or_centre(position, side)
    seen = as_sente(king, side)
    outlook.view = side * 2 + (position.tables.file_bit[seen] > (1 << 5))
    outlook.first_cell = outlook.view * OFFSETS + WIDE_CENTRE - position.tables.wide[king]
    for rank in range(ZONE_RANKS):
        outlook.zone[rank] = 0
    sums = outlook.sums
    exchange_rows(sums, weights.rows[weights.king_row[seen]], weights.rows[0], weights.rows[0])
    for owner_side in range(2):
        owner = position.sides[owner_side]
        for index in range(owner.piece_count):
            square = owner.squares[index]
            if square != position.sides[side].king:
                row = piece_row(weights, side, position.board[square])
                add_row(sums, weights.rows[row + cell_of(position, weights, outlook, square)])
        for kind in range(PAWN, KIND + 1):
            for before in range(position.hands[owner_side * 8 + kind]):
                add_row(sums, weights.rows[hand_row(weights, owner_side ^ side, kind, before)])


def follow_pieces(position: Position, weights: Weights, parent: Frame, outlook: Outlook) -> None:
    """The parent's move, as the king that stayed in place sees it."""
    side = outlook.view >> 1
    mover = position.side ^ 1
    move = parent.move
    piece = position.board[target_of(move)]
    origin = origin_of(move)
    if is_drop(move):
        removed = hand_row(weights, mover ^ side, origin, position.hands[mover * 8 + origin])
    else:
        removed = piece_row(weights, side, piece ^ promotion_of(move))
        removed += cell_of(position, weights, outlook, origin)
    cell = cell_of(position, weights, outlook, target_of(move))
    added = piece_row(weights, side, piece) + cell
    sums = outlook.sums
    exchange_rows(sums, parent.outlooks[side].sums, weights.rows[added], weights.rows[removed])
    if parent.captured:
        kind = parent.captured & KIND
        added = hand_row(weights, mover ^ side, kind, position.hands[mover * 8 + kind] - 1)
        removed = piece_row(weights, side, parent.captured) + cell
        exchange_rows(sums, sums, weights.rows[added], weights.rows[removed])


def change_zone_rank(weights: Weights, outlook: Outlook, rank: int, states: int) -> None:
    former = outlook.zone[rank]
    outlook.zone[rank] = states
    slot = 3 * rank
    while former != states:
        if (former ^ states) & _STATE_MASK:
            first = weights.views[outlook.view].zone_row[slot]
            added = weights.rows[first + (states & _STATE_MASK)]
            removed = weights.rows[first + (former & _STATE_MASK)]
            exchange_rows(outlook.sums, outlook.sums, added, removed)
        former >>= STATE_BITS
        states >>= STATE_BITS
        slot += 1


def watch_zone(position: Position, weights: Weights, outlook: Outlook) -> None:
    side = outlook.view >> 1
    forward = (2 * side - 1) * ROW
    left = king_or_centre(position, side) - forward - 1
    for rank in unrolled(ZONE_RANKS):  # 2% of a node, for 360 bytes
        states = 0
        for file in unrolled(3):
            states += state_of(position, weights, side, left + file) << (STATE_BITS * file)
        if states != outlook.zone[rank]:
            change_zone_rank(weights, outlook, rank, states)
        left += forward


def update_outlooks(search: Search, frame: Frame, weights: Weights) -> None:
    """The zones wait for an evaluation, which a node in check never needs."""
    position = search.position
    parent = search.frames[max(search.ply - 1, 0)]
    for side in range(2):
        outlook = frame.outlooks[side]
        if not search.ply or (parent.move and target_of(parent.move) == position.sides[side].king):
            look_afresh(position, weights, side, outlook)
            search.effort += _AFRESH_EFFORT
        else:
            before = parent.outlooks[side]
            outlook.view = before.view
            outlook.first_cell = before.first_cell
            for rank in unrolled(ZONE_RANKS):
                outlook.zone[rank] = before.zone[rank]
            if parent.move:
                follow_pieces(position, weights, parent, outlook)
            else:
                exchange_rows(outlook.sums, before.sums, weights.rows[0], weights.rows[0])
