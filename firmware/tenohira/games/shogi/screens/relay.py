"""Goes from one studying screen to another, which a Pico has no memory to hold together."""

import gc

from tenohira.games.shogi.table import SCREENS
from tenohira.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.table import Table
    from tenohira.shell.shell import Shell


def switch(table: "Table", screen: str, *arguments: object) -> None:
    """Close all but the game in play, and open a screen once the caller's code is free."""
    table.shell.pop_to(table.play)
    table.shell.open(SCREENS + "relay", screen, (table,) + arguments)


class Relay(Screen):
    name = "relay"
    undisturbed = True

    def __init__(self, shell: "Shell", screen: str, arguments: "tuple[object, ...]") -> None:
        super().__init__(shell)
        self.screen = screen
        self.arguments = arguments

    def tick(self, now: int) -> None:
        self.shell.pop()
        gc.collect()
        self.shell.open(SCREENS + self.screen, *self.arguments)


create = Relay
