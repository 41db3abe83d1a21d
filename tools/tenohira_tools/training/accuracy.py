"""How far the engine's scores lie from another engine's. Nothing is fitted to these.

    python -m tenohira_tools.training.accuracy ANALYSIS.jsonl NODES...

Each line of the file is a game: its USI `moves`, and sente's `scores` before each of them.
0 nodes asks the evaluation alone. Positions in check and the reference's mates are left out.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from tenohira.games.shogi.engine.driver import PICO_BUFFER_SIZES, Engine
from tenohira.games.shogi.engine.kernel import evaluation, outlook, state, weights
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.sfen import parse_move
from tenohira_tools.kernel.backends import load_backend

_MATE = 30000
_CLOSE = 1000
_SCORE_SCALE = 600  # as in training: odds of e to 1


def score_of(game: Game, nodes: int) -> int:
    """For the side to move, from a fresh engine."""
    buffers = [bytearray(size) for size in PICO_BUFFER_SIZES]
    engine = Engine(buffers, load_backend("native"))
    engine.start(game, nodes=nodes)
    if nodes:
        while engine.step():
            pass
        return engine.score
    search, network = state.Search(buffers[1]), weights.Weights(buffers[0])
    evaluation.update_linear(search, search.frames[0], network)
    outlook.update_outlooks(search, search.frames[0], network)
    return evaluation.evaluate(search, search.frames[0], network)


def score_pairs(path: Path, nodes: int) -> Iterator[tuple[int, int]]:
    """Ours and the reference's, for sente."""
    for record in map(json.loads, path.read_bytes().splitlines()):
        game = Game(position=Position(kernel=load_backend("native")))
        for move, reference in zip(record["moves"], record["scores"]):
            if abs(reference) < _MATE and not game.position.in_check():
                yield score_of(game, nodes) * (1 - 2 * game.position.side), reference
            game.push(parse_move(move))


def main() -> None:
    for nodes in map(int, sys.argv[2:]):
        ours, theirs = scores = np.array(list(score_pairs(Path(sys.argv[1]), nodes))).T
        chances = 1 / (1 + np.exp(-scores / _SCORE_SCALE))
        close = abs(theirs) <= _CLOSE
        print(
            f"{nodes} nodes: winning chance off by {abs(chances[0] - chances[1]).mean():.1%}"
            f" in {len(ours)} positions; median error {np.median(abs(ours - theirs)[close]):.0f}"
            f" in the {close.sum()} within {_CLOSE}"
        )


if __name__ == "__main__":
    main()
