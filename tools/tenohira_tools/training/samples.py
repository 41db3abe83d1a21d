"""Labelled positions, and the files that hold them."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from tenohira.games.shogi.codes import FIRST_SQUARE, LAST_SQUARE

# Scores are for the side to move, in hundredths of a pawn.
SAMPLE = np.dtype(
    [
        ("board", "u1", LAST_SQUARE + 1 - FIRST_SQUARE),
        ("hands", "u1", 16),
        ("side", "u1"),
        ("quiet", "u1"),  # not in check, and the search's move captures nothing
        ("result", "i1"),  # 1 if the side to move went on to win, -1 if to lose
        ("ply", "<u2"),
        ("move", "<u2"),  # the search's choice; 0 where noise had a part in it
        ("score", "<i2"),  # the search's
        ("teacher", "<i2"),  # the teacher engine's static evaluation
    ]
)
UNSEARCHED = -32768  # the score of a position that was met inside a search


def read_samples(paths: Iterable[Path]) -> np.ndarray:
    """A file that is still being written gives its whole samples."""
    counts = [(path, path.stat().st_size // SAMPLE.itemsize) for path in paths]
    samples, start = np.empty(sum(count for _, count in counts), SAMPLE), 0
    for path, count in counts:  # one at a time, as a round's files take gigabytes
        samples[start : start + count] = np.fromfile(path, SAMPLE, count)
        start += count
    return samples
