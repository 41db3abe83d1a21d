"""`tenohira tune`: measure which way each of the search's margins should move."""

from itertools import islice
from typing import Annotated

from typer import Option

from tenohira_tools.commands._progress import track


def tune(
    games: Annotated[int, Option(min=100, max=1_000_000, help="How many games.")] = 4000,
    effort: Annotated[
        int, Option(min=1000, max=5_000_000, help="For each move. A node takes about 25.")
    ] = 75_000,
    seed: Annotated[int, Option(help="Draws the openings, and who gets which margin.")] = 1,
) -> None:
    """Play games with the search's margins varied at random, and advise new values."""
    from tenohira_tools.kernel.backends import use_backend

    use_backend("native")
    from tenohira_tools.training import tuner

    pairs = islice(tuner.play_pairs(tuner.STEPS, effort, seed), games // 2)
    rows = list(track(pairs, games // 2))
    print(f"{'In engine/kernel':<32}{'value':>6}{'step':>6}{'Elo of +step':>14}{'advice':>8}")
    for found in tuner.findings(tuner.STEPS, rows):
        elo = f"{found.elo:+.0f} ± {found.error:.0f}"
        print(f"{found.name:<32}{found.value:>6}{found.step:>6}{elo:>14}{found.advice:>8}")
