"""Going to a screen by its name."""

from tenohira.former.table import SCREENS
from tenohira.games.shogi.screens import navigation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.table import Table


def switch(table: "Table", screen: str, *arguments: object) -> None:
    shell = table.shell
    if screen == "home":
        table.relay.switch(shell.home)
    else:
        table.relay.switch(shell.open, SCREENS + screen, table, *arguments)


class Relay(navigation.Relay):
    def finish(self) -> None:
        self.switch(self._finish_in_play)

    def _finish_in_play(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.playing.play import Play

            play = Play(self.shell, self.table)
            show(play)
        play.finish()
