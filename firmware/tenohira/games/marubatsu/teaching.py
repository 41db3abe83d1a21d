"""What Teach shows: each empty square as the chosen opponent sees it, for the side to move."""

from micropython import const

from tenohira.games.marubatsu import opponents, rules
from tenohira.games.marubatsu.match import TWO_PEOPLE

REACH = const(2)
SCORING = const(3)
UNBEATABLE = const(4)

# These outrank every score of lines and corners, as the reasons do in play.
_WIN = const(100)
_BLOCK = const(80)
_RULE = const(60)


def lessons(grid: str, level: int) -> "dict[int, tuple[int, str, bool]]":
    """By square: its score, the name of the reason for it, and whether it may be played."""
    if level == TWO_PEOPLE:
        level = SCORING
    chosen = opponents.OPPONENTS[level - 1](grid)
    scores = opponents.scores(grid) if level >= SCORING else [0] * 9
    own = rules.to_move(grid)
    outranking = {}
    if level >= REACH:
        for square in opponents.finishing_squares(grid, rules.other(own)):
            outranking[square] = _BLOCK, "block"
        for square in opponents.finishing_squares(grid, own):
            outranking[square] = _WIN, "win"
    if level == UNBEATABLE:
        for square, reason in opponents.ruled_squares(grid):
            outranking[square] = _RULE, reason
    best = _WIN if outranking else scores[chosen[0]]
    found = {}
    for square in rules.empty_squares(grid):
        score, reason = outranking.get(square, (scores[square], ""))
        if square in chosen:
            reason = reason or ("highest" if level >= SCORING and len(chosen) == 1 else "any")
        elif not reason and score > best:
            reason = "skipped"  # Scoring's habit with a score of 0
        found[square] = score, reason, square in chosen
    return found
