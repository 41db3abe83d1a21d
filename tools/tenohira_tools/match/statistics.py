"""Elo, its error and the sequential test, from games played in pairs.

Two games from one opening, with colours swapped, are not independent: the opening may favour one
side. So the sample is the pair, and an odd game at the end counts as a sample of its own.
"""

import math
from dataclasses import dataclass, field

_Z_95 = 1.959964
_FALSE_VERDICT_RATE = 0.05
_LLR_BOUND = math.log((1 - _FALSE_VERDICT_RATE) / _FALSE_VERDICT_RATE)


def elo_of(score: float) -> float:
    return 400 * math.log10(score / (1 - score))


def score_of(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))


@dataclass
class Tally:
    """The first player's results. Each game is 1, 0.5 or 0."""

    pairs: list[list[float]] = field(default_factory=list)

    def count(self, points: float) -> int:
        return sum(pair.count(points) for pair in self.pairs)

    @property
    def games(self) -> int:
        return sum(map(len, self.pairs))

    @property
    def score(self) -> float:
        return sum(map(sum, self.pairs)) / self.games if self.pairs else 0.5

    @property
    def elo(self) -> float:
        """A clean sweep has no finite Elo, and is rated as if one game had been drawn."""
        return elo_of(self._bounded_score())

    @property
    def error(self) -> float:
        """Half the width of the 95% interval of the Elo."""
        score = self._bounded_score()
        elo_per_score = 400 / math.log(10) / (score * (1 - score))
        return _Z_95 * math.sqrt(self._variance_of_score()) * elo_per_score

    def _bounded_score(self) -> float:
        least = 0.5 / max(self.games, 2)
        return min(max(self.score, least), 1 - least)

    def _variance_of_score(self) -> float:
        # One imagined pair of the widest spread keeps a short run of equal results from
        # looking certain.
        squares = sum((sum(pair) / len(pair) - self.score) ** 2 for pair in self.pairs) + 0.25
        return squares / max(len(self.pairs), 1) ** 2

    def log_likelihood_ratio(self, elo0: float, elo1: float) -> float:
        """The evidence for `elo1` against `elo0`, in the normal approximation."""
        score0, score1 = score_of(elo0), score_of(elo1)
        lead = self.score - (score0 + score1) / 2
        return (score1 - score0) * lead / self._variance_of_score()

    def verdict(self, elo0: float, elo1: float) -> str | None:
        """Says "H1" or "H0" once the sequential test has decided, each wrong 5% of the time."""
        ratio = self.log_likelihood_ratio(elo0, elo1)
        if abs(ratio) < _LLR_BOUND:
            return None
        return "H1" if ratio > 0 else "H0"
