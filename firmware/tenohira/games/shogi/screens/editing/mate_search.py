"""Looks for a mate in the editor's position, and hands the one that it finds to review."""

from array import array

from micropython import const

from tenohira.games.shogi.engine.mate import MATE, NO_MATE, MateSolver
from tenohira.games.shogi.records.record import Record
from tenohira.ui.canvas import CENTRE
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.position import Position
    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.host import Host

_NODES = const(2_000_000)
_WIDTH = const(210)
_HEIGHT = const(72)


class MateSearch(Screen):
    name = "mate-search"
    overlay = True

    def __init__(self, shell: "Host", table: "Table", position: "Position") -> None:
        super().__init__(shell)
        self.table = table
        self.position = position
        self.solver = MateSolver(shell.buffers)
        self.solver.start(position, _NODES)
        self._searching = True

    def build(self) -> None:
        x, y = (self.width - _WIDTH) // 2, (self.height - _HEIGHT) // 2
        self.box = x, y, _WIDTH, _HEIGHT
        solver, plies = self.solver, len(self.solver.line())
        close = "close", tr("Close", "閉じる"), self.shell.pop
        if self._searching:
            text, choices = "", [("stop", tr("Stop", "中止"), solver.stop)]
        elif solver.result == MATE:
            text = tr("Mate in %d", "%d手詰") % plies
            if not solver.shortest:
                text = tr("Mate in %d, or fewer", "%d手以内の詰み") % plies
            choices = [close, ("show", tr("Show", "手順を見る"), self._show)]
        elif solver.result == NO_MATE:
            text, choices = tr("No series of checks mates", "詰みはありません"), [close]
        else:
            text, choices = tr("No mate was found", "詰みは見つかりませんでした"), [close]
        self.note = self.add(Label((x + 6, y + 6, _WIDTH - 12, 26), text, align=CENTRE))
        width = (_WIDTH - 12) // len(choices)
        for index, choice in enumerate(choices):
            self.add(Button((x + 6 + index * width, y + 36, width, 30), *choice))

    def tick(self, now: int) -> "int | None":
        if not self._searching:
            return None
        self._searching = self.solver.step()
        if self._searching:
            percent = self.solver.nodes // (self.solver.node_budget // 100 + 1)
            self.note.set(tr("Looking for a mate… %d%%", "詰みを探しています… %d%%") % percent)
        else:
            self.rebuild()
        return 0

    def busy(self) -> bool:
        return self._searching

    def _show(self) -> None:
        record = Record(self.position.sfen())
        record.main.moves = array("H", self.solver.line())
        relay = self.table.relay
        relay.switch(relay.open_review, record, relay.link(relay.open_editor))

    def state(self) -> "dict[str, object]":
        return {"mate_in": len(self.solver.line())}


create = MateSearch
