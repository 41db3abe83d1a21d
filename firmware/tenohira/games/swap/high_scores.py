"""The best scores, in one table for each mode, and the text they are saved as."""

import json

from micropython import const

from tenohira.checks import parse_json, whole
from tenohira.games.swap.game import TOP_LEVEL, TOP_SCORE, Game

SAVE_VERSION = const(1)
PLACES = const(5)


class HighScores:
    def __init__(self, text: str = '{"timed": [], "untimed": []}') -> None:
        saved = parse_json(text, {"timed": [(int, int)], "untimed": [(int, int)]})
        self._tables = {
            mode: [
                (whole(score, 1, TOP_SCORE), whole(level, 1, TOP_LEVEL))
                for score, level in saved[mode][:PLACES]
            ]
            for mode in ("timed", "untimed")
        }

    def table(self, timed: bool) -> list[tuple[int, int]]:
        """(score, level) pairs, best first."""
        return self._tables["timed" if timed else "untimed"]

    def enter(self, game: Game) -> int:
        """Returns the place that the game took, from 1, or 0. On a tie the older stays ahead."""
        table = self.table(game.timed)
        ahead = len([score for score, _ in table if score >= game.score])
        if not game.score or ahead == PLACES:
            return 0
        table.insert(ahead, (game.score, game.level))
        del table[PLACES:]
        return ahead + 1

    def text(self) -> str:
        return json.dumps(self._tables)
