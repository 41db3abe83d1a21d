"""Adam, with a learning rate that warms up and then falls to nothing."""

import numba
import numpy as np

_WARM_UP_STEPS = 100


@numba.njit(fastmath=True)
def _step(arrays: np.ndarray, rate: float, decay: float) -> None:
    values, gradient, mean, square = arrays
    for index in range(len(values)):
        mean[index] += 0.1 * (gradient[index] - mean[index])
        square[index] += 0.005 * (gradient[index] ** 2 - square[index])
        # The large epsilon slows the weights of rare features, which have little to learn from.
        change = mean[index] / (np.sqrt(square[index]) + 0.003)
        values[index] -= rate * (change + decay * values[index])
        gradient[index] = 0


class Parameter:
    """An array of weights, and beside it the gradient that a batch adds up."""

    def __init__(self, initial: np.ndarray, rate: float, decay: float = 0) -> None:
        self._arrays = np.zeros((4, initial.size), np.float32)
        self._arrays[0] = initial.ravel()
        self.values = self._arrays[0].reshape(initial.shape)
        self.gradient = self._arrays[1].reshape(initial.shape)
        self._rate = rate
        self._decay = decay

    def step(self, number: int, steps: int) -> None:
        schedule = min(number / _WARM_UP_STEPS, 1) * (1 - number / steps)
        _step(self._arrays, self._rate * schedule, self._decay)


def batches(count: int, size: int, epochs: int, seed: int) -> list[np.ndarray]:
    """Shuffled indexes, each batch sorted so that it reads memory in order."""
    shuffler = np.random.default_rng(seed)
    return [
        np.sort(batch)
        for _ in range(epochs)
        for batch in np.array_split(
            shuffler.permutation(count).astype(np.int32), -(-count // size)
        )
    ]
