"""What every shogi screen shares: the preferences, the pieces and the game in play."""

import json

from micropython import const

from tenohira.files import beside
from tenohira.games.shogi.game import is_handicap
from tenohira.games.shogi.playing.match import PERSON, Match
from tenohira.games.shogi.sfen import parse_sfen
from tenohira.levers import SECOND_CORE
from tenohira.ui import theme
from tenohira.ui.language import tr
from tenohira.ui.sprites import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.engine.driver import Engine
    from tenohira.games.shogi.playing.opponent import Opponent
    from tenohira.games.shogi.position import Position
    from tenohira.games.shogi.screens.navigation import Relay
    from tenohira.games.shogi.screens.reviewing.desk import Source
    from tenohira.ui.host import Host

LONGER = (1, 3, 6, 12)  # the choices for the top level's thinking, as multiples of its budget
PREFERENCES_VERSION = const(1)
_LONGEST_SPELLED_OUT = const(60)  # plies; a longer game is packed, to be quick and small to save


def side_name(side: int, start: str) -> str:
    if is_handicap(start):
        return tr("Giver", "上手") if side else tr("Taker", "下手")
    return tr("Gote", "後手") if side else tr("Sente", "先手")


def parse_preferences(text: str) -> "dict[str, int]":
    """Every preference is a small count from 0: a switch, or a place in a list of choices."""
    from tenohira.checks import check_shape, parse_json

    stored = parse_json(text, dict)
    check_shape(list(stored.values()), [int])
    return {key: max(stored[key], 0) for key in stored}


class Table:
    match: Match = None  # type: ignore[assignment]  # only until it is restored or begun
    relay: "Relay"
    pieces: Sheet
    newcomer = False  # whether the lessons and the letter pieces are on offer
    lent_from = ""  # the SFEN of the game in play, while another screen has its Position

    def __init__(self, shell: "Host", position: "Position") -> None:
        self.shell = shell
        self.position = position  # 6 KB in one piece, so there is only this one
        self.preferences = {"landscape": 0, "letters": 0, "western": 0, "confirm": 0}
        self.dot = bytearray(128)  # a legal target's mark on wood, as pixels ready to copy
        self.opponent: Opponent | None = None  # while the play screen is open
        self.unsaved = False
        self.paused = False

    def restore(self) -> bool:
        """Set the table as it was left. False if no game was saved."""
        shell = self.shell
        with shell.transient():
            from tenohira.games.shogi.records.save_format import VERSION

            stored = shell.storage.read("shogi-settings", PREFERENCES_VERSION, parse_preferences)
            saved = shell.storage.read("shogi", VERSION, self._parse_match)
        self.preferences.update(stored or {})
        self.newcomer = stored is None and saved is None
        if saved:
            self.match = saved
            # Nobody expects to be on the clock at power on.
            self.paused = saved.clock.limited and saved.level_to_move() == PERSON
        dot = Sheet(beside(__file__, "art/dot.spr"))
        shell.canvas.compose(dot, 0, theme.WOOD, self.dot)
        dot.close()
        return saved is not None

    def _parse_match(self, text: str) -> Match:
        from tenohira.games.shogi.records.save_reader import loads

        return Match.from_save(loads(text), self.position)

    def open_pieces(self, size: str = "") -> None:
        style = "letters" if self.preferences["letters"] else "kanji"
        size = "-short" if self.preferences["landscape"] else size
        self.pieces = Sheet(beside(__file__, "art/" + style + size + ".spr"))

    def save_preferences(self) -> None:
        self.pieces.close()
        self.open_pieces()
        self.shell.storage.save(
            "shogi-settings", PREFERENCES_VERSION, json.dumps(self.preferences)
        )

    def save_match(self) -> None:
        self.unsaved = False
        with self.shell.transient():
            from tenohira.games.shogi.records.save_format import VERSION, dumps

            text = dumps(self.match.save(), len(self.match.times) > _LONGEST_SPELLED_OUT)
        self.shell.storage.save("shogi", VERSION, text)

    def file_match(self) -> str:
        """Put the game in the library. Returns why that could not be done, if it could not."""
        with self.shell.transient():
            from tenohira.games.shogi.playing.filing import add_to_library

            return add_to_library(self.match, self.save_match)

    def count_match(self) -> str:
        """Returns what became of the rating, if anything did."""
        with self.shell.transient():
            from tenohira.games.shogi.playing.results import count_result

            return count_result(self.shell.storage, self.match, self.save_match)

    def game_to_study(self) -> "Source":
        """The game in play: its place in the library once it has ended, and else its record."""
        with self.shell.transient():
            if self.match.game.outcome():
                from tenohira.games.shogi.playing.filing import filed_span

                if span := filed_span(self.match):
                    return span
            record = self.match.record()
        record.main.times = []  # no study shows them, and a long game's take 400 bytes
        return record

    def note_help(self) -> None:
        """The player is being shown an engine's view of the game in play."""
        if not (self.match.helped or self.match.counted):
            self.match.helped = self.unsaved = True
            if not self.opponent:  # the play screen saves by itself
                self.save_match()

    def lend_position(self) -> "Position":
        """For a studying screen, since another Position would cost 6 KB in one piece."""
        self.lent_from = self.match.game.sfen()
        return self.position

    def take_position_back(self) -> None:
        if self.lent_from:
            self.position.load(*parse_sfen(self.lent_from)[:3])
            self.lent_from = ""

    def slices(self) -> int:
        """Of search, for one turn of the event loop: 30 ms, which still catches a tap.

        A turn itself costs 3 ms. A lift is watched for more closely.
        """
        shell = self.shell
        if shell.stylus.down:
            return 1
        return 3 if shell.speed and shell.speed.clocks.is_fast else 2

    def lend_engine(self) -> "Engine":
        """A new engine in the lent buffers. Its code goes when the screen that asked is closed."""
        from tenohira.games.shogi.engine.driver import Engine

        return Engine(self.shell.buffers)

    def lend_player(self) -> "Engine":
        """As `lend_engine`, with the second core if that is in use. Its searches do not repeat."""
        speed = self.shell.speed
        if not (speed and speed.in_use & SECOND_CORE):
            return self.lend_engine()
        from tenohira.games.shogi.engine.paired import PairedEngine

        return PairedEngine(self.shell.buffers, core=speed.core)
