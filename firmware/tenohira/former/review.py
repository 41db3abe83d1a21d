"""A review that obeys its buttons' names, and is given its way back as a screen's name."""

from tenohira.former.board_screen import BoardScreen
from tenohira.former.relay import switch
from tenohira.games.shogi.screens.reviewing import review

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.reviewing.review import Source
    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.host import Host

    Back = tuple[object, ...]


class Review(review.Review):
    command = BoardScreen.command

    def __init__(self, shell: "Host", table: "Table", source: "Source", back: "Back" = ()) -> None:
        super().__init__(shell, table, source)
        if back:
            self.back = lambda: switch(table, str(back[0]), *back[1:])

    def obey(self, name: str) -> None:
        actions = {
            "menu": lambda: self._show_row(True),
            "close": lambda: self._show_row(False),
            "list": self.list_moves,
            "analysis": self.analyse,
            "comment": self.open_comment,
            "play": self.play_from_here,
            "flip": self.flip,
            "back": self.leave,
            "first": self.go_to_start,
            "last": self.go_to_end,
            "previous": self.step_back,
        }
        actions.get(name, self.step_on)()


create = Review
