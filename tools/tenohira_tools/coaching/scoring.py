"""Scores the coach's marks against a stronger engine's opinion of the same games.

    python -m tenohira_tools.coaching.scoring ANALYSIS.jsonl [NODES]

Each line of the file is a game from the even start: its `source`, its USI `moves`, and for each
position sente's `scores` and the `best` move. A source under records/ is a professional game.
"""

import json
import math
import sys
from collections import Counter
from pathlib import Path

from rich.progress import track

from tenohira_tools.kernel.backends import use_backend

_FALSE_BELOW = 5
_REAL_FROM = 20


def losses(moves: list[str], scores: list[int], best: list[str]) -> list[float]:
    """By the reference, in points of the chance of winning, at its own scale of 600."""
    chances = [100 / (1 + math.exp(-score / 600)) for score in scores]
    return [
        0 if move == best[ply] else (chances[ply] - chances[ply + 1]) * (-1) ** ply
        for ply, move in enumerate(moves)
    ]


def tally(grades: dict[int, int], lost: list[float], is_professional: bool) -> Counter[str]:
    """`grades` are by the moves played before each mark: 0 for an inaccuracy, and so on."""
    serious = [lost[ply] for ply, grade in grades.items() if grade]
    false = sum(lost[ply] < _FALSE_BELOW for ply in grades)
    return Counter(
        {
            "serious": len(serious),
            "false": sum(loss < _FALSE_BELOW for loss in serious),
            "real": sum(loss >= _REAL_FROM for loss in lost),
            "found": sum(loss >= _REAL_FROM for loss in serious),
            "marks": len(grades),
            "false marks": false,
            "professional": is_professional,
            "false in professional": false * is_professional,
            "plies": len(lost),
        }
    )


def main() -> None:
    use_backend("native")
    from tenohira.games.shogi.records.record import Record
    from tenohira.games.shogi.sfen import parse_move
    from tenohira_tools.coaching.running import analyse

    total: Counter[str] = Counter()
    for game in track(
        [json.loads(row) for row in Path(sys.argv[1]).read_bytes().splitlines()], transient=True
    ):
        record = Record()
        record.main.moves.extend(map(parse_move, game["moves"]))
        findings, steps = analyse(record, *map(int, sys.argv[2:]))
        list(steps)
        grades = {ply: findings.mark(ply).grade for ply in findings.marks}
        lost = losses(game["moves"], game["scores"], game["best"])
        total += tally(grades, lost, "records/" in game["source"])
        total.update(nodes=findings.spent, characters=len(findings.text()))

    def share(part: str, whole: str) -> str:
        return f"{total[part]} of {total[whole]}, {total[part] / max(total[whole], 1):.0%}"

    print("False among mistakes and blunders:", share("false", "serious"))
    print("Real blunders so marked:", share("found", "real"))
    print(
        f"False marks in {total['professional']} professional games:",
        total["false in professional"],
    )
    print("False among all marks:", share("false marks", "marks"))
    print(f"For each move: {total['nodes'] // total['plies']:,} nodes", end=", ")
    print(f"{total['characters'] / total['plies']:.1f} bytes stored")


if __name__ == "__main__":
    main()
