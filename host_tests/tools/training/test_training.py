"""The trainer's view of a position against the kernel's, and that fitting learns."""

import shutil

import numpy as np
import pytest

from tenohira.games.shogi.codes import FIRST_SQUARE, LAST_SQUARE
from tenohira.games.shogi.engine.driver import PICO_BUFFER_SIZES, Engine
from tenohira.games.shogi.engine.kernel import evaluation, moves, outlook, state
from tenohira.games.shogi.engine.kernel import policy as kernel_policy
from tenohira.games.shogi.engine.kernel.weights import LANE_TOP, LANES, Policy, Weights
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.sfen import parse_sfen
from tenohira_tools.bench.positions import bench_positions
from tenohira_tools.training import features, packing, policy, selfplay, shapes, value
from tenohira_tools.training.samples import SAMPLE, read_samples

SFENS = bench_positions()[::5]


def sample_of(sfen):
    board, hands, side, _ = parse_sfen(sfen)
    sample = np.zeros(1, SAMPLE)
    sample["board"], sample["hands"] = list(board[FIRST_SQUARE : LAST_SQUARE + 1]), list(hands)
    sample["side"] = side
    return sample


@pytest.mark.parametrize("shape", [shapes.FULL, shapes.SMALL], ids=["full", "small"])
def test_the_kernel_computes_what_the_trainer_does(shape):
    dice = np.random.default_rng(1)
    rows = dice.integers(-6, 8, (shape.rows, LANES)) / LANE_TOP
    rows[0] = rows[shapes.ZONE_ROW : shape.piece_row : shape.state_count] = 0
    linear = dice.integers(-100, 100, features.LINEAR_TERMS) / value.SCORE_SCALE
    linear[0] = 0
    network = value.Network(rows, dice.normal(size=(2, LANES)), linear)
    odds = dice.integers(-30, 30, Policy.size) / 16
    weights = Weights(bytearray(packing.pack(shape, network, odds)))
    for sfen in SFENS:
        buffers = [bytearray(size) for size in PICO_BUFFER_SIZES]
        Engine(buffers).start(Game(sfen))
        search = state.Search(buffers[1])
        root, position, sample = search.frames[0], search.position, sample_of(sfen)
        evaluation.update_linear(search, root, weights)
        outlook.update_outlooks(search, root, weights)

        (seen,), (terms,) = features.value_features(sample, shape)
        score = (rows[seen].sum(axis=1).clip(0, 1) ** 2 * network.output).sum()
        score += linear[features.TEMPO] + linear[terms[0]].sum() - linear[terms[1]].sum()
        expected = pytest.approx(score * value.SCORE_SCALE, abs=8)
        assert evaluation.evaluate(search, root, weights) == expected

        moves.add_quiet_moves(position)
        kernel_policy.rank_quiet_moves(search, root, weights, 0)
        indexes = range(position.move_count)
        quiet = np.array([position.moves[index] for index in indexes], np.uint16)
        maps = shape.cells, shape.states
        _, facts = policy.facts_of(sample["board"][0], position.side, 0, quiet, maps)
        ranks = np.append(odds, 0)[facts].sum(axis=1) * (16 << kernel_policy.ODDS_SHIFT)
        assert [search.ranks[index] for index in indexes] == ranks.tolist()


@pytest.mark.skipif(
    not (shutil.which("gpsusi") or shutil.which("gpsusi", path="/usr/games")),
    reason="needs gpsusi, from Debian's gpsshogi",
)
def test_self_play_repeats_and_a_fit_learns_from_it(tmp_path, repository):
    shipped = repository / "firmware/tenohira/games/shogi/engine/weights.bin"
    for name in "ab":
        selfplay.generate(tmp_path / name, 8000, 200, 1, shipped)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    samples = np.random.default_rng(1).permutation(read_samples([tmp_path / "a"]))
    errors = [
        value.fit_network(samples, shapes.SMALL, value.Blend(0, 0), epochs, 1)[1]
        for epochs in (1, 100)
    ]
    assert errors[1] < errors[0] / 2
