"""The base of the screens that show positions other than the one in play."""

from tenohira.games.shogi.screens.board_screen import BoardScreen
from tenohira.games.shogi.sfen import parse_sfen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.table import Table


class StudyScreen(BoardScreen):
    """Borrows the Position of the game in play, since another would cost 6 KB in one piece."""

    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self.position = table.match.game.position
        self._in_play = table.match.game.sfen()

    def close(self) -> None:
        self.position.load(*parse_sfen(self._in_play)[:3])

    def state(self) -> "dict[str, object]":
        return {"sfen": self._in_play}
