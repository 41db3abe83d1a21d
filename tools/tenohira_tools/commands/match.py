"""`tenohira match`: a refereed match between two players."""

import json
import os
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tenohira_tools.errors import ToolError

_PLAYER = "level:N, classic, random or usi:COMMAND. Add @NODES for a node budget."
_USI_OPTION = "NAME=VALUE, set in that USI engine. May be repeated."


def match(
    a: Annotated[str, Argument(help=_PLAYER)],
    b: Annotated[str, Argument(help="The opponent, in the same form.")],
    games: Annotated[int, Option(min=1, max=100_000, help="How many games, at most.")] = 100,
    openings: Annotated[
        Path | None, Option(help="USI moves or positions, one a line. Default: the project's own.")
    ] = None,
    jobs: Annotated[int | None, Option(min=1, help="Games at once. Default: one a core.")] = None,
    seed: Annotated[int, Option(help="Orders the openings and seeds the levels.")] = 0,
    sprt: Annotated[
        str | None, Option(metavar="ELO0,ELO1", help="Stop once one of the two is established.")
    ] = None,
    byoyomi: Annotated[
        int, Option(min=1, max=3_600_000, help="Milliseconds a move for USI without @NODES.")
    ] = 1000,
    book: Annotated[bool, Option("--book", help="Let the players use their books.")] = False,
    option_a: Annotated[list[str] | None, Option(help=_USI_OPTION)] = None,
    option_b: Annotated[list[str] | None, Option(help=_USI_OPTION)] = None,
    out: Annotated[Path | None, Option(help="The folder for the games.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play a refereed match, each opening with both colours, and give A's Elo against B."""
    from tenohira_tools.kernel.backends import use_backend

    use_backend("native")
    from tenohira.games.shogi.engine.levels import TOP_LEVEL
    from tenohira_tools.match.openings import OWN_OPENINGS, read_openings
    from tenohira_tools.match.players import parse_player
    from tenohira_tools.match.referee import import_cshogi
    from tenohira_tools.match.report import run_match, summary_text
    from tenohira_tools.match.runner import Match

    players = [
        replace(parse_player(name), book=book, byoyomi_ms=byoyomi, options=_usi_options(options))
        for name, options in ((a, option_a), (b, option_b))
    ]
    for player in players:
        allowed = {("Threads", "1"), ("Threads", "2")} if player.level == TOP_LEVEL else set()
        if not (player.command or allowed.issuperset(player.options)):
            raise ToolError(
                f"'{player.name}' takes no options: they are for usi: players,"
                f" except Threads=1 or 2 for level:{TOP_LEVEL}"
            )
    bounds = None if sprt is None else _elo_bounds(sprt)
    import_cshogi()
    plan = Match(
        players[0], players[1], read_openings(openings or OWN_OPENINGS, seed), games, seed
    )
    summary = run_match(plan, min(jobs or _cores(), games), out, bounds)
    print(json.dumps(summary) if as_json else summary_text(summary))


def _cores() -> int:
    return (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )


def _usi_options(settings: list[str] | None) -> tuple[tuple[str, str], ...]:
    for setting in settings or ():
        if "=" not in setting[1:] or not setting.isprintable():
            raise ToolError(f"a USI option is written NAME=VALUE, not {setting!r}")
    return tuple(setting.partition("=")[::2] for setting in settings or ())


def _elo_bounds(text: str) -> tuple[float, float]:
    try:
        elo0, elo1 = map(float, text.split(","))
        if -1000 <= elo0 < elo1 <= 1000:
            return elo0, elo1
    except ValueError:
        pass
    raise ToolError(f"--sprt takes two rising Elo values within 1000, such as 0,30, not '{text}'")
