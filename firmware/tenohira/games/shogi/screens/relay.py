"""The bottom screen of shogi, which hands over between the others.

A Pico has no memory for the play screen and a studying screen together. So one is closed, and its
code freed, before the next is opened; and whenever none is open, the play screen comes back.
"""

import gc

from tenohira.games.shogi.table import SCREENS
from tenohira.paging import paged
from tenohira.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.match import Match
    from tenohira.games.shogi.table import Table
    from tenohira.ui.screen import Ticks


def switch(table: "Table", screen: str, *arguments: object) -> None:
    """Closes every screen. The named one opens at the next tick, with `table` and `arguments`."""
    table.relay.suspend()
    table.relay.next_screen = screen, arguments
    table.shell.pop_to(table.relay)


class Relay(Screen):
    name = "relay"
    undisturbed = True

    def __init__(self, table: "Table") -> None:
        super().__init__(table.shell)
        self.table = table
        self.landscape = bool(table.preferences["landscape"])
        self.next_screen: tuple[str, tuple[object, ...]] | None = None

    def tick(self, now: "Ticks") -> None:
        screen, arguments = self.next_screen or ("play", ())
        self.next_screen = None
        gc.collect()
        table = self.table
        if table.match.game.outcome() and not table.match.filed:
            self._file(table.match)
        self.suspend()
        if screen == "home":
            self.shell.home()
        else:
            self.shell.open(SCREENS + screen, table, *arguments)

    def finish(self) -> None:
        """File the game with the play screen closed. It is back before anything is painted."""
        switch(self.table, "play")
        self.shell.defer(self._reopen)

    def _reopen(self) -> None:
        self.tick(0)
        self.shell.call(SCREENS + "ending", "announce", self.shell.top)

    def _file(self, match: "Match") -> None:
        self.shell.call("tenohira.games.shogi.filing", "file_game", self.shell, match)
        self.table.unsaved = True

    def busy(self) -> bool:
        return self.shell.top is self

    def suspend(self) -> None:
        table = self.table
        if table.abandoned:
            old, table.abandoned = table.abandoned, None
            self._file(old)
        if table.unsaved or (table.match.clock.limited and table.opponent):  # its clock has run
            table.save_match()

    def close(self) -> None:
        self.table.pieces.close()

    @paged
    def state(self) -> "dict[str, object]":
        return self.shell.call(SCREENS + "scripting", "describe", self.table)
