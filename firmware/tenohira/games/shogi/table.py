"""What every shogi screen shares: the preferences, the pieces and the game in play."""

import json

from micropython import const

from tenohira.files import beside
from tenohira.games.shogi import save_format
from tenohira.games.shogi.clock import Clock  # noqa: F401  (loaded here, so that it stays)
from tenohira.games.shogi.game import is_handicap
from tenohira.games.shogi.match import Match
from tenohira.games.shogi.sfen import parse_sfen
from tenohira.paging import paged
from tenohira.ui.language import tr
from tenohira.ui.sprites import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.engine.driver import Engine
    from tenohira.games.shogi.opponent import Opponent
    from tenohira.games.shogi.position import Position
    from tenohira.games.shogi.screens.relay import Relay
    from tenohira.shell.shell import Shell

SCREENS = "tenohira.games.shogi.screens."
LONGER = (1, 3, 6, 12)  # the choices for the top level's thinking, as multiples of its budget
PREFERENCES_VERSION = const(1)
_LONGEST_SPELLED_OUT = const(60)  # plies; a longer game is packed, to be quick and small to save


def side_name(side: int, start: str) -> str:
    if is_handicap(start):
        return tr("Giver", "上手") if side else tr("Taker", "下手")
    return tr("Gote", "後手") if side else tr("Sente", "先手")


class Table:
    match: "Match"
    relay: "Relay"
    pieces: Sheet
    abandoned: "Match | None" = None  # filed later, when the screen that ended it has been freed
    lent_from = ""  # the SFEN of the game in play, while another screen has its Position

    @paged
    def __init__(self, shell: "Shell", position: "Position") -> None:
        self.shell = shell
        self.position = position  # 6 KB in one piece, so there is only this one
        self.preferences = {"landscape": 0, "letters": 0, "western": 0, "confirm": 0}
        self.dot = bytearray(128)  # a legal target's mark on wood, as pixels ready to copy
        self.opponent: Opponent | None = None  # while the play screen is open
        self.unsaved = False
        self.paused = False

    @paged
    def open_pieces(self) -> None:
        style = "letters" if self.preferences["letters"] else "kanji"
        size = "-short" if self.preferences["landscape"] else ""
        self.pieces = Sheet(beside(__file__, "art/" + style + size + ".spr"))

    def save_preferences(self) -> None:
        self.pieces.close()
        self.open_pieces()
        self.shell.storage.save(
            "shogi-settings", PREFERENCES_VERSION, json.dumps(self.preferences)
        )

    def save_match(self) -> None:
        self.unsaved = False
        text = save_format.dumps(self.match.save(), len(self.match.times) > _LONGEST_SPELLED_OUT)
        self.shell.storage.save("shogi", save_format.VERSION, text)

    def lend_position(self) -> "Position":
        """For a studying screen, since another Position would cost 6 KB in one piece."""
        self.lent_from = self.match.game.sfen()
        return self.position

    def take_position_back(self) -> None:
        if self.lent_from:
            self.position.load(*parse_sfen(self.lent_from)[:3])
            self.lent_from = ""

    def lend_engine(self) -> "Engine":
        """A new engine in the lent buffers. Its code goes when the screen that asked is closed."""
        from tenohira.games.shogi.engine.driver import Engine

        return Engine(self.shell.buffers)
