"""Follows a match as it is played, and sums it up."""

import contextlib
from collections import Counter
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from tenohira_tools.match.archive import Archive
from tenohira_tools.match.runner import Match, play_match
from tenohira_tools.match.statistics import Tally


def run_match(
    match: Match, jobs: int, folder: Path | None, sprt: tuple[float, float] | None
) -> dict[str, Any]:
    """Plays until the last game, or until the sequential test decides, and gives the summary."""
    archive = Archive(match, folder)
    tally = Tally()
    reasons: Counter[str] = Counter()
    forfeits = []
    console = Console(stderr=True)
    progress = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    with contextlib.closing(play_match(match, jobs)) as games, progress:
        bar = progress.add_task("starting", total=match.games)
        for game in games:
            archive.save(game)
            if game.index % 2 == 0:
                tally.pairs.append([])
            tally.pairs[-1].append(game.points_of_a)
            reasons[game.result.reason] += 1
            if game.remark:
                forfeits.append(f"game {game.index + 1}: {game.remark}")
            progress.update(bar, advance=1, description=_standing(_figures(tally)))
            if sprt and game.index % 2 and tally.verdict(*sprt):
                break
    summary = {"a": match.a.name, "b": match.b.name, **_figures(tally)}
    summary |= {"reasons": dict(reasons.most_common()), "forfeits": forfeits}
    if sprt:
        ratio = round(tally.log_likelihood_ratio(*sprt), 2)
        verdict = tally.verdict(*sprt)
        summary["sprt"] = {"elo0": sprt[0], "elo1": sprt[1], "llr": ratio, "verdict": verdict}
    return summary | {"saved": str(archive.folder)}


def summary_text(summary: dict[str, Any]) -> str:
    endings = ", ".join(f"{reason} {count}" for reason, count in summary["reasons"].items())
    lines = [
        f"{summary['a']} against {summary['b']}, {summary['games']} games",
        _standing(summary),
        f"Endings: {endings}",
        *summary["forfeits"],
    ]
    if sprt := summary.get("sprt"):
        verdicts = {"H0": f"Elo {sprt['elo0']:g} or less", "H1": f"Elo {sprt['elo1']:g} or more"}
        verdict = verdicts.get(sprt["verdict"], "undecided")
        lines.append(f"Sequential test: {verdict} (log-likelihood ratio {sprt['llr']})")
    return "\n".join([*lines, f"Games saved in {summary['saved']}"])


def _figures(tally: Tally) -> dict[str, Any]:
    return {
        "games": tally.games,
        "wins": tally.count(1),
        "draws": tally.count(0.5),
        "losses": tally.count(0),
        "score": round(tally.score, 4),
        "elo": round(tally.elo, 1),
        "error": round(tally.error, 1),
    }


def _standing(figures: dict[str, Any]) -> str:
    return "+{wins} ={draws} -{losses}  {score:.1%}  Elo {elo:+.0f} +/- {error:.0f}".format(
        **figures
    )
