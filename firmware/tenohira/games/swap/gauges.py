"""What surrounds the field: the quotas, the time bar, and the banner that announces things."""

from micropython import const

from tenohira.files import beside
from tenohira.games.swap.field import KINDS
from tenohira.games.swap.field_view import LEFT, SPAN, TOP
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import BODY, LARGE
from tenohira.ui.sprites import Sheet
from tenohira.ui.widgets import Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.ui.canvas import Canvas

_SLOT = const(34)
_TICK = const(7)  # the badge after the animals'


class Quotas(Widget):
    """How many of each kind are still needed, or a tick."""

    def __init__(self, y: int, buffer: bytearray) -> None:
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
                canvas.text(str(needed), x + 24, y, theme.TEXT, BODY, CENTRE)
            else:
                canvas.sprite(self._badges, _TICK, x + 15, y)
            canvas.sprite(self._badges, kind, x, y)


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
