"""The marks as plain data, for `tenohira analyse --json` and for scripts."""

from tenohira.games.shogi.coaching.summary import swing
from tenohira.games.shogi.coaching.words import why_text
from tenohira.games.shogi.sfen import format_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.coaching.findings import Findings
    from tenohira.games.shogi.coaching.trail import Trail

_GRADES = ("inaccuracy", "mistake", "blunder")
_REASONS = (None, "misses-mate", "allows-mate", "loses", "misses-winning", "misses-retaking")


def marks_of(findings: "Findings", first_side: int) -> "list[dict[str, object]]":
    marks: list[dict[str, object]] = []
    for ply in sorted(findings.marks):
        mark, (before, after) = findings.mark(ply), swing(findings, ply, first_side ^ ply & 1)
        marks.append(
            {
                "ply": ply + 1,
                "grade": _GRADES[mark.grade],
                "better": format_move(mark.better[0]),
                "line": [format_move(move) for move in mark.better],
                "why": why_text(mark.why, before, after),
                "reason": _REASONS[mark.why[0]],
                "refutation": [format_move(move) for move in mark.refutation],
                "loss": before - after,
            }
        )
    return marks


def state_of(
    findings: "Findings", trail: "Trail", ply: int, listed: "list[int]"
) -> "dict[str, object]":
    analysis = {
        "scores": list(findings.scores),
        "mistakes": listed,
        "marks": marks_of(findings, trail.game.first_side),
        "finished": findings.finished(),
    }
    return {"analysis": analysis, "review": {"ply": ply, "line": 0, "sfen": trail.go(ply).sfen()}}
