"""The two tables of high scores, and on a page of their own those of the old rules."""

from micropython import const

from tenohira.games.swap.game import Game
from tenohira.games.swap.high_scores import PLACES, HighScores
from tenohira.ui import theme
from tenohira.ui.canvas import RIGHT
from tenohira.ui.font import BODY
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, Label, title_bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.host import Host

_ROW = const(22)
_TABLES = ((True, 56), (False, 198))  # whether timed, and the top of the first row


class ScoresScreen(Screen):
    """`place` is the one that the game has just taken, or 0."""

    name = "scores"

    def __init__(self, shell: "Host", scores: HighScores, game: Game, place: int) -> None:
        super().__init__(shell)
        self._scores = scores
        self._latest = game.old_rules, game.timed, place - 1
        self._old = game.old_rules

    def build(self) -> None:
        scores, old = self._scores, self._old
        title_bar(
            self,
            tr("Under the old rules", "旧ルールの記録")
            if old
            else tr("High scores", "ハイスコア"),
        )
        if old or scores.table(True, True) or scores.table(False, True):
            text = tr("New", "新") if old else tr("Old", "旧")
            self.add(Button((self.width - 42, 0, 42, theme.BAR), "old-rules", text, self._turn))
        for timed, top in _TABLES:
            heading = tr("Timed", "時間あり") if timed else tr("Untimed", "時間無制限")
            self.add(Label((10, top - _ROW, 200, _ROW), heading, BODY, theme.ACCENT))
            table = scores.table(timed, old)
            for row in range(PLACES):
                y = top + 2 + row * _ROW
                colour = theme.ACCENT if (old, timed, row) == self._latest else theme.TEXT
                score = "–"
                if row < len(table):
                    score = str(table[row][0])
                    level = tr("Level %d", "レベル %d") % table[row][1]
                    self.add(Label((50, y, 90, _ROW), level, BODY, theme.MUTED))
                else:
                    colour = theme.DISABLED
                self.add(Label((20, y, 24, _ROW), str(row + 1), BODY, colour))
                self.add(Label((140, y, 80, _ROW), score, BODY, colour, RIGHT))

    def _turn(self) -> None:
        self._old = not self._old
        self.rebuild()

    def draw(self, canvas: "Canvas") -> None:
        for _, top in _TABLES:
            canvas.rounded(8, top, self.width - 16, PLACES * _ROW + 4, theme.PANEL, 6)


create = ScoresScreen
