"""Rounds a fitted network and policy into the bytes of a weights file."""

from collections.abc import Iterable

import numpy as np

from tenohira.games.shogi import codes
from tenohira.games.shogi.engine.kernel import weights as layout
from tenohira.games.shogi.engine.kernel.board import PIECE_CODES, PIECE_ROLES, SLIDE_DIRECTIONS
from tenohira.games.shogi.engine.kernel.memory import CheckedIntegers, offset_of
from tenohira.games.shogi.engine.kernel.tables import SQUARES
from tenohira_tools.errors import ToolError
from tenohira_tools.training import features, former_weights, shapes
from tenohira_tools.training.features import facing_of
from tenohira_tools.training.value import SCORE_SCALE, Network

_ODDS_SCALE = 16
_ESP32_RAM = 0x3FFA_E000  # from here to the last 30-bit number
_RP2_RAM = range(0x2000_0000, 0x2008_2000)
_HEAP_BLOCK_BYTES = 16
_OUTPUT_SCALE = SCORE_SCALE * (1 << layout.OUTPUT_SHIFT) / layout.LANE_TOP**2
_LANE_SHIFTS = layout.LANE_BITS * np.arange(3)
_PLACES = [
    role * layout.PLACES + square - codes.FIRST_SQUARE
    for role in range(PIECE_ROLES)
    for square in SQUARES
]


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
    _fill(weights.hand_row, shapes.FIRST_HAND_ROWS)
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
    cells: list[int] = []
    for view in range(layout.VIEWS):
        down = -1 if view & 2 else 1
        right = -down if view & 1 else down
        cells.extend(shape.cells[::down, ::right].ravel())
        zone_rows = shapes.ZONE_ROW + slots[:, ::right].ravel() * shape.state_count
        _fill(weights.views[view].zone_row, zone_rows)
    _fill(weights.cell, cells)


def _write_linear(weights: layout.Weights, linear: np.ndarray) -> None:
    weights.tempo = round(linear[features.TEMPO])
    _fill(weights.material, linear[features.MATERIAL : features.HAND_MATERIAL])
    _fill(weights.hand_material, linear[features.HAND_MATERIAL : features.PLACEMENT])
    for place, value in zip(_PLACES, linear[features.PLACEMENT :]):
        weights.placement[place] = round(value)
    _fill(weights.threat, linear[features.THREAT : features.MOBILITY] / (1 << layout.THREAT_SHIFT))
    _fill(weights.mobility, linear[features.MOBILITY : features.NEIGHBOUR])


def _neighbour_bytes(linear: np.ndarray) -> bytes:
    """The fit gives each piece of a pair a term of its own. The kernel wants the pair's total."""
    terms = linear[features.NEIGHBOUR :].reshape(PIECE_ROLES, 3, 2, layout.FACINGS)
    friends, foes = slice(1, 1 + PIECE_ROLES), slice(1 + PIECE_ROLES, None)
    totals = terms.copy()
    totals[..., friends] += terms[:, ::-1, :, friends].swapaxes(0, 3)  # it sees this one behind
    totals[..., foes] -= terms[..., foes].swapaxes(0, 3)
    totals[:, 1, 0] = totals[..., 0] = 0  # the piece itself, and empty squares
    return np.round(totals).astype(np.int8).tobytes()


def _row_bytes(rows: np.ndarray) -> bytes:
    lanes = np.round(rows * layout.LANE_TOP).astype(np.int64)
    lanes[shapes.KING_ROW : shapes.HAND_ROW] += layout.LANE_ZERO
    words = (lanes.reshape(-1, 3) << _LANE_SHIFTS).sum(axis=1)
    return _unlike_addresses(words & layout.WORD_MASK).astype("<u4").tobytes()


def _unlike_addresses(words: np.ndarray) -> np.ndarray:
    """Set a bit that the kernel masks off in each word that could be a heap address.

    The collector would take it for a pointer, and keep whatever screen lay there for good.
    """
    in_ram = (words >= _ESP32_RAM) | ((words >= _RP2_RAM.start) & (words < _RP2_RAM.stop))
    like = in_ram & (words % _HEAP_BLOCK_BYTES == 0)
    return np.where(like, words | layout.WORD_MASK + 1, words)


def pack(shape: shapes.Shape, network: Network, odds: np.ndarray) -> bytes:
    buffer = bytearray(offset_of(layout.Weights, "rows"))
    weights = layout.Weights(buffer)
    weights.version = layout.VERSION
    weights.has_neighbours = shape.has_neighbours
    _write_maps(weights, shape)
    _write_linear(weights, network.linear * SCORE_SCALE)
    _fill(weights.output, network.output.ravel() * _OUTPUT_SCALE)
    rounded = np.clip(np.round(odds * _ODDS_SCALE), -127, 127).astype(np.int8)
    start = offset_of(layout.Weights, "policy")
    buffer[start : start + len(rounded)] = rounded.tobytes()
    neighbours = _neighbour_bytes(network.linear * SCORE_SCALE) if shape.has_neighbours else b""
    return bytes(buffer) + _row_bytes(network.rows) + neighbours


def _read_rows(data: bytes, zero: int) -> np.ndarray:
    words = np.frombuffer(data, "<u4").astype(np.int64).reshape(-1, layout.ROW_WORDS)
    every_lane, middle = (1 << _LANE_SHIFTS).sum(), 1 << (layout.LANE_BITS - 1)
    words[shapes.KING_ROW : shapes.HAND_ROW] -= zero * every_lane
    lanes = ((words + middle * every_lane)[..., None] >> _LANE_SHIFTS) & layout.LANE_MASK
    return (lanes.reshape(-1, layout.LANES) - middle) / layout.LANE_TOP


def unpack(shape: shapes.Shape, data: bytes) -> tuple[Network, np.ndarray]:
    """The network and the odds in a weights file of any version."""
    zero = layout.LANE_ZERO
    if data[:1] == b"\x01":
        data = former_weights.from_version_2(shape, former_weights.from_version_1(data))
        zero = former_weights.VERSION_1_LANE_ZERO
    elif data[:1] == b"\x02":
        data = former_weights.from_version_2(shape, data)
    elif data[:1] != bytes([layout.VERSION]):
        raise ToolError("these are not weights of any known version")
    first_row = offset_of(layout.Weights, "rows")
    rows_end = first_row + shape.rows * layout.Row.size
    if len(data) != (layout.Weights.size if shape.has_neighbours else rows_end):
        raise ToolError("the weights are cut short, or of another shape")
    data = data.ljust(layout.Weights.size, b"\0")

    def field(name: str, code: str, count: int) -> np.ndarray:
        return np.frombuffer(data, code, count, offset_of(layout.Weights, name)).astype(float)

    linear = [
        np.zeros(features.TEMPO),
        field("tempo", "<i2", 1),
        field("material", "<i2", features.HAND_MATERIAL - features.MATERIAL),
        field("hand_material", "<i2", features.PLACEMENT - features.HAND_MATERIAL),
        field("placement", "i1", PIECE_ROLES * layout.PLACES)[_PLACES],
        field("threat", "i1", features.MOBILITY - features.THREAT) * 2**layout.THREAT_SHIFT,
        field("mobility", "i1", SLIDE_DIRECTIONS),
        field("neighbour", "i1", features.LINEAR_TERMS - features.NEIGHBOUR) / 2,
    ]
    output = field("output", "<i2", 2 * layout.LANES).reshape(2, -1) / _OUTPUT_SCALE
    rows = _read_rows(data[first_row:rows_end], zero)
    network = Network(rows, output, np.concatenate(linear) / SCORE_SCALE)
    return network, field("policy", "i1", layout.Policy.size) / _ODDS_SCALE
