"""From nothing to the shipped weights: rounds of self-play, each with the last round's fit."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from tenohira.games.shogi.engine.kernel.weights import Policy
from tenohira_tools.errors import ToolError
from tenohira_tools.training import shapes
from tenohira_tools.training.packing import pack, unpack
from tenohira_tools.training.policy import fit_policy
from tenohira_tools.training.samples import read_samples
from tenohira_tools.training.selfplay import generate
from tenohira_tools.training.value import Blend, Network, fit_network, material_network

_SHARDS = 4  # fixed, so that the number of jobs changes nothing
_POLICY_SAMPLES = 2_500_000  # the newest


@dataclass(frozen=True)
class Round:
    samples: int
    nodes: int  # for each move
    blend: Blend
    rounds_fitted: int  # this one and those just before it
    epochs: int

    def scaled(self, scale: float) -> "Round":
        return replace(self, samples=max(round(self.samples * scale) // _SHARDS, 1) * _SHARDS)


# Many short searches teach more than few long ones: the fit is limited by the number of games.
ROUNDS = (
    Round(200_000, 200, Blend(search=0, result=0), 1, 3),
    Round(800_000, 300, Blend(search=0, result=0), 2, 3),
    Round(2_400_000, 400, Blend(search=0.4, result=0.1), 2, 3),
    Round(2_600_000, 800, Blend(search=0.5, result=0.12), 3, 5),
)
REFINING = (
    Round(15_000_000, 400, Blend(search=0.6, result=0.15), 1, 2),
    Round(5_000_000, 400, Blend(search=0.6, result=0.15), 2, 2),
    Round(3_000_000, 800, Blend(search=0.6, result=0.15), 3, 2),  # for the move odds too
)
_FILES = {"weights.bin": shapes.FULL, "weights_small.bin": shapes.SMALL}
_REFINING_SEEDS = 500  # clear of the rounds' own


def _play_shard(path: Path, samples: int, nodes: int, seed: int, weights: Path) -> None:
    """A finished shard is kept, so an interrupted run goes on where it stopped."""
    if not path.exists():
        draft = path.with_suffix(".part")
        generate(draft, samples, nodes, seed, weights)
        draft.replace(path)


def _play_round(folder: Path, this: Round, first_seed: int, jobs: int) -> list[Path]:
    """With the folder's weights.bin."""
    count = this.samples // _SHARDS
    seeds = range(first_seed, first_seed + _SHARDS)
    shards = [folder / f"samples-{seed}-{count}-{this.nodes}.bin" for seed in seeds]
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        tasks = [
            pool.submit(_play_shard, shard, count, this.nodes, seed, folder / "weights.bin")
            for shard, seed in zip(shards, seeds)
        ]
        for task in tasks:
            task.result()
    return shards


def _fit(
    samples: np.ndarray,
    shape: shapes.Shape,
    this: Round,
    seed: int,
    say: Callable[[str], object],
    start: Network | None,
) -> bytes:
    network, error = fit_network(samples, shape, this.blend, this.epochs, seed, start)
    odds, hits = fit_policy(samples[-_POLICY_SAMPLES:], shape, 2, seed)
    say(f"  held out: squared error {error:.5f}; the policy ranks {hits:.1%} of choices first")
    return pack(shape, network, odds)


def _run(
    folder: Path,
    rounds: Sequence[Round],
    seeds: tuple[int, int],
    jobs: int,
    say: Callable[[str], object],
    starts: Mapping[str, Network],
) -> None:
    """The seeds are the fits' and the first game's. Every fit begins at `starts`, or afresh."""
    shards: list[Path] = []
    for number, this in enumerate(rounds, 1):
        say(f"round {number} of {len(rounds)}: {this.samples:,} samples at {this.nodes} nodes")
        shards += _play_round(folder, this, seeds[1] + len(shards), jobs)
        samples = read_samples(shards[-this.rounds_fitted * _SHARDS :])
        for name in _FILES if number == len(rounds) else ("weights.bin",):
            say(name)
            fitted = _fit(samples, _FILES[name], this, seeds[0], say, starts.get(name))
            (folder / name).write_bytes(fitted)


def train(folder: Path, seed: int, jobs: int, scale: float, say: Callable[[str], object]) -> None:
    """Leaves the samples, weights.bin and weights_small.bin in the folder."""
    first = pack(shapes.FULL, material_network(shapes.FULL), np.zeros(Policy.size))
    (folder / "weights.bin").write_bytes(first)
    _run(folder, [each.scaled(scale) for each in ROUNDS], (seed, 1000 * seed), jobs, say, {})


def refine(
    start: Path, folder: Path, seed: int, jobs: int, scale: float, say: Callable[[str], object]
) -> None:
    """As `train`, but the games and the networks go on from the weights in `start`."""
    if start.resolve() == folder.resolve():
        raise ToolError(f"the weights in {start} would be overwritten: choose another --out")
    starts = {name: unpack(shape, (start / name).read_bytes()) for name, shape in _FILES.items()}
    (folder / "weights.bin").write_bytes(pack(shapes.FULL, *starts["weights.bin"]))
    rounds = [each.scaled(scale) for each in REFINING]
    networks = {name: network for name, (network, _) in starts.items()}
    _run(folder, rounds, (seed, 1000 * seed + _REFINING_SEEDS), jobs, say, networks)
