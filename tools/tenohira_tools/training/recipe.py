"""From nothing to the shipped weights: rounds of self-play, each with the last round's fit."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from tenohira.games.shogi.engine.kernel.weights import Policy
from tenohira_tools.training import shapes
from tenohira_tools.training.packing import pack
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


# Many short searches teach more than few long ones: the fit is limited by the number of games.
ROUNDS = (
    Round(200_000, 200, Blend(search=0, result=0), 1, 3),
    Round(800_000, 300, Blend(search=0, result=0), 2, 3),
    Round(2_400_000, 400, Blend(search=0.4, result=0.1), 2, 3),
    Round(2_600_000, 800, Blend(search=0.5, result=0.12), 3, 5),
)


def _play_shard(path: Path, samples: int, nodes: int, seed: int, weights: Path) -> None:
    """A finished shard is kept, so an interrupted run goes on where it stopped."""
    if not path.exists():
        draft = path.with_suffix(".part")
        generate(draft, samples, nodes, seed, weights)
        draft.replace(path)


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
    for number, this in enumerate(ROUNDS, 1):
        count = max(round(this.samples * scale) // _SHARDS, 1)
        say(f"round {number} of {len(ROUNDS)}: {count * _SHARDS:,} samples at {this.nodes} nodes")
        with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
            tasks = []
            for shard_seed in range(
                1000 * seed + len(shards), 1000 * seed + len(shards) + _SHARDS
            ):
                shards.append(folder / f"samples-{shard_seed}-{count}-{this.nodes}.bin")
                arguments = shards[-1], count, this.nodes, shard_seed, weights
                tasks.append(pool.submit(_play_shard, *arguments))
            for task in tasks:
                task.result()
        samples = read_samples(shards[-this.rounds_fitted * _SHARDS :])
        weights.write_bytes(_fit(samples, shapes.FULL, this, seed, say))
    say("the small network")
    (folder / "weights_small.bin").write_bytes(_fit(samples, shapes.SMALL, this, seed, say))
