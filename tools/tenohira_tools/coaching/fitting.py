"""Fits the scale of the chance of winning to games of the engine against itself.

    python -m tenohira_tools.coaching.fitting GAMES

The result belongs in SCALE, in games/shogi/coaching/chances.py.
"""

import sys

import numpy as np
from rich.progress import track

from tenohira_tools.kernel.backends import use_backend

_NODES = 7_000  # about what the coach spends on a position that is not suspect
_MOST_PLIES = 320
_SCALES = np.arange(200, 2000, 10)


def self_play(games: int) -> list[np.ndarray]:
    """For each game that was won, the winner's score before every move but those of the mate."""
    from tenohira.games.shogi.engine.driver import Engine
    from tenohira.games.shogi.game import Game
    from tenohira.games.shogi.sfen import parse_move
    from tenohira_tools.match.openings import OWN_OPENINGS, read_openings

    engine, won = Engine(), []
    for opening in track(read_openings(OWN_OPENINGS, 1)[:games], transient=True):
        game = Game(opening.start, map(parse_move, opening.moves), _MOST_PLIES)
        scores: list[int] = []
        engine.new_game()
        while not game.outcome():
            engine.start(game, nodes=_NODES)
            while engine.step():
                pass
            sign = 1 - 2 * game.position.side
            if engine.mate_in:
                won.append(np.array(scores) * sign * np.sign(engine.mate_in))
                break
            scores.append(engine.score * sign)
            game.push(engine.best_move)
    return won


def fit(games: list[np.ndarray]) -> tuple[int, int]:
    """The likeliest scale, and its standard error by resampling whole games."""
    surprise = np.array([np.logaddexp(0, -game[:, None] / _SCALES).sum(0) for game in games])
    draws = np.random.default_rng(1).integers(len(games), size=(200, len(games)))
    resampled = [_SCALES[surprise[draw].sum(0).argmin()] for draw in draws]
    return int(_SCALES[surprise.sum(0).argmin()]), round(float(np.std(resampled)))


def main() -> None:
    use_backend("native")
    games = self_play(int(sys.argv[1]))
    scale, error = fit(games)
    print(f"scale {scale} ± {error}, from {sum(map(len, games))} positions of {len(games)} games")


if __name__ == "__main__":
    main()
