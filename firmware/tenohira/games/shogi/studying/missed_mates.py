"""Finds the short mates that a player had in a game and let go."""

from micropython import const

from tenohira.games.shogi.engine.mate import MATE
from tenohira.games.shogi.position import IN_CHECK
from tenohira.games.shogi.studying.problem_file import Problem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tenohira.games.shogi.engine.mate import MateSolver
    from tenohira.games.shogi.game import Game

_NODES = const(4_000)  # for each position; most have no check to give, and cost none
_LONGEST = const(7)
_MOST_FROM_A_GAME = const(3)


def missed_mates(game: "Game", side: int, solver: "MateSolver") -> "Iterator[Problem | None]":
    """Yields None after each slice of work, and a Problem for each mate. It uses the game up.

    The game is walked backwards. A mate was not missed if the player gave check and then either
    won or still had a mate at their next turn.
    """
    outcome = game.outcome()
    on_course = outcome is not None and outcome[0] == side
    found: list[list[int]] = []
    while game.moves and len(found) < _MOST_FROM_A_GAME:
        checked = game.keys[-1] & IN_CHECK
        game.pop()
        if game.position.side != side:
            continue
        solver.start(game.position, _NODES, _LONGEST)
        while solver.step():
            yield None
        has_mate = solver.result == MATE
        if has_mate and not (checked and on_course) and solver.line() not in found:
            found.append(solver.line())
            yield Problem(game.position.sfen(), found[-1])
        on_course = has_mate
        yield None
