"""The best scores, in one table for each mode, and the text they are saved as.

Version 1 scored by other rules, so its two tables are kept apart, as the old ones.
"""

import json

from micropython import const

from tenohira.checks import check_shape, parse_json, whole
from tenohira.games.swap.game import TOP_LEVEL, TOP_SCORE, Game

SAVE_VERSION = const(2)
PLACES = const(5)

_MODES = ("untimed", "timed", "old_untimed", "old_timed")


class HighScores:
    def __init__(self, text: str = '{"timed": [], "untimed": []}') -> None:
        saved = parse_json(text, {"timed": [(int, int)], "untimed": [(int, int)]})
        if "old_timed" not in saved:
            saved = dict(zip(_MODES, ([], [], saved["untimed"], saved["timed"])))
        check_shape(saved, {mode: [(int, int)] for mode in _MODES})
        self._tables = {
            mode: [
                (whole(score, 1, TOP_SCORE), whole(level, 1, TOP_LEVEL))
                for score, level in saved[mode][:PLACES]
            ]
            for mode in _MODES
        }

    def table(self, timed: bool, old_rules: bool = False) -> list[tuple[int, int]]:
        """(score, level) pairs, best first."""
        return self._tables[_MODES[2 * old_rules + bool(timed)]]

    def enter(self, game: Game) -> int:
        """Returns the place that the game took, from 1, or 0. On a tie the older stays ahead."""
        table = self.table(game.timed, game.old_rules)
        ahead = len([score for score, _ in table if score >= game.score])
        if not game.score or ahead == PLACES:
            return 0
        table.insert(ahead, (game.score, game.level))
        del table[PLACES:]
        return ahead + 1

    def text(self) -> str:
        return json.dumps(self._tables)
