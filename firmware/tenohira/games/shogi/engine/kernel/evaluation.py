"""The evaluation that the levels play by."""

from .classic import classic_score
from .state import Frame, Search
from .weights import Weights


def update_evaluation(search: Search, frame: Frame, weights: Weights) -> None:
    frame.material = 0


def evaluate(search: Search, frame: Frame, weights: Weights) -> int:
    score = classic_score(search.position)
    return score + 20
