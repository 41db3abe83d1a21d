"""The result, announced over the board when a game ends, with the two ways on from it."""

from micropython import const

from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import BODY, LARGE
from tenohira.ui.language import tr
from tenohira.ui.widgets import Button, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.playing.play import Play
    from tenohira.ui.canvas import Canvas

_WIDTH = const(176)
_HEIGHT = const(54)
_PAD = const(6)


class Banner(Widget):
    """It blocks no button, and a tap on its words puts it away."""

    def __init__(self, x: int, y: int, verdict: str, reason: str) -> None:
        super().__init__((x - _WIDTH // 2, y - _HEIGHT // 2, _WIDTH, _HEIGHT), "result")
        self._verdict = verdict
        self._reason = reason
        self.buttons: list[Button] = []

    def draw(self, canvas: "Canvas") -> None:
        canvas.rounded(self.x, self.y, _WIDTH, self.h, theme.ACCENT, 6)
        canvas.rounded(self.x + 1, self.y + 1, _WIDTH - 2, self.h - 2, theme.PANEL, 6)
        middle = self.x + _WIDTH // 2
        canvas.text(self._verdict, middle, self.y + 6, theme.ACCENT, LARGE, CENTRE)
        canvas.text(self._reason, middle, self.y + 30, theme.TEXT, BODY, CENTRE)

    def on_tap(self, x: int, y: int) -> None:
        self.show(False)

    def show(self, visible: bool) -> None:
        super().show(visible)
        for button in self.buttons:
            button.show(visible)


def announce(play: "Play") -> None:
    from tenohira.games.shogi.screens.wording import result_text  # here, so that it is not kept

    match, relay = play.table.match, play.table.relay
    if outcome := match.game.outcome():
        x, y, width, height = play.board.layout.cell(4, 4)
        verdict, reason = result_text(outcome, match.game.start, match.person())
        banner = Banner(x + width // 2, y + (height - theme.BAR) // 2, verdict, reason)
        banner.h += theme.BAR + _PAD
        play.banner = play.add(banner)
        analysis = relay.link(relay.open_analysis) if match.game.moves else None
        choices = (
            ("rematch", tr("Rematch", "もう一局"), relay.link(relay.open_rematch)),
            ("analysis", tr("Analysis", "棋譜解析"), analysis),
        )
        width = _WIDTH // 2 - _PAD
        for index, (id, text, action) in enumerate(choices):
            box = banner.x + _PAD + index * width, banner.y + _HEIGHT, width, theme.BAR
            banner.buttons.append(play.add(Button(box, id, text, action, bool(index))))
        banner.invalidate()
