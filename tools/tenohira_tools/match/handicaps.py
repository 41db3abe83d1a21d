"""What each handicap costs its giver: python -m tenohira_tools.match.handicaps LEVEL...

The taker goes a level up after each loss and down after each win, so most games are close.
"""

from typing import Annotated

import typer

from tenohira_tools.kernel.backends import use_backend

Played = list[tuple[int, float]]  # for each game, the taker's level and the giver's points


def staircase(start: str, giver: int, games: int) -> Played:
    from tenohira_tools.match.openings import Opening
    from tenohira_tools.match.players import PlayerSpec
    from tenohira_tools.match.runner import Match, Table

    played: Played = []
    taker = (giver + 1) // 2
    for seed in range(games):
        a, b = PlayerSpec("taker", taker), PlayerSpec("giver", giver)
        points = 1 - Table(Match(a, b, [Opening(start, ())], 1, seed)).play(0).points_of_a
        played.append((taker, points))
        taker = min(max(taker + round(2 * points - 1), 1), giver)
    return played


def performance(played: Played) -> int:
    """The Elo at which the giver would expect the points that it made."""
    from tenohira.games.shogi.playing.strengths import LEVEL_ELO
    from tenohira_tools.match.statistics import score_of

    made = min(max(sum(points for _, points in played), 0.5), len(played) - 0.5)
    return min(
        range(-1000, 5000, 10),
        key=lambda elo: abs(sum(score_of(elo - LEVEL_ELO[taker]) for taker, _ in played) - made),
    )


def main(
    givers: Annotated[
        list[int], typer.Argument(min=1, max=6, help="Higher levels repeat one game.")
    ],
    games: Annotated[int, typer.Option(min=2, help="For each handicap and giver.")] = 80,
) -> None:
    """Print the Elo at which each level plays when it gives each handicap."""
    use_backend("native")
    from tenohira.games.shogi.handicaps import HANDICAPS, handicap_sfen

    for id, _, name, _ in HANDICAPS[1:]:
        elos = [performance(staircase(handicap_sfen(id), giver, games)) for giver in givers]
        print(f"{name:16}", *(f"{elo:6}" for elo in elos), flush=True)


if __name__ == "__main__":
    typer.run(main)
