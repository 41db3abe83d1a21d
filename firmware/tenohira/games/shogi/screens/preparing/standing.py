"""The player's rating, their record against each level, and the games to try next."""

from micropython import const

from tenohira.games.shogi.engine.levels import TOP_LEVEL
from tenohira.games.shogi.handicaps import HANDICAPS
from tenohira.games.shogi.playing.rating import load_rating
from tenohira.games.shogi.playing.results import level_to_try, load_results
from tenohira.games.shogi.playing.strengths import weakest_first
from tenohira.games.shogi.screens.preparing.rating_graph import RatingGraph
from tenohira.games.shogi.screens.wording import level_name
from tenohira.ui import theme
from tenohira.ui.canvas import RIGHT
from tenohira.ui.controls import Paragraph
from tenohira.ui.font import BODY, LARGE, SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, Label, title_bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.host import Host

_BUTTON = const(30)


class Standing(Screen):
    name = "results"

    def __init__(self, shell: "Host", table: "Table") -> None:
        super().__init__(shell)
        self._table = table
        self._results = load_results(shell.storage)
        self._rating = load_rating(shell.storage)
        self._suggested = level_to_try(shell.storage)
        self._levels = weakest_first()
        self._tabled = False

    def build(self) -> None:
        title_bar(self, tr("My record", "対戦成績"))
        other = tr("Graph", "グラフ") if self._tabled else tr("Table", "勝敗表")
        self.add(Button((self.width - 56, 0, 56, theme.BAR), "view", other, self._switch))
        self._bottom = self._add_suggestions() - 2
        if not self._tabled:
            self._add_rating()

    def _add_suggestions(self) -> int:
        """Side by side in landscape, and one over the other upright. Returns their top."""
        beside, rated = self.width > self.height, self._rating.rated > 0
        width = (self.width - 8) // (2 if beside and rated else 1)
        y = self.height - 2 - _BUTTON * (2 if rated and not beside else 1)
        text = tr("Next, try %s", "おすすめ：%s") % level_name(self._suggested)
        self.add(Button((4, y, width, _BUTTON), "suggested", text, self._play_even, True))
        if rated:
            level, handicap, gives = self._rating.handicap_game()
            _, japanese, english, _ = HANDICAPS[handicap]
            text = (
                tr("Give Lv%d: %s", "Lv%dに%sの上手")
                if gives
                else tr("Lv%d gives %s", "Lv%dと%sで")
            )
            text %= level, tr(english.lower().replace(" and ", ", "), japanese)
            box = 4 + width * beside, self.height - 2 - _BUTTON, width, _BUTTON
            self.add(Button(box, "suggested-handicap", text, self._play_handicap))
        return y

    def _add_rating(self) -> None:
        rating, y, width = self._rating, theme.BAR + 2, self.width - 16
        counts = tr("%d rated, %d unrated", "対象%d局　対象外%d局") % (
            rating.rated,
            rating.unrated,
        )
        self.add(Label((8, y, width, 26), counts, SMALL, theme.MUTED, RIGHT))
        if rating.rated:
            figure = "R%d" % rating.history[-1]
            self.add(Label((8, y, 64, 26), figure, LARGE, theme.ACCENT))
            doubt = "±%d" % (20 * ((rating.doubt + 5) // 10))
            self.add(Label((11 + LARGE.width(figure), y + 3, 40, 26), doubt, SMALL, theme.MUTED))
            self.add(RatingGraph((4, y + 28, width + 8, self._bottom - y - 60), rating.history))
        else:
            text = tr(
                "Finish a game against the computer, even or at a handicap, to get a rating.",
                "コンピュータと最後まで指すと、レーティングがつきます。駒落ちでもかまいません。",
            )
            self.add(Paragraph((8, y + 44, width, 4 * BODY.height), text))
        note = tr(
            "On this set's own scale: no kyu or dan.\nGames with a hint or an undo are not rated.",
            "本機だけの目安で、段級位ではありません。\nヒントや待ったを使った対局は対象外です。",
        )
        self.add(Paragraph((6, self._bottom - 29, width + 4, 28), note, SMALL, theme.MUTED))

    def _switch(self) -> None:
        self._tabled = not self._tabled
        self.rebuild()

    def _play_even(self) -> None:
        self._set_up(self._suggested, 0)

    def _play_handicap(self) -> None:
        level, handicap, gives = self._rating.handicap_game()
        self._table.preferences["side"] = int(gives)
        self._set_up(level, handicap)

    def _set_up(self, level: int, handicap: int) -> None:
        table = self._table
        table.preferences.update({"players": 0, "handicap": handicap, "level": level})
        table.relay.switch(table.relay.open_new_game)

    def draw(self, canvas: "Canvas") -> None:
        pitch = (self._bottom - theme.BAR - 2) // (TOP_LEVEL + 2)
        font = BODY if pitch > BODY.height else SMALL
        for row in range(TOP_LEVEL + 2 if self._tabled else 0):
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
        """A heading, then the levels from the weakest up."""
        if row == 0:
            headings = tr("Even games/Won/Drawn/Lost", "平手/勝ち/分け/負け")
            return headings.split("/"), theme.MUTED
        level = self._levels[row - 1]
        tally = self._results.tallies[level]
        colour = theme.TEXT if sum(tally) else theme.DISABLED
        cells = [level_name(level)] + [str(count) for count in tally]
        return cells, theme.ACCENT if level == self._suggested else colour

    def state(self) -> "dict[str, object]":
        rating = self._rating
        return {
            "results": self._results.tallies,
            "suggested": self._suggested,
            "rating": rating.history[-1] if rating.rated else None,
            "rated": rating.rated,
            "unrated": rating.unrated,
        }


create = Standing
