"""Swap's balance: what looking ahead is worth, against players that do not."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from tenohira_tools.balance import swap_trials
from tenohira_tools.balance.trials import run_on_micropython

_FIRST_SEED = 50_000  # The points were tuned on lower seeds.
_SECONDS_A_MOVE = 4


def report(games: int) -> Iterator[str]:
    for seconds in 0, _SECONDS_A_MOVE:
        yield f"timed, {seconds} s a move" if seconds else f"{swap_trials.UNTIMED_MOVES} moves"
        scores = {}
        for player in swap_trials.PLAYERS:
            script = Path(swap_trials.__file__)
            results = run_on_micropython(script, player, seconds, _FIRST_SEED, games)
            middle = {key: median(result[key] for result in results) for key in results[0]}
            scores[player] = middle["score"]
            yield (
                f"  {player}: median score {middle['score']:.0f}, "
                f"{middle['score'] / scores['first']:.1f} times the first move's; "
                f"level {middle['level']:g}, {middle['moves']:g} moves, {middle['deals']:g} deals"
            )
