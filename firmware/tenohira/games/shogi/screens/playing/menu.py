"""The play screen's menu."""

from micropython import const

from tenohira.games.shogi.playing.match import PERSON
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import BODY
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from tenohira.games.shogi.screens.playing.play import Play
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.host import Host
    from tenohira.ui.widgets import Box, Choice

_PAD = const(8)
_ROW = const(32)


def _choices(play: "Play") -> "tuple[Choice, ...]":
    """Two to a row. An entry without an action is greyed out."""
    relay, match = play.table.relay, play.table.match
    playing, watching = not match.game.outcome(), PERSON not in match.levels
    may_pause = playing and (match.clock.limited or watching)
    pause = tr("Go on", "再開") if may_pause and play.table.paused else tr("Pause", "一時停止")
    review = relay.link(relay.open_review) if match.game.moves else None
    analysis = relay.link(relay.open_analysis) if match.game.moves else None
    return (
        ("new-game", tr("New game", "新規対局"), relay.link(relay.open_new_game)),
        ("resign", tr("Resign", "投了"), play.resign if playing and not watching else None),
        ("pause", pause, play.turns.pause if may_pause else None),
        ("impasse", tr("Impasse", "持将棋・入玉"), play.impasse),
        ("flip", tr("Flip board", "盤の反転"), play.flip),
        ("settings", tr("Settings", "設定"), relay.link(relay.open_settings)),
        ("review", tr("Review", "棋譜再生"), review),
        ("analysis", tr("Analysis", "棋譜解析"), analysis),
        ("library", tr("Library", "棋譜一覧"), relay.link(relay.open_library)),
        ("problems", tr("Mate problems", "詰将棋"), relay.link(relay.open_problems)),
        ("editor", tr("Edit position", "局面編集"), relay.link(relay.open_editor)),
        ("results", tr("My record", "対戦成績"), relay.link(relay.open_results)),
        ("lessons", tr("Lessons", "レッスン"), relay.link(relay.open_lessons)),
        ("openings", tr("Openings", "定跡の練習"), relay.link(relay.open_lines)),
        ("guide", tr("How to play", "ルール"), relay.link(relay.open_guide)),
        ("home", tr("Other games", "ゲーム一覧"), relay.link(play.shell.home)),
        ("close", tr("Close", "閉じる"), play.shell.pop),
    )


class Menu(Screen):
    name = "menu"
    overlay = True

    def __init__(self, shell: "Host", play: "Play") -> None:
        super().__init__(shell)
        self._choices = _choices(play)

    def build(self) -> None:
        rows = (len(self._choices) + 1) // 2
        width, height = min(self.width - 20, 244), min(_ROW, (self.height - 16) // rows) * rows
        x, y = (self.width - width) // 2, (self.height - height) // 2
        self.box = x - _PAD, y - _PAD, width + 2 * _PAD, height + 2 * _PAD
        self.add(Entries((x, y, width, height), self._choose, self._choices))

    def _choose(self, chosen: str) -> None:
        """The last entry only closes the menu. Another acts once the menu's memory is free."""
        self.shell.pop()
        for id, _, action in self._choices[:-1]:
            if id == chosen and action:
                self.shell.defer(action)

    def on_outside(self) -> None:
        self.shell.pop()


class Entries(Widget):
    """Buttons in two columns, of which the last is the way out.

    They are one widget, since a menu opens over play, where the heap is at its fullest.
    """

    interactive = True

    def __init__(
        self, box: "Box", on_choose: "Callable[[str], None]", choices: "Sequence[Choice]" = ()
    ) -> None:
        super().__init__(box)
        self._choices = choices
        self._rows = (len(choices) + 1) // 2
        self._on_choose = on_choose
        self._pressed = -1

    def draw(self, canvas: "Canvas") -> None:
        last, height = len(self._choices) - 1, self.h // self._rows
        first_row = (canvas.top - self.y) // height if canvas.top > self.y else 0
        for index in range(2 * first_row, last + 1):
            width = self.w if index == last and not index & 1 else self.w // 2
            x, y = self.x + index % 2 * width, self.y + index // 2 * height
            if y >= canvas.bottom:
                break
            _, label, action = self._choices[index]
            face = theme.PRESSED if index == self._pressed else theme.BUTTON
            ink = theme.MUTED if index == last else theme.TEXT if action else theme.DISABLED
            canvas.rounded(x + 1, y + 1, width - 2, height - 2, face)
            canvas.text(label, x + width // 2, y + (height - BODY.height) // 2, ink, BODY, CENTRE)

    def _index_at(self, x: int, y: int) -> int:
        """-1 for no entry that can be chosen."""
        if not self.contains(x, y):
            return -1
        row, column = (y - self.y) * self._rows // self.h, (x - self.x) * 2 // self.w
        index = min(2 * row + column, len(self._choices) - 1)
        return index if self._choices[index][2] else -1

    def on_down(self, x: int, y: int) -> None:
        before, self._pressed = self._pressed, self._index_at(x, y)
        for index in (before, self._pressed) if before != self._pressed else ():
            height = self.h // self._rows
            if index >= 0:
                self.screen.invalidate(self.x, self.y + index // 2 * height, self.w, height)

    on_drag = on_down

    def on_up(self, x: int, y: int) -> None:
        self.on_down(-1, -1)

    def on_tap(self, x: int, y: int) -> None:
        if self._index_at(x, y) >= 0:
            self._on_choose(self._choices[self._index_at(x, y)][0])

    def targets(self) -> "list[str]":
        return [id for id, _, action in self._choices if action]

    def locate(self, name: str) -> "tuple[int, int] | None":
        for index, (id, _, action) in enumerate(self._choices):
            if id == name and action:
                x = self.x + self.w * (1 + index % 2 * 2) // 4
                return x, self.y + self.h * (1 + index // 2 * 2) // (2 * self._rows)
        return None


create = Menu
