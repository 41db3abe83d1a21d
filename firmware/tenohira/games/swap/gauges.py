"""What surrounds the field: level, score, quotas and time above it, and a banner across it."""

from micropython import const

from tenohira.files import beside
from tenohira.games.swap.field import KINDS
from tenohira.games.swap.field_view import LEFT, SPAN, TOP
from tenohira.games.swap.game import FULL_BAR_MS, Clear, Game
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE, RIGHT
from tenohira.ui.controls import Progress
from tenohira.ui.font import BODY, LARGE, SMALL
from tenohira.ui.language import tr
from tenohira.ui.sprites import Sheet
from tenohira.ui.widgets import Label, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.ui.canvas import Canvas

_HURRY_MS = const(15_000)
_SLOT = const(34)
_TICK = const(7)  # the badge after the animals'


class Quotas(Widget):
    """How many of each kind are still needed, or a tick."""

    def __init__(self, y: int, buffer: memoryview) -> None:
        super().__init__((2, y, KINDS * _SLOT - 2, 24))
        self._needed = bytes(KINDS)
        self._badges = Sheet(beside(__file__, "badges.spr"))
        self._badges.load(buffer)

    def set(self, needed: "bytes | bytearray") -> None:
        for kind in range(KINDS):
            if needed[kind] != self._needed[kind]:
                self.screen.invalidate(self.x + kind * _SLOT, self.y, _SLOT - 2, self.h)
        self._needed = bytes(needed)

    def draw(self, canvas: "Canvas") -> None:
        y = self.y + 3
        for kind in range(KINDS):
            x = self.x + kind * _SLOT
            if x >= canvas.right or x + _SLOT - 2 <= canvas.left:
                continue
            needed = self._needed[kind]
            if needed:
                canvas.rounded(x, self.y, _SLOT - 2, self.h, theme.BUTTON)
                font = BODY if needed < 10 else SMALL
                canvas.text(
                    str(needed), x + 25, y + 9 - font.height // 2, theme.TEXT, font, CENTRE
                )
            else:
                canvas.sprite(self._badges, _TICK, x + 14, y)
            canvas.sprite(self._badges, kind, x, y)


class Gauges:
    """The widgets above the field. `remark` is a few words between the level and the score."""

    def __init__(self, buffer: memoryview) -> None:
        self.remark = Label((70, 3, 88, 20), "", SMALL, theme.TEXT, CENTRE)
        self._level = Label((4, 3, 66, 20), "", BODY, theme.MUTED)
        self._score = Label((158, 0, 78, 24), "", LARGE, theme.ACCENT, RIGHT)
        self._quotas = Quotas(25, buffer)
        self._bar = Progress((LEFT - 2, 53, SPAN + 4, 6))
        self.widgets = self.remark, self._level, self._score, self._quotas, self._bar
        self._untimed_goal = 0

    def show_game(self, game: Game) -> None:
        self._level.set(tr("Level %d", "レベル %d") % game.level)
        self._untimed_goal = 0 if game.timed else KINDS * game.quota()
        self.show_progress(game)

    def show_progress(self, standing: "Game | Clear") -> None:
        self._score.set(str(standing.score))
        self._quotas.set(standing.needed)
        goal = self._untimed_goal
        if goal:
            self._fill_bar(goal - sum(standing.needed), goal, theme.ACCENT)
        else:
            self.show_time(standing.time_left)

    def show_time(self, ms: int) -> None:
        self._fill_bar(ms, FULL_BAR_MS, theme.GREEN if ms > _HURRY_MS else theme.RED)

    def _fill_bar(self, done: int, total: int, colour: int) -> None:
        if colour != self._bar.colour:
            self._bar.colour = colour
            self._bar.invalidate()
        self._bar.set(done, total)


class Banner(Widget):
    """A headline and a remark, across the middle of the field."""

    visible = False

    def __init__(self) -> None:
        super().__init__((LEFT + 14, TOP + 80, SPAN - 28, 64))
        self.headline = self.remark = ""

    def announce(self, headline: str, remark: str) -> None:
        self.headline = headline
        self.remark = remark
        self.show(True)

    def draw(self, canvas: "Canvas") -> None:
        middle = self.x + self.w // 2
        canvas.fill(self.x, self.y, self.w, self.h, theme.PAPER)
        canvas.frame(self.x, self.y, self.w, self.h, theme.WOOD, 3)
        canvas.text(self.headline, middle, self.y + 10, theme.INK, LARGE, CENTRE)
        canvas.text(self.remark, middle, self.y + 36, theme.INK, BODY, CENTRE)
