"""A record under review, and the three screens that show it: the board, the moves, the analysis.

Like the relay below it, this screen is never seen. It has one of the three open at a time.
"""

from array import array
from io import BytesIO

from tenohira.games.shogi.notation import move_text
from tenohira.games.shogi.records.save_format import dumps
from tenohira.games.shogi.studying.study import Study
from tenohira.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.records.record import Record
    from tenohira.games.shogi.records.shelf import Span
    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.host import Host
    from tenohira.ui.widgets import Action

    Source = Record | Span


class Desk(Screen):
    """`back` leaves it, by default for the game in play."""

    name = "desk"
    undisturbed = unseen = True

    def __init__(
        self, shell: "Host", table: "Table", source: "Source", back: "Action | None" = None
    ) -> None:
        super().__init__(shell)
        self.table = table
        if isinstance(source, tuple):
            file = open(source[0], "rb")  # noqa: SIM115 (until close)
            file.seek(source[1])
            self.study = Study(file, source[2], table.lend_position())
        else:
            text = dumps(source, True).encode()
            self.study = Study(BytesIO(text), len(text), table.lend_position())
        self.back = back or table.relay.link(table.relay.open_play)
        self.western = bool(table.preferences["western"])
        self.flipped = self.study.people == [False, True]
        # The main line's analysis, as far as it has got. See studying.analysis.
        self.scores, self.best = array("h"), array("H")
        self.mistakes: dict[int, int] = {}
        shell.defer(self._open_board)

    def resume(self) -> None:
        """Whenever the screen above has closed, the board comes back."""
        self.shell.defer(self._open_board)

    def list_moves(self) -> None:
        self.shell.pop_to(self)
        self.shell.defer(self._open_move_list)  # in the board's place

    def analyse(self) -> None:
        self.shell.pop_to(self)
        self.shell.defer(self._open_analysis)

    def _open_board(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.reviewing.review import Review

            show(Review(self))

    def _open_move_list(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.reviewing.move_list import MoveList

            show(MoveList(self.shell, self))

    def _open_analysis(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.reviewing.graph import Analysis

            show(Analysis(self.shell, self))

    def correction(self) -> str:
        """The mistake that comes next, and the better move."""
        game, ply = self.study.game, self.study.ply
        played, better = [
            move_text(game.position, move, game.last_move(), self.western)
            for move in (self.study.moves[ply], self.best[ply])
        ]
        return "%s? → %s" % (played, better)

    def close(self) -> None:
        self.study.stream.close()
        self.table.take_position_back()

    def state(self) -> "dict[str, object]":
        study = self.study
        return {"review": {"ply": study.ply, "line": study.line, "sfen": study.game.sfen()}}
