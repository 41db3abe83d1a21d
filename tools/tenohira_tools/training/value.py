"""Fits the evaluation to the samples' labels."""

from dataclasses import dataclass, replace

import numba
import numpy as np

from tenohira.games.shogi.codes import KIND
from tenohira.games.shogi.engine.kernel import classic
from tenohira.games.shogi.engine.kernel.weights import HAND_ROWS, LANE_TOP, LANES, THREAT_SHIFT
from tenohira_tools.training import features, shapes
from tenohira_tools.training.optimiser import Parameter, batches
from tenohira_tools.training.samples import UNSEARCHED

SCORE_SCALE = 600  # a score of this many hundredths is odds of e to 1
_BATCH = 4096
_HELD_OUT = 40  # one part in so many, from the end: whole games that the fit never sees
_WIDTH = 16  # LANES, padded to suit the PC's vector unit
# A lane holds -512 to 511. The fit pulls back any sum that goes beyond half of that.
_SAFE_INPUT = np.float32(256 / LANE_TOP)
_LANE_PULL = np.float32(0.02)
_Layers = tuple[np.ndarray, np.ndarray, np.ndarray]


@dataclass(frozen=True)
class Network:
    """In natural units: rows give 1 at LANE_TOP, and the score is in SCORE_SCALEs."""

    rows: np.ndarray
    output: np.ndarray
    linear: np.ndarray


@dataclass(frozen=True)
class Blend:
    """The share of each label in a searched position's target. The rest is the teacher's."""

    search: float
    result: float


@dataclass(frozen=True)
class _Pace:
    rows: float
    linear: float
    decay: float  # of a row's own part


_AFRESH = _Pace(rows=0.002, linear=0.001, decay=0.8)
_REFINING = _Pace(rows=0.001, linear=0.002, decay=1)


def material_network(shape: shapes.Shape) -> Network:
    """Knows Classic's piece values and nothing else."""
    linear = np.zeros(features.LINEAR_TERMS, np.float32)
    for form, tenths in classic.WORTH.items():
        linear[features.MATERIAL + form] = 10 * tenths / SCORE_SCALE
        if form <= KIND:
            first = features.HAND_MATERIAL + form * HAND_ROWS
            linear[first : first + HAND_ROWS] = 10 * tenths / SCORE_SCALE
    return Network(np.zeros((shape.rows, LANES)), np.zeros((2, LANES)), linear)


def _targets(samples: np.ndarray, blend: Blend) -> np.ndarray:
    def chance(scores: np.ndarray) -> np.ndarray:
        return 1 / (1 + np.exp(-scores.astype(np.float32) / SCORE_SCALE))

    teacher = chance(samples["teacher"])
    blended = (1 - blend.search - blend.result) * teacher + blend.search * chance(samples["score"])
    blended += blend.result * (samples["result"] + 1) / 2
    return np.where(samples["score"] == UNSEARCHED, teacher, blended).astype(np.float32)


def _families(shape: shapes.Shape) -> np.ndarray:
    """For each row, three shared rows that are added to it, so that rare rows learn from kin."""
    coarse = np.zeros(shape.cell_count, int)
    coarse[shape.cells] = shapes.SMALL.cells
    keys: list[tuple[object, ...]] = [(None, None, None)] * shape.rows
    for row in range(shapes.KING_ROW, shapes.HAND_ROW):
        keys[row] = ("king", ("king rank", (row - shapes.KING_ROW) // 5), None)
    for row, kind in enumerate(np.repeat(range(16), shapes.HAND_ROW_COUNTS), shapes.HAND_ROW):
        keys[row] = (("hand", kind), None, None)
    for row in range(shapes.ZONE_ROW, shape.piece_row):
        slot, state = divmod(row - shapes.ZONE_ROW, shape.state_count)
        if state:
            keys[row] = (
                ("state", state),
                ("rank", slot // 3, state),
                ("attacks", slot, state % 9),
            )
    for row in range(shape.piece_row, shape.rows):
        piece, cell = divmod(row - shape.piece_row, shape.cell_count)
        keys[row] = (("piece", piece), ("near", piece, coarse[cell]), ("cell", piece >= 9, cell))
    numbers: dict[object, int] = {None: 0}
    return np.array([[numbers.setdefault(key, len(numbers)) for key in kin] for kin in keys])


@numba.njit(fastmath=True, inline="always")
def _clipped(unit: np.float32) -> np.float32:
    return min(max(unit, np.float32(0)), np.float32(1))


@numba.njit(fastmath=True, inline="always")
def _forward(seen: np.ndarray, owned: np.ndarray, weights: _Layers, units: np.ndarray) -> float:
    """One sample's score. Leaves the inputs of its hidden units in `units`."""
    rows, output, linear = weights
    score = linear[features.TEMPO]
    units[:] = 0
    for turn in range(2):
        for row in seen[turn]:
            if not row:
                break
            for lane in range(_WIDTH):
                units[turn, lane] += rows[row, lane]
        for lane in range(_WIDTH):
            score += _clipped(units[turn, lane]) ** 2 * output[turn, lane]
        for term in owned[turn]:
            if not term:
                break
            score += -linear[term] if turn else linear[term]
    return score


@numba.njit(fastmath=True)
def _run_batch(data: _Layers, weights: _Layers, gradients: _Layers) -> float:
    """Adds to the gradients of (rows, output, linear). Returns the sum of the squared errors."""
    seen, owned, targets = data
    output = weights[1]
    units = np.zeros((2, _WIDTH), np.float32)
    slopes = np.zeros(_WIDTH, np.float32)
    squares = 0.0
    for sample in range(len(targets)):
        score = _forward(seen[sample], owned[sample], weights, units)
        chance = 1 / (1 + np.exp(-score))
        error = chance - targets[sample]
        squares += error * error
        slope = np.float32(error * chance * (1 - chance))
        gradients[2][features.TEMPO] += slope
        for turn in range(2):
            for lane in range(_WIDTH):
                raw = units[turn, lane]
                unit = _clipped(raw)
                gradients[1][turn, lane] += slope * unit * unit
                slopes[lane] = 2 * slope * unit * output[turn, lane] if unit < 1 else 0
                slopes[lane] += _LANE_PULL * (raw - min(max(raw, -_SAFE_INPUT), _SAFE_INPUT))
            for row in seen[sample, turn]:
                if not row:
                    break
                for lane in range(_WIDTH):
                    gradients[0][row, lane] += slopes[lane]
            for term in owned[sample, turn]:
                if not term:
                    break
                gradients[2][term] += -slope if turn else slope
    return squares


@numba.njit
def _share_gradient(gradient: np.ndarray, families: np.ndarray, shared: np.ndarray) -> None:
    for row in range(len(families)):
        for family in families[row]:
            if family:
                shared[family] += gradient[row]


def _padded(lanes: np.ndarray) -> np.ndarray:
    return np.pad(lanes, ((0, 0), (0, _WIDTH - LANES))).astype(np.float32)


def fit_network(
    samples: np.ndarray,
    shape: shapes.Shape,
    blend: Blend,
    epochs: int,
    seed: int,
    start: Network | None = None,
) -> tuple[Network, float]:
    """The network, and its mean squared error in winning chance on the held-out samples.

    With a `start`, the fit is of changes to it, and decay pulls back towards it.
    """
    quiet = np.flatnonzero(samples["quiet"] == 1)
    families = _families(shape)
    kin = np.zeros((families.max() + 1, _WIDTH))
    pace = _REFINING if start else _AFRESH
    if not start:
        noise = np.random.default_rng(seed)
        kin += noise.normal(0, 0.015, kin.shape)
        kin[0], kin[families[shapes.KING_ROW, 0]] = 0, 0.4
        first_output = noise.normal(0, 0.5, LANES)
        start = replace(material_network(shape), output=np.stack([first_output, -first_output]))
    first_rows = _padded(start.rows)
    own = Parameter(np.zeros((shape.rows, _WIDTH)), rate=pace.rows, decay=pace.decay)
    shared = Parameter(kin, rate=pace.rows, decay=0.08)
    output = Parameter(_padded(start.output), rate=5 * pace.rows)
    linear = Parameter(start.linear, rate=pace.linear)
    gradients = own.gradient, output.gradient, linear.gradient

    def weights() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The rows are rounded as the board will hold them, so the fit makes up for it."""
        rows = first_rows + own.values + shared.values[families].sum(axis=1)
        rows[:, LANES:] = 0
        return np.round(rows * LANE_TOP) / np.float32(LANE_TOP), output.values, linear.values

    def run(batch: np.ndarray) -> float:
        """Features take five times a sample's memory, so each batch works out its own."""
        chosen = samples.take(batch)
        data = (*features.value_features(chosen, shape), _targets(chosen, blend))
        return _run_batch(data, weights(), gradients)

    fitted = len(quiet) - len(quiet) // _HELD_OUT
    steps = batches(fitted, _BATCH, epochs, seed)
    for number, batch in enumerate(steps):
        run(quiet[batch])
        _share_gradient(own.gradient, families, shared.gradient)
        for parameter in (own, shared, output, linear):
            parameter.step(number, len(steps))
        for terms, most in (
            (linear.values[features.PLACEMENT : features.THREAT], 127),
            (linear.values[features.THREAT : features.MOBILITY], 127 << THREAT_SHIFT),
            (linear.values[features.MOBILITY : features.NEIGHBOUR], 127),
            (linear.values[features.NEIGHBOUR :], 63),  # two of them share a byte
        ):
            np.clip(terms, -most / SCORE_SCALE, most / SCORE_SCALE, out=terms)
    held_out = quiet[fitted:]
    error = sum(map(run, np.array_split(held_out, len(held_out) // _BATCH + 1))) / len(held_out)
    return Network(weights()[0][:, :LANES], output.values[:, :LANES], linear.values), error
