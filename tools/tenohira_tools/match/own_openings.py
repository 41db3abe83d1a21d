"""Makes the project's own openings, on which the engine is tuned."""

import random
from collections.abc import Iterator

from tenohira.games.shogi.engine.book import book_move
from tenohira.games.shogi.engine.driver import Engine
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.sfen import format_move
from tenohira_tools.book.builder import score_of

_BOOK_PLIES = range(4, 25)
_FREE_PLIES = range(3)
_FREE_LEVEL = 5  # sound enough, and it misjudges enough to vary
_JUDGE_NODES = 10_000
_BALANCED = 150


def own_openings(count: int, seed: int) -> Iterator[str]:
    """Lines from the book and then a few free moves, ending in distinct, level positions."""
    chance = random.Random(seed)
    engine = Engine()
    game = Game()
    seen: set[str] = set()
    while len(seen) < count:
        game.rewind(0)
        game_seed = chance.getrandbits(29)
        for _ in range(chance.choice(_BOOK_PLIES)):
            if move := book_move(game.position, game_seed):
                game.push(move)
        for _ in range(chance.choice(_FREE_PLIES)):
            engine.start(game, _FREE_LEVEL, seed=game_seed)
            while engine.step():
                pass
            game.push(engine.best_move)
        sfen = game.position.sfen()
        if sfen not in seen and abs(score_of(engine, game, _JUDGE_NODES)) <= _BALANCED:
            seen.add(sfen)
            yield " ".join(map(format_move, game.moves))
