"""A board screen whose buttons give it their names."""

from tenohira.games.shogi.screens.board_view import board_screen
from tenohira.games.shogi.screens.board_view.board_screen import WARNING, Plate, StatusLine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.ui.widgets import Choice


class BoardScreen(board_screen.BoardScreen):
    def command(self, name: str, text: str) -> "Choice":
        return name, text, lambda: self.obey(name)

    def obey(self, name: str) -> None:
        pass
