"""The first analysis, in one pass. The coach in `games/shogi/coaching/` has taken its place."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Iterator

    from tenohira.games.shogi.engine.driver import Engine
    from tenohira.games.shogi.studying.study import Study

DECIDED = const(9999)  # the score of a won game, or of a forced mate
NODES = const(10_000)  # for each position: under a second on a Pico
_EVEN_ODDS_SCALE = const(600)  # the lead at which a side is counted as three to one
_LEAST_MISTAKE = const(10)  # in points of winning chance
_MOST_MISTAKES = const(5)


def chance(score: int) -> int:
    """A score as a percentage. A pawn matters in a close game, and not in a lost one."""
    lead = 53 * abs(score) // (abs(score) + _EVEN_ODDS_SCALE)
    return 50 + min(lead, 50) * (1 if score > 0 else -1)


def analyse(
    study: "Study", engine: "Engine", nodes: int, scores: "array[int]", best: "array[int]"
) -> "Iterator[None]":
    """Append sente's score and the best move of each position not yet in `scores`.

    It yields after every slice of search, and may be dropped there and begun again later.
    """
    game = study.game
    while len(scores) <= len(study.moves):
        study.seek(len(scores))
        outcome, move = game.outcome(), 0
        if outcome:
            score = 0 if outcome[0] is None else DECIDED * (1 - 2 * outcome[0])
        else:
            engine.start(game, nodes=nodes)
            while engine.step():
                yield
            move = engine.best_move
            score = max(-DECIDED, min(engine.score, DECIDED)) * (1 - 2 * game.position.side)
        scores.append(score)
        best.append(move)
        yield


def worst_mistakes(study: "Study", scores: "array[int]", best: "array[int]") -> dict[int, int]:
    """The chance that each lost, by the number of moves played before it."""
    losses = []
    for ply in range(len(scores) - 1):
        if best[ply] and best[ply] != study.moves[ply]:
            loss = chance(scores[ply]) - chance(scores[ply + 1])
            loss = -loss if (study.game.first_side + ply) % 2 else loss
            if loss >= _LEAST_MISTAKE:
                losses.append((-loss, ply))
    return {ply: -loss for loss, ply in sorted(losses)[:_MOST_MISTAKES]}
