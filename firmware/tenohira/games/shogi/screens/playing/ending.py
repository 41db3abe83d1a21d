"""The result, announced over the board when a game ends."""

from micropython import const

from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import BODY, LARGE
from tenohira.ui.widgets import Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.playing.play import Play
    from tenohira.ui.canvas import Canvas

_WIDTH = const(160)
_HEIGHT = const(54)


class Banner(Widget):
    """It blocks no button, and a tap puts it away."""

    def __init__(self, x: int, y: int, verdict: str, reason: str) -> None:
        super().__init__((x - _WIDTH // 2, y - _HEIGHT // 2, _WIDTH, _HEIGHT), "result")
        self._verdict = verdict
        self._reason = reason

    def draw(self, canvas: "Canvas") -> None:
        canvas.rounded(self.x, self.y, _WIDTH, _HEIGHT, theme.ACCENT, 6)
        canvas.rounded(self.x + 1, self.y + 1, _WIDTH - 2, _HEIGHT - 2, theme.PANEL, 6)
        middle = self.x + _WIDTH // 2
        canvas.text(self._verdict, middle, self.y + 6, theme.ACCENT, LARGE, CENTRE)
        canvas.text(self._reason, middle, self.y + 30, theme.TEXT, BODY, CENTRE)

    def on_tap(self, x: int, y: int) -> None:
        self.show(False)


def announce(play: "Play") -> None:
    from tenohira.games.shogi.screens.wording import result_text  # here, so that it is not kept

    match = play.table.match
    if outcome := match.game.outcome():
        x, y, width, height = play.board.layout.cell(4, 4)
        verdict, reason = result_text(outcome, match.game.start, match.person())
        play.banner = play.add(Banner(x + width // 2, y + height // 2, verdict, reason))
        play.banner.invalidate()
