"""Judges a second try at an exercise."""

from micropython import const

from tenohira.games.shogi.coaching.chances import chance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from tenohira.games.shogi.coaching.exercises import Exercise
    from tenohira.games.shogi.coaching.probes import Probes

_NODES = const(30_000)
_TOLERANCE = const(5)  # in points of the chance of winning


def judge(
    probes: "Probes", exercise: "Exercise", move: int
) -> "Generator[None, None, tuple[bool, int, int]]":
    """Whether a move is about as good as the best, the chance that it leaves, and the reply."""
    score, line = yield from probes.weigh(0, (move,), _NODES, _NODES // 8)
    left, wanted = chance(score), exercise.before
    if left < wanted - _TOLERANCE and left >= exercise.after + _TOLERANCE:
        # The analysis may have searched for longer, so the best move is given the same look.
        wanted = chance((yield from probes.weigh(0, (exercise.better,), _NODES, _NODES // 8))[0])
    return left >= wanted - _TOLERANCE, left, line[1] if len(line) > 1 else 0
