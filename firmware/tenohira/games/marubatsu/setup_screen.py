"""Choosing the opponent and the side."""

from tenohira.games.marubatsu.match import TWO_PEOPLE, Match
from tenohira.games.marubatsu.names import opponent_names
from tenohira.games.marubatsu.rules import CROSS, NOUGHT
from tenohira.ui import theme
from tenohira.ui.controls import Option, Paragraph
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, title_bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tenohira.ui.canvas import Canvas
    from tenohira.ui.host import Host

_DESCRIPTIONS = (
    ("Take turns with the stylus. Noughts go first.", "交代でタップします。○が先手です。"),
    ("Level 1. Takes any empty square.", "レベル1。空いているマスに、でたらめに置きます。"),
    (
        "Level 2. Wins if it can, and blocks your two in a row. Otherwise it plays anywhere.",
        "レベル2。勝てるときは勝ち、リーチは止めます。それ以外はでたらめです。",
    ),
    (
        "Level 3. Gives every square a score and takes the best. It can be beaten, if you start.",
        "レベル3。マスに点数をつけ、いちばん高いマスに置きます。先手なら勝つ手順があります。",
    ),
    (
        "Level 4. Never loses, and sets traps. A draw is the best that you can do.",
        "レベル4。決して負けず、わなもしかけます。引き分けにできれば満点です。",
    ),
)


class SetupScreen(Screen):
    name = "setup"

    def __init__(
        self, shell: "Host", match: Match, on_start: "Callable[[int, str], None]"
    ) -> None:
        super().__init__(shell)
        self._level = match.level
        self._side = int(match.side == CROSS)
        self._on_start = on_start

    def build(self) -> None:
        title_bar(self, tr("New match", "新しい対戦"))
        label = tr("Opponent", "相手")
        self.add(
            Option(
                (8, 40, 224, 32), "level", label, opponent_names(), self._level, self._set_level
            )
        )
        sides = tr("○ first", "○ 先手"), tr("× second", "× 後手")
        self._sides = self.add(
            Option(
                (8, 78, 224, 32), "side", tr("You", "あなた"), sides, self._side, self._set_side
            )
        )
        self._description = self.add(Paragraph((18, 134, 204, 72), "", colour=theme.MUTED))
        self.add(Button((8, 276, 224, 36), "start", tr("Start", "はじめる"), self._start, True))
        self._set_level(self._level)

    def draw(self, canvas: "Canvas") -> None:
        canvas.rounded(8, 124, 224, 88, theme.PANEL, 6)

    def _set_level(self, level: int) -> None:
        self._level = level
        self._sides.enable(level != TWO_PEOPLE)
        self._description.set(tr(*_DESCRIPTIONS[level]))

    def _set_side(self, side: int) -> None:
        self._side = side

    def _start(self) -> None:
        self.shell.pop()
        self._on_start(self._level, CROSS if self._side and self._level != TWO_PEOPLE else NOUGHT)


create = SetupScreen
