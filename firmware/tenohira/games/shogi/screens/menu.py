"""The play screen's menu.

It opens over play, where the heap is at its fullest. So it is one widget with a table of entries,
which takes less than half the memory of the shell's menu of as many buttons.
"""

from micropython import const

from tenohira.games.shogi.match import PERSON
from tenohira.games.shogi.screens.relay import switch
from tenohira.paging import paged
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import BODY
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tenohira.games.shogi.screens.play import Play
    from tenohira.shell.shell import Shell
    from tenohira.ui.canvas import Canvas

_PAD = const(8)
_ROWS = const(8)
_CLOSE = const(14)  # the last entry, which has a row to itself
_IDS = (
    "new-game resign pause impasse flip settings review analysis library problems editor results "
    "guide home close"
)
_ENGLISH = (
    "New game,Resign,Pause,Impasse,Flip board,Settings,Review,Analysis,Library,Mate problems,"
    "Edit position,My record,How to play,Other games,Close"
)
_JAPANESE = (
    "新規対局,投了,一時停止,持将棋・入玉,盤の反転,設定,棋譜再生,棋譜解析,棋譜一覧,詰将棋,"
    "局面編集,対戦成績,ルール,ゲーム一覧,閉じる"
)


class Entries(Widget):
    """Buttons in two columns."""

    interactive = True

    def __init__(
        self, box: "tuple[int, int, int, int]", on_choose: "Callable[[str], None]"
    ) -> None:
        super().__init__(box)
        self.ids = _IDS.split()
        self.labels = tr(_ENGLISH, _JAPANESE).split(",")
        self.disabled: list[str] = []
        self._on_choose = on_choose
        self._pressed = -1

    def draw(self, canvas: "Canvas") -> None:
        height = self.h // _ROWS
        for index in range(_CLOSE + 1):
            width = self.w if index == _CLOSE else self.w // 2
            x, y = self.x + index % 2 * width, self.y + index // 2 * height
            if canvas.touches(x, y, width, height):
                face = theme.PRESSED if index == self._pressed else theme.BUTTON
                ink = theme.MUTED if index == _CLOSE else theme.TEXT
                ink = theme.DISABLED if self.ids[index] in self.disabled else ink
                canvas.rounded(x + 1, y + 1, width - 2, height - 2, face)
                y += (height - BODY.height) // 2
                canvas.text(self.labels[index], x + width // 2, y, ink, BODY, CENTRE)

    def _index_at(self, x: int, y: int) -> int:
        if not self.contains(x, y):
            return -1
        index = min((y - self.y) * _ROWS // self.h * 2 + (x - self.x) * 2 // self.w, _CLOSE)
        return -1 if self.ids[index] in self.disabled else index

    def on_down(self, x: int, y: int) -> None:
        before, self._pressed = self._pressed, self._index_at(x, y)
        for index in (before, self._pressed) if before != self._pressed else ():
            height = self.h // _ROWS
            if index >= 0:
                self.screen.invalidate(self.x, self.y + index // 2 * height, self.w, height)

    on_drag = on_down

    def on_up(self, x: int, y: int) -> None:
        self.on_down(-1, -1)

    def on_tap(self, x: int, y: int) -> None:
        if self._index_at(x, y) >= 0:
            self._on_choose(self.ids[self._index_at(x, y)])

    def targets(self) -> "list[str]":
        return [name for name in self.ids if name not in self.disabled]

    def locate(self, name: str) -> "tuple[int, int] | None":
        if name not in self.targets():
            return None
        row, column = divmod(self.ids.index(name), 2)
        return self.x + self.w * (1 + 2 * column) // 4, self.y + self.h * (1 + 2 * row) // 16


class Menu(Screen):
    name = "menu"
    overlay = True

    def __init__(self, shell: "Shell", play: "Play") -> None:
        super().__init__(shell)
        self._play = play

    @paged
    def build(self) -> None:
        width, height = min(self.width - 20, 244), min(32, (self.height - 16) // _ROWS) * _ROWS
        x, y = (self.width - width) // 2, (self.height - height) // 2
        self.box = x - _PAD, y - _PAD, width + 2 * _PAD, height + 2 * _PAD
        entries = self.add(Entries((x, y, width, height), self._choose))
        match = self._play.table.match
        over, watching = match.game.outcome(), PERSON not in match.levels
        if over or watching:
            entries.disabled.append("resign")
        if over or not (match.clock.limited or watching):
            entries.disabled.append("pause")
        elif self._play.table.paused:
            entries.labels[entries.ids.index("pause")] = tr("Go on", "再開")
        if not match.game.moves:
            entries.disabled += ["review", "analysis"]

    @paged
    def _choose(self, name: str) -> None:
        table = self._play.table
        self.shell.pop()
        if name in ("resign", "pause", "impasse", "flip"):
            self._play.deferred = name
        elif name in ("review", "analysis"):
            switch(table, name, table.match.record())
        elif name != "close":
            screens = {"new-game": "new_game", "problems": "problem_sets", "results": "standing"}
            switch(table, screens.get(name, name))

    def on_outside(self) -> None:
        self.shell.pop()


create = Menu
