"""Rounds a fitted network and policy into the bytes of a weights file."""

from collections.abc import Iterable

import numpy as np

from tenohira.games.shogi import codes
from tenohira.games.shogi.engine.kernel import weights as layout
from tenohira.games.shogi.engine.kernel.board import PIECE_CODES, PIECE_ROLES
from tenohira.games.shogi.engine.kernel.memory import CheckedIntegers, offset_of
from tenohira.games.shogi.engine.kernel.tables import SQUARES
from tenohira_tools.training import features, shapes
from tenohira_tools.training.policy import facing_of
from tenohira_tools.training.value import SCORE_SCALE, Network

_ODDS_SCALE = 16
_ESP32_RAM = 0x3FFA_E000  # from here to the last 30-bit number
_HEAP_BLOCK_BYTES = 16


def _fill(target: CheckedIntegers, values: Iterable[float]) -> None:
    for index, value in enumerate(values):
        target[index] = round(value)


def _state(side: int, facts: int) -> int:
    """The inverse of the kernel's `state_of`."""
    holder, attacks = facts >> 6, (facts >> 3 & 7, facts & 7)
    if holder == 3:
        return 0
    held = holder and 1 + (holder - 1 != side)
    return 1 + held * 9 + min(attacks[side], 2) * 3 + min(attacks[side ^ 1], 2)


def _write_maps(weights: layout.Weights, shape: shapes.Shape) -> None:
    for index in range(16):
        if index & 7:
            weights.hand_row[index] = shapes.HAND_ROW + (index - 1 - index // 8) * layout.HAND_ROWS
    for piece in range(codes.owner_bit(codes.SENTE) + 1, codes.WALL):
        piece_class = max(codes.owner_of(piece) * PIECE_ROLES + int(features.ROLES[piece]) - 1, 0)
        weights.piece_row[piece] = shape.piece_row + piece_class * shape.cell_count
    for place, square in enumerate(SQUARES):
        weights.king_row[square] = shapes.KING_ROW + place // 9 * 5 + abs(place % 9 - 4)
    sides = (codes.SENTE, codes.GOTE)
    _fill(
        weights.facing, (facing_of(piece, side) for side in sides for piece in range(PIECE_CODES))
    )
    _fill(weights.state, (shape.states[_state(side, at)] for side in sides for at in range(256)))
    slots = np.arange(shapes.ZONE_SQUARES).reshape(-1, 3)
    for view in range(layout.VIEWS):
        down = -1 if view & 2 else 1
        right = -down if view & 1 else down
        _fill(weights.views[view].cell, shape.cells[::down, ::right].ravel())
        zone_rows = shapes.ZONE_ROW + slots[:, ::right].ravel() * shape.state_count
        _fill(weights.views[view].zone_row, zone_rows)


def _write_linear(weights: layout.Weights, linear: np.ndarray) -> None:
    weights.tempo = round(linear[features.TEMPO])
    _fill(weights.material, linear[features.MATERIAL : features.HAND_MATERIAL])
    _fill(weights.hand_material, linear[features.HAND_MATERIAL : features.PLACEMENT])
    for index, value in enumerate(linear[features.PLACEMENT :]):
        role, place = divmod(index, 81)
        weights.placement[role * layout.PLACES + SQUARES[place] - codes.FIRST_SQUARE] = round(
            value
        )


def _row_bytes(rows: np.ndarray) -> bytes:
    lanes = np.round(rows * layout.LANE_TOP).astype(np.int64)
    lanes[shapes.KING_ROW : shapes.HAND_ROW] += layout.LANE_ZERO
    words = (lanes.reshape(-1, 3) << layout.LANE_BITS * np.arange(3)).sum(axis=1)
    return _unlike_addresses(words & layout.WORD_MASK).astype("<u4").tobytes()


def _unlike_addresses(words: np.ndarray) -> np.ndarray:
    """Set a bit that the kernel masks off in each word that could be an ESP32's heap address.

    The collector would take it for a pointer, and keep whatever screen lay there for good.
    """
    like = (words >= _ESP32_RAM) & (words % _HEAP_BLOCK_BYTES == 0)
    return np.where(like, words | layout.WORD_MASK + 1, words)


def pack(shape: shapes.Shape, network: Network, odds: np.ndarray) -> bytes:
    buffer = bytearray(offset_of(layout.Weights, "rows"))
    weights = layout.Weights(buffer)
    weights.version = layout.VERSION
    _write_maps(weights, shape)
    _write_linear(weights, network.linear * SCORE_SCALE)
    output_scale = SCORE_SCALE * (1 << layout.OUTPUT_SHIFT) / layout.LANE_TOP**2
    _fill(weights.output, network.output.ravel() * output_scale)
    rounded = np.clip(np.round(odds * _ODDS_SCALE), -127, 127).astype(np.int8)
    start = offset_of(layout.Weights, "policy")
    buffer[start : start + len(rounded)] = rounded.tobytes()
    return bytes(buffer) + _row_bytes(network.rows)
