"""Makes a reference for `scoring` from long searches of the engine itself.

    python -m tenohira_tools.coaching.labelling NODES SOURCE... > ANALYSIS.jsonl

A source is a record file, or FILE:N for row N of a list of games in USI moves. Each position is
searched afresh, so the reference shares the coach's evaluation but nothing of its method.
"""

import json
import sys
from pathlib import Path

from tenohira_tools.kernel.backends import use_backend

_TABLE = 128_000  # near the most that the keys can address


def moves_of(source: str) -> list[str]:
    from tenohira.games.shogi.sfen import format_move
    from tenohira_tools.records.formats import read_file

    path, _, row = source.rpartition(":")
    if row.isdigit():
        return Path(path).read_text().splitlines()[int(row) - 1].split()
    return [format_move(move) for move in read_file(Path(source), [])[0].main.moves]


def label(moves: list[str], nodes: int) -> tuple[list[int], list[str]]:
    """For each position from the even start, sente's score and the best move."""
    from tenohira.games.shogi.coaching.chances import DECIDED
    from tenohira.games.shogi.engine.driver import PICO_BUFFER_SIZES, Engine
    from tenohira.games.shogi.game import Game
    from tenohira.games.shogi.sfen import format_move, parse_move

    engine = Engine([bytearray(size) for size in (*PICO_BUFFER_SIZES[:2], _TABLE)])
    game, scores, best = Game(), [], []
    for ply in range(len(moves) + 1):
        engine.new_game()
        engine.start(game, nodes=nodes)
        while engine.step():
            pass
        scores.append((engine.score if engine.best_move else -DECIDED) * (-1) ** ply)
        best.append(format_move(engine.best_move) if engine.best_move else "resign")
        game.extend([parse_move(move) for move in moves[ply : ply + 1]])
    return scores, best


def main() -> None:
    use_backend("native")
    for source in sys.argv[2:]:
        moves = moves_of(source)
        scores, best = label(moves, int(sys.argv[1]))
        game = {"source": source, "moves": moves, "scores": scores, "best": best}
        print(json.dumps(game), flush=True)


if __name__ == "__main__":
    main()
