"""The trainer's view of a position against the kernel's, and that fitting learns."""

import random
import shutil
from pathlib import Path

import numpy as np
import pytest

from tenohira.games.shogi.codes import FIRST_SQUARE, LAST_SQUARE
from tenohira.games.shogi.engine.driver import PICO_BUFFER_SIZES, Engine
from tenohira.games.shogi.engine.kernel import evaluation, moves, outlook, state
from tenohira.games.shogi.engine.kernel import policy as kernel_policy
from tenohira.games.shogi.engine.kernel.weights import (
    LANE_TOP,
    LANE_ZERO,
    LANES,
    THREAT_SHIFT,
    Policy,
    Weights,
)
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.sfen import parse_sfen
from tenohira_tools.bench.positions import bench_positions
from tenohira_tools.errors import ToolError
from tenohira_tools.kernel.backends import ENGINE_FOLDER
from tenohira_tools.training import features, packing, policy, selfplay, shapes, value
from tenohira_tools.training.samples import SAMPLE, read_samples

SFENS = bench_positions()[::5]
SHIPPED = [("weights.bin", shapes.FULL), ("weights_small.bin", shapes.SMALL)]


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
    neighbours = linear[features.NEIGHBOUR :]
    neighbours[:] = dice.integers(-60, 60, len(neighbours)) / value.SCORE_SCALE
    linear[features.THREAT : features.MOBILITY] *= 1 << THREAT_SHIFT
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
        score *= evaluation.NETWORK_GAIN / 16
        score += linear[features.TEMPO] + linear[terms[0]].sum() - linear[terms[1]].sum()
        expected = pytest.approx(score * value.SCORE_SCALE + evaluation.INITIATIVE, abs=8)
        assert evaluation.evaluate(search, root, weights) == expected

        moves.add_quiet_moves(position)
        kernel_policy.rank_quiet_moves(search, root, weights, 0)
        indexes = range(position.move_count)
        quiet = np.array([position.moves[index] for index in indexes], np.uint16)
        maps = shape.cells, shape.states
        _, facts = policy.facts_of(sample["board"][0], position.side, 0, quiet, maps)
        ranks = np.append(odds, 0)[facts].sum(axis=1) * (16 << kernel_policy.ODDS_SHIFT)
        assert [search.ranks[index] for index in indexes] == ranks.tolist()


@pytest.mark.parametrize(("name", "shape"), SHIPPED)
def test_unpacking_loses_nothing(name, shape):
    data = (ENGINE_FOLDER / name).read_bytes()
    assert packing.pack(shape, *packing.unpack(shape, data)) == data
    for damaged in (b"", data[:-4], b"\x09" + data[1:]):
        with pytest.raises(ToolError, match="weights"):
            packing.unpack(shape, damaged)


@pytest.mark.parametrize(
    ("sfen", "score"),  # by the kernel that read version 1
    [
        (
            "lnsg1k2l/1r2g1P2/p1pppps1p/1p3n1pl/3P2pn1/2P2R3/PPB1PP2P/1SG1G1+p2/LN1K3+b1 w s 52",
            2138,
        ),
        ("+R5g1l/5s1k1/1+B1p1pnp1/4p1g2/2SP5/p4L3/1+pN1PPPPN/5RS2/L1+p1BGK1L w GN5Psp 104", -2013),
        ("4r2n1/+S2g3kl/1+Pn6/1+B1s1pPp1/2p5P/1P2PPSS1/L1PPR1NPL/1BG3g+n1/4K4 b G6Pl 109", 2403),
    ],
)
def test_weights_of_version_1_give_the_scores_that_they_gave(sfen, score, monkeypatch):
    assert (
        score_by_former_weights("weights_small_v1.bin", shapes.SMALL, sfen, monkeypatch) == score
    )


@pytest.mark.parametrize(
    ("sfen", "score"),  # by the kernel that read version 2, with no piece in a merged cell
    [
        ("ln1gkg1nl/1r1s5/p1pppp1pp/1P3sp2/3+b5/5B3/P3PPPPP/3R2S2/LNSG1GKNL w 3p 38", 497),
        ("l4k3/4gsg2/pr1s1p1pl/2p1p1p1p/1p2b2n1/P1PR1P2P/1P4PP1/4GBS2/LN4KNL b SNPg2p 61", -596),
    ],
)
def test_weights_of_version_2_give_the_scores_that_they_gave(sfen, score, monkeypatch):
    assert score_by_former_weights("weights_v2.bin", shapes.FULL, sfen, monkeypatch) == score


def test_former_weights_of_the_other_shape_are_refused():
    for name, shape in (("weights_small_v1.bin", shapes.FULL), ("weights_v2.bin", shapes.SMALL)):
        with pytest.raises(ToolError, match="another shape"):
            packing.unpack(shape, Path(__file__).with_name(name).read_bytes())


def score_by_former_weights(name, shape, sfen, monkeypatch):
    monkeypatch.setattr(evaluation, "NETWORK_GAIN", 16)
    monkeypatch.setattr(evaluation, "INITIATIVE", 0)
    old = Path(__file__).with_name(name).read_bytes()
    weights = Weights(bytearray(packing.pack(shape, *packing.unpack(shape, old))))
    buffers = [bytearray(size) for size in PICO_BUFFER_SIZES]
    Engine(buffers).start(Game(sfen))
    search = state.Search(buffers[1])
    evaluation.update_linear(search, search.frames[0], weights)
    outlook.update_outlooks(search, search.frames[0], weights)
    return evaluation.evaluate(search, search.frames[0], weights)


def wild_sfens(games):
    """Random moves send the kings roaming and fill the hands."""
    dice = random.Random(1)
    for _ in range(games):
        game = Game()
        while len(game.moves) < 250 and not game.outcome():
            game.push(dice.choice(sorted(game.position.legal_moves())))
            if len(game.moves) % 5 == 0:
                yield game.sfen()


@pytest.mark.parametrize(("name", "shape"), SHIPPED)
def test_no_lane_overflows(name, shape):
    samples = np.concatenate([sample_of(sfen) for sfen in (*bench_positions(), *wild_sfens(20))])
    network, _ = packing.unpack(shape, (ENGINE_FOLDER / name).read_bytes())
    sums = network.rows[features.value_features(samples, shape)[0]].sum(axis=2) * LANE_TOP
    assert LANE_TOP < abs(sums).max() < LANE_ZERO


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
    start, _ = packing.unpack(shapes.SMALL, (ENGINE_FOLDER / "weights_small.bin").read_bytes())
    before, after = (
        value.fit_network(samples, shapes.SMALL, value.Blend(0, 0), epochs, 1, start)[1]
        for epochs in (0, 100)
    )
    assert after < before < errors[0]
