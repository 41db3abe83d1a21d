"""Plays the games of a match, on one core or several."""

import random
import signal
from collections.abc import Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing.util import Finalize

from tenohira.games.shogi.codes import GOTE, SENTE
from tenohira_tools.match.openings import Opening
from tenohira_tools.match.players import Player, PlayerFailedError, PlayerSpec
from tenohira_tools.match.referee import Referee, Result


@dataclass(frozen=True)
class Match:
    """Games 2n and 2n + 1 share an opening. Player A is sente in the first of them."""

    a: PlayerSpec
    b: PlayerSpec
    openings: Sequence[Opening]
    games: int
    seed: int = 0


@dataclass(frozen=True)
class PlayedGame:
    index: int
    start: str
    moves: list[str]
    scores: list[int | None]  # for each move, from sente's side
    result: Result
    position_line: str
    remark: str = ""

    @property
    def side_of_a(self) -> int:
        return self.index % 2

    @property
    def points_of_a(self) -> float:
        return 0.5 if self.result.winner is None else float(self.result.winner == self.side_of_a)


class Table:
    """Both players, kept alive from game to game."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._players: list[Player] = []

    def play(self, index: int) -> PlayedGame:
        for spec in (self._match.a, self._match.b)[len(self._players) :]:
            self._players.append(spec.create())
        by_side = self._players[::-1] if index % 2 else self._players
        seeds = random.Random(f"{self._match.seed} {index}")
        for player in by_side:
            player.new_game(seeds.getrandbits(29))

        opening = self._match.openings[index // 2 % len(self._match.openings)]
        game = Referee(opening.start)
        for move in opening.moves:
            if game.result is None:
                game.play(move)
        scores: list[int | None] = [None] * len(game.moves)
        remark = ""
        while game.result is None:
            sign = {SENTE: 1, GOTE: -1}[game.side]
            try:
                answer = by_side[game.side].answer(game)
            except PlayerFailedError as error:
                remark = str(error)
                game.forfeit("time")
            else:
                game.play(answer.move)
                scores.append(answer.score and sign * answer.score)
        assert game.result
        if game.result.reason == "foul":
            remark = f"illegal answer {answer.move!r}"
        del scores[len(game.moves) :]
        return PlayedGame(
            index, game.start, game.moves, scores, game.result, game.position_line(), remark
        )

    def close(self) -> None:
        while self._players:
            self._players.pop().close()


def play_match(match: Match, jobs: int) -> Generator[PlayedGame, None, None]:
    """Yields the games in order, so that the result does not depend on `jobs`."""
    if jobs == 1:
        table = Table(match)
        try:
            yield from map(table.play, range(match.games))
        finally:
            table.close()
        return
    pool = ProcessPoolExecutor(jobs, initializer=_seat_worker, initargs=(match,))
    try:
        yield from pool.map(_play_in_worker, range(match.games))
    finally:
        pool.shutdown(cancel_futures=True)


_worker_table: Table


def _seat_worker(match: Match) -> None:
    global _worker_table
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker without a traceback
    _worker_table = Table(match)
    Finalize(None, _worker_table.close, exitpriority=0)


def _play_in_worker(index: int) -> PlayedGame:
    return _worker_table.play(index)
