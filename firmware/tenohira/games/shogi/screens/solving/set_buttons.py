"""The buttons that open sets of mate problems. Their code goes while a problem covers them."""

from micropython import const

from tenohira.games.shogi.studying.problem_progress import MINE
from tenohira.ui import theme
from tenohira.ui.canvas import RIGHT
from tenohira.ui.font import BODY, SMALL
from tenohira.ui.language import tr
from tenohira.ui.widgets import Button

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.solving.problem_sets import ProblemSets
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.screen import Screen
    from tenohira.ui.widgets import Action, Box

_LIST_WIDTH = const(38)


class ScoreButton(Button):
    """A name, how many are solved, and a bar of that share."""

    def __init__(
        self, box: "Box", id: str, name: str, score: "tuple[int, int]", action: "Action | None"
    ) -> None:
        super().__init__(box, id, "", action)
        self.name = name
        self._score = "%d/%d" % score
        self._shown = BODY.fit(name, self.w - 14 - SMALL.width(self._score))
        self._bar = (self.w - 12) * score[0] // max(score[1], 1)

    def draw(self, canvas: "Canvas") -> None:
        super().draw(canvas)
        x, y, width = self.x + 6, self.y + self.h // 2 - 11, self.w - 12
        canvas.text(self._shown, x, y, theme.TEXT if self.enabled else theme.DISABLED)
        canvas.text(self._score, x + width, y + 2, theme.MUTED, SMALL, RIGHT)
        canvas.fill(x, y + 18, width, 2, theme.BACKGROUND)
        canvas.fill(x, y + 18, self._bar, 2, theme.ACCENT)


class SetButton(ScoreButton):
    def __init__(self, box: "Box", sets: "ProblemSets", length: int, name: str = "") -> None:
        score = sets.progress.solved(length), sets.progress.count(length)
        action = (lambda: sets.open_set(length)) if score[1] else None
        if length == MINE:
            name = tr("Missed in my games", "実戦で逃した詰み")
        name = name or tr("Mate in %d", "%d手詰") % length
        super().__init__(box, "mates-%s" % (length or "mine"), name, score, action)


def add_set(
    screen: "Screen", box: "Box", sets: "ProblemSets", length: int, id: str, name: str = ""
) -> None:
    """A set's button, and beside it one for its list."""
    x, y, width, height = box
    button = screen.add(SetButton((x, y, width - _LIST_WIDTH, height), sets, length, name))
    button.id, name = "mates-" + id, button.name
    action = (lambda: sets.open_list(length, name)) if button.enabled else None
    box = x + width - _LIST_WIDTH, y, _LIST_WIDTH, height
    screen.add(Button(box, "list-" + id, tr("List", "一覧"), action, False, SMALL))
