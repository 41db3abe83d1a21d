"""Going to a screen by its name."""

from tenohira.former.table import SCREENS
from tenohira.games.shogi.screens.navigation import Relay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.table import Table


def switch(table: "Table", screen: str, *arguments: object) -> None:
    shell = table.shell
    if screen == "home":
        table.relay.switch(shell.home)
    else:
        table.relay.switch(shell.open, SCREENS + screen, table, *arguments)
