"""What a score is worth: the chance of winning, in whole numbers so that every board agrees."""

from micropython import const

DECIDED = const(9999)  # the score of a won game, or of a forced mate
SCALE = const(640)  # the lead that makes the odds e to 1: see tenohira_tools.coaching.fitting
# At every quarter of SCALE, by how many fifths of a percent the chance is over a half.
_LOGISTIC = (
    b"\x00\x1f\x3d\x5a\x74\x8b\x9f\xb0\xbe\xca\xd4\xdc\xe2"
    b"\xe7\xeb\xef\xf1\xf3\xf5\xf6\xf7\xf7\xf8\xf8\xf9"
)


def per_mille(score: int) -> int:
    step, rest = divmod(4 * abs(score), SCALE)
    lead = 1000
    if step < len(_LOGISTIC) - 1:
        low, high = _LOGISTIC[step], _LOGISTIC[step + 1]
        lead = 500 + 2 * low + 2 * (high - low) * rest // SCALE
    return lead if score > 0 else 1000 - lead


def chance(score: int) -> int:
    """In percent. A pawn matters in a close game, and not in a lost one."""
    lead = (per_mille(abs(score)) + 5) // 10
    return lead if score > 0 else 100 - lead
