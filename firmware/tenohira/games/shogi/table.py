"""What every shogi screen shares: the preferences, the pieces, the computer and the game in play."""

import json

from micropython import const

from tenohira.files import beside
from tenohira.games.shogi import save_format
from tenohira.games.shogi.engine.driver import Engine
from tenohira.games.shogi.match import Match
from tenohira.games.shogi.opponent import Opponent
from tenohira.ui.sprites import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.game import Game
    from tenohira.games.shogi.screens.play import Play
    from tenohira.shell.shell import Shell

SCREENS = "tenohira.games.shogi.screens."
_PREFERENCES_VERSION = const(1)


def _read_preferences(text: str) -> "dict[str, int]":
    """Every preference is a small count from 0: a switch, or a place in a list of choices."""
    stored = dict(json.loads(text))
    return {key: max(int(stored[key]), 0) for key in stored}


class Table:
    match: Match
    play: "Play"

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell
        self.preferences = {"landscape": 0, "letters": 0, "western": 0, "confirm": 0}
        self.preferences.update(self._stored_preferences() or {})
        self.pieces = self._open_pieces()
        self.opponent = Opponent(Engine(shell.buffers))

    def _stored_preferences(self) -> "dict[str, int] | None":
        return self.shell.storage.load("shogi-settings", _PREFERENCES_VERSION, _read_preferences)

    def _open_pieces(self) -> Sheet:
        style = "letters" if self.preferences["letters"] else "kanji"
        size = "-short" if self.preferences["landscape"] else ""
        return Sheet(beside(__file__, "art/" + style + size + ".spr"))

    def save_preferences(self) -> None:
        self.pieces.close()
        self.pieces = self._open_pieces()
        text = json.dumps(self.preferences)
        self.shell.storage.save("shogi-settings", _PREFERENCES_VERSION, text)

    def saved_match(self) -> "Match | None":
        return self.shell.storage.load(
            "shogi", save_format.VERSION, lambda text: Match.resume(save_format.loads(text))
        )

    def save_match(self) -> None:
        text = save_format.dumps(self.match.save())
        self.shell.storage.save("shogi", save_format.VERSION, text)

    def lend_engine(self) -> Engine:
        """For the studying screens. The game in play starts its own search again afterwards."""
        self.play.turns.drop_search()
        return self.opponent.engine

    def play_from(self, game: "Game") -> None:
        self.shell.open(SCREENS + "new_game", self, game)
