"""The base of the screens that show positions other than the one in play."""

from tenohira.games.shogi.screens.board_view.board_screen import BoardScreen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.table import Table


class StudyScreen(BoardScreen):
    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self.position = table.lend_position()

    def close(self) -> None:
        self.table.take_position_back()
