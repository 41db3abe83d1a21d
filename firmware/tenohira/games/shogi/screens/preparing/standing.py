"""The player's record against each level, with the level to try next."""

from tenohira.games.shogi.engine.levels import TOP_LEVEL
from tenohira.games.shogi.playing.results import load_results
from tenohira.games.shogi.screens.wording import level_name
from tenohira.ui import theme
from tenohira.ui.canvas import RIGHT
from tenohira.ui.font import BODY, SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, title_bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.host import Host


class Standing(Screen):
    name = "results"

    def __init__(self, shell: "Host", table: "Table") -> None:
        super().__init__(shell)
        self._table = table
        self._results = load_results(shell.storage)
        self._suggested = self._results.suggested_level()

    def build(self) -> None:
        title_bar(self, tr("My record", "対戦成績"))
        text = tr("Next, try %s", "次のおすすめ：%s") % level_name(self._suggested)
        box = 8, self.height - 34, self.width - 16, 30
        self.add(Button(box, "suggested", text, self._play_suggested, True))

    def _play_suggested(self) -> None:
        table = self._table
        table.preferences.update({"players": 0, "handicap": 0, "level": self._suggested})
        table.relay.switch(table.relay.open_new_game)

    def draw(self, canvas: "Canvas") -> None:
        pitch = (self.height - theme.BAR - 38) // (TOP_LEVEL + 2)
        font = BODY if pitch > BODY.height else SMALL
        for row in range(TOP_LEVEL + 2):
            y = theme.BAR + 2 + row * pitch
            if not canvas.touches(0, y, self.width, pitch):
                continue
            cells, colour = self._row(row)
            if row & 1:
                canvas.fill(8, y, self.width - 16, pitch, theme.PANEL)
            y += (pitch - font.height) // 2
            canvas.text(cells[0], 12, y, colour, font)
            for column in (1, 2, 3):
                x = self.width - 14 - (3 - column) * 46
                canvas.text(cells[column], x, y, colour, font, RIGHT)

    def _row(self, row: int) -> "tuple[list[str], int]":
        """A heading, then the levels from 1 up, then Classic."""
        if row == 0:
            headings = tr("Even games/Won/Drawn/Lost", "平手/勝ち/分け/負け")
            return headings.split("/"), theme.MUTED
        level = row % (TOP_LEVEL + 1)
        tally = self._results.tallies[level]
        colour = theme.TEXT if sum(tally) else theme.DISABLED
        cells = [level_name(level)] + [str(count) for count in tally]
        return cells, theme.ACCENT if level == self._suggested else colour

    def state(self) -> "dict[str, object]":
        return {"results": self._results.tallies, "suggested": self._suggested}


create = Standing
