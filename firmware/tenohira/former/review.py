"""A review that obeys its buttons' names, and is given its way back as a screen's name."""

from tenohira.former.board_screen import BoardScreen
from tenohira.former.relay import switch
from tenohira.games.shogi.screens.reviewing import review
from tenohira.games.shogi.screens.reviewing.desk import Desk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.reviewing.desk import Source
    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.host import Host
    from tenohira.ui.widgets import Action

    Back = tuple[object, ...]


class _CoveredDesk(Desk):
    """It is not on the stack of screens: its review is, and stays under the others."""

    review: "Review"

    def _open_board(self) -> None:
        pass

    def show(self, opener: "Action") -> None:
        self.shell.pop_to(self.review)
        self.shell.defer(opener)

    def analyse(self) -> None:
        self.shell.defer(self._open_analysis)

    def _open_analysis(self) -> None:
        with self.shell.opening() as show:
            from tenohira.former.graph import Analysis

            show(Analysis(self.shell, self))

    def _recall_analysis(self) -> None:
        pass  # its analysis is the first one, which begins afresh


class Review(review.Review):
    command = BoardScreen.command

    def __init__(self, shell: "Host", table: "Table", source: "Source", back: "Back" = ()) -> None:
        leave = (lambda: switch(table, str(back[0]), *back[1:])) if back else shell.pop
        super().__init__(desk := _CoveredDesk(shell, table, source, leave))
        desk.review = self
        self.scores, self.best = self.desk.scores, self.desk.best
        self.western = self.desk.western

    @property
    def mistakes(self) -> "dict[int, int]":
        return self.desk.mistakes

    @mistakes.setter
    def mistakes(self, found: "dict[int, int]") -> None:
        self.desk.mistakes = found

    def obey(self, name: str) -> None:
        if self.shell.top and self.shell.top.name == "review-menu":
            self.shell.pop()
        actions = {
            "menu": self.open_menu,
            "close": self.show,
            "list": self.desk.list_moves,
            "analysis": self.desk.analyse,
            "comment": self.open_comment,
            "play": self.play_from_here,
            "flip": self.flip,
            "back": self.leave,
            "first": self.go_to_start,
            "last": self.go_to_end,
            "previous": self.step_back,
        }
        actions.get(name, self.step_on)()

    def shape_at(self, ply: int) -> str:
        return self.desk.shape_at(ply)

    def correction(self) -> str:
        return self.desk.correction()

    def close(self) -> None:
        self.desk.close()

    def state(self) -> "dict[str, object]":
        return self.desk.state()


create = Review
