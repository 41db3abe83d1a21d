"""A finished analysis in two figures for each side: its accuracy, and where the game turned."""

from micropython import const

from tenohira.games.shogi.coaching.chances import chance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.coaching.findings import Findings

_PENALTY = const(4)  # for each point lost, so that a loss of 25 is worth nothing
_OPEN = const(5)  # nearer than this to a sure result, any move would look accurate
_IN_THE_GAME = const(40)


def swing(findings: "Findings", ply: int, side: int) -> "tuple[int, int]":
    """A side's chance of winning before the move that follows `ply`, and after it."""
    sign = 1 - 2 * side
    return chance(sign * findings.scores[ply]), chance(sign * findings.scores[ply + 1])


def accuracy(findings: "Findings", first_side: int, side: int) -> "int | None":
    """In percent. None if the side made no move while the result was open."""
    total = count = 0
    for ply in range(first_side ^ side, findings.plies, 2):
        before, after = swing(findings, ply, side)
        if before > _OPEN and after < 100 - _OPEN:
            total += max(100 - _PENALTY * max(before - after, 0), 0)
            count += 1
    return total // count if count else None


def turning_point(findings: "Findings", first_side: int) -> "int | None":
    """The marked move from which the side that ends behind never again had an even game."""
    loser = int(findings.scores[-1] > 0)
    for ply in range(findings.plies - 1, -1, -1):
        before, after = swing(findings, ply, loser)
        if after >= 50:
            return None
        if ply in findings.marks and first_side ^ ply & 1 == loser and before >= _IN_THE_GAME:
            return ply
    return None
