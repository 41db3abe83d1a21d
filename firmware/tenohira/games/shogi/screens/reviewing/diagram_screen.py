"""The frame of the review's screens that have a small board beside a panel of text."""

from micropython import const

from tenohira.games.shogi.notation import last_move_text
from tenohira.games.shogi.screens.reviewing.diagram import SIZE, Diagram
from tenohira.ui import theme
from tenohira.ui.font import SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Label, button_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tenohira.games.shogi.screens.reviewing.desk import Desk
    from tenohira.ui.widgets import Box, Button, Choice

_BUTTONS = const(26)


class DiagramScreen(Screen):
    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk.shell)
        self.desk = desk
        self.study = desk.study
        self.board = Diagram(desk.table.preferences, desk.flipped)
        self._buttons: list[Button] = []

    def add_diagram(self) -> "Box":
        """Call this first in build(). Returns the room that is left under the heading."""
        self.add(self.board)
        x, y = (SIZE + 3, 0) if self.width > self.height else (3, SIZE)
        width = self.width - x - 2
        self.heading = self.add(Label((x, y, width, SMALL.height), "", SMALL, theme.ACCENT))
        self._buttons = []
        return x, y + 15, width, self.height - _BUTTONS - y - 15

    def show_position(self) -> None:
        game, text = self.study.game, tr("Start", "開始局面")
        self.board.set_position(game.position, game.last_move())
        if game.moves:
            text = last_move_text(game, self.desk.western)
            text = tr("%d. %s", "%d手目 %s") % (len(game.moves), text)
        self.heading.set(text)

    def show_buttons(self, choices: "Sequence[Choice]") -> None:
        """Always five: these three, and a step each way. One without an action is greyed out."""
        study = self.study
        choices = tuple(choices) + (
            ("previous", "◀", self.step_back if study.ply else None),
            ("next", "▶", self.step_on if study.ply < len(study.moves) else None),
        )
        if not self._buttons:
            self._buttons = button_row(self, choices, self.height - _BUTTONS, _BUTTONS)
        for button, (id, text, action) in zip(self._buttons, choices):
            button.id, button.action = id, action
            button.set(text)
            button.enable(action is not None)

    def step_back(self) -> None:
        self.go_to(self.study.ply - 1)

    def step_on(self) -> None:
        self.go_to(self.study.ply + 1)

    def go_to(self, ply: int) -> None:
        self.study.go_to(ply)
        self.show()

    def show(self) -> None:
        """The study stands somewhere else."""

    def close(self) -> None:
        self.board.pieces.close()
