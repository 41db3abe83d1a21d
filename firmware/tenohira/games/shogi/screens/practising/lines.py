"""The book's lines, of which one is chosen to practise."""

from tenohira.games.shogi.engine.repertoire import drills
from tenohira.ui import theme
from tenohira.ui.language import tr
from tenohira.ui.lists import PagedList
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import title_bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.table import Table


class Lines(Screen):
    """The last row leads to the library, for the player's own records."""

    name = "openings"

    def __init__(self, table: "Table", selected: int) -> None:
        super().__init__(table.shell)
        self.table = table
        self._selected = selected
        self._drills = drills()

    def build(self) -> None:
        title_bar(self, tr("Practise an opening", "定跡の練習"))
        box = 0, theme.BAR, self.width, self.height - theme.BAR
        count = len(self._drills) + 1
        self.add(PagedList(box, "opening", count, self._row, self._pick, 33, self._selected))

    def _row(self, index: int) -> "tuple[str, str]":
        if index == len(self._drills):
            how = tr("Review one, then More, Practise", "棋譜再生の「操作」から「練習」へ")
            return tr("A record from the library", "棋譜一覧の棋譜で練習"), how
        english, japanese, side, lines, _ = self._drills[index]
        seat = tr("△ Gote", "△後手") if side else tr("▲ Sente", "▲先手")
        count = tr(", %d lines", "　%d通り") % lines if lines > 1 else ""
        return tr(english, japanese), seat + count

    def _pick(self, index: int) -> None:
        relay = self.table.relay
        if index == len(self._drills):
            relay.switch(relay.open_library)
        else:
            _, _, side, _, span = self._drills[index]
            relay.switch(relay.open_practice, span, relay.link(relay.open_lines, index), side)
