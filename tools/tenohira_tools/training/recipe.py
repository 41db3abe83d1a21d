"""From nothing to the shipped weights: rounds of self-play, each with the last round's fit."""

from collections.abc import Callable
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
from tenohira_tools.training.value import Blend, fit_network, material_network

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
REFINING = Round(1_700_000, 800, Blend(search=0.5, result=0.12), 1, 4)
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
    samples: np.ndarray, shape: shapes.Shape, this: Round, seed: int, say: Callable[[str], object]
) -> bytes:
    network, error = fit_network(samples, shape, this.blend, this.epochs, seed)
    odds, hits = fit_policy(samples[-_POLICY_SAMPLES:], shape, 2, seed)
    say(f"  held out: squared error {error:.5f}; the policy ranks {hits:.1%} of choices first")
    return pack(shape, network, odds)


def train(folder: Path, seed: int, jobs: int, scale: float, say: Callable[[str], object]) -> None:
    """Leaves the samples, weights.bin and weights_small.bin in the folder."""
    weights = folder / "weights.bin"
    weights.write_bytes(pack(shapes.FULL, material_network(shapes.FULL), np.zeros(Policy.size)))
    shards: list[Path] = []
    for number, planned in enumerate(ROUNDS, 1):
        this = planned.scaled(scale)
        say(f"round {number} of {len(ROUNDS)}: {this.samples:,} samples at {this.nodes} nodes")
        shards += _play_round(folder, this, 1000 * seed + len(shards), jobs)
        samples = read_samples(shards[-this.rounds_fitted * _SHARDS :])
        weights.write_bytes(_fit(samples, shapes.FULL, this, seed, say))
    say("the small network")
    (folder / "weights_small.bin").write_bytes(_fit(samples, shapes.SMALL, this, seed, say))


def refine(
    start: Path, folder: Path, seed: int, jobs: int, scale: float, say: Callable[[str], object]
) -> None:
    """As `train`, but one round that goes on from the weights in `start`, and keeps their odds."""
    if start.resolve() == folder.resolve():
        raise ToolError(f"the weights in {start} would be overwritten: choose another --out")
    starts = {name: unpack(shape, (start / name).read_bytes()) for name, shape in _FILES.items()}
    (folder / "weights.bin").write_bytes(pack(shapes.FULL, *starts["weights.bin"]))
    this = REFINING.scaled(scale)
    say(f"{this.samples:,} samples at {this.nodes} nodes")
    samples = read_samples(_play_round(folder, this, 1000 * seed + _REFINING_SEEDS, jobs))
    for name, (first, odds) in starts.items():
        network, error = fit_network(samples, _FILES[name], this.blend, this.epochs, seed, first)
        say(f"  {name}, held out: squared error {error:.5f}")
        (folder / name).write_bytes(pack(_FILES[name], network, odds))
