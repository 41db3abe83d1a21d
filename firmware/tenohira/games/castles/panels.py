"""The strips above and below the map: the balance of armies, the tax rate and the orders."""

from micropython import const

from tenohira.games.castles import soldiers
from tenohira.games.castles.art import BANNERS
from tenohira.games.castles.battle import PLAYER
from tenohira.games.castles.world import TICKS_A_SECOND, TOP_TAX
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE, RIGHT
from tenohira.ui.font import SMALL
from tenohira.ui.language import tr
from tenohira.ui.widgets import Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tenohira.games.castles.orders import OrderMap
    from tenohira.games.castles.world import World
    from tenohira.ui.canvas import Canvas

ROW_TOP = const(268)
ROW_HEIGHT = const(26)
_ORDER_IDS = ("march", "village", "fence", "bridge", "rally")


def clock(ticks: int) -> str:
    return "%d:%02d" % divmod(ticks // TICKS_A_SECOND, 60)


class Balance(Widget):
    """Each side's total strength, as a tug of war."""

    opaque = True

    def __init__(self) -> None:
        super().__init__((66, 1, 128, 13))
        self._totals = (0, 0)

    def set(self, ours: int, theirs: int) -> None:
        if (ours, theirs) != self._totals:
            self._totals = ours, theirs
            self.invalidate()

    def draw(self, canvas: "Canvas") -> None:
        x, y, w, h = self.x, self.y, self.w, self.h
        ours, theirs = self._totals
        split = w * (ours + 1) // (ours + theirs + 2)
        canvas.fill(x, y, split, h, BANNERS[0])
        canvas.fill(x + split, y, w - split, h, BANNERS[1])
        canvas.text(str(ours), x + 3, y - 1, theme.WHITE, SMALL)
        canvas.text(str(theirs), x + w - 3, y - 1, theme.WHITE, SMALL, RIGHT)


class Choices(Widget):
    """A row of equal keys, one of them lit. They act at the touch: the battle will not wait."""

    opaque = interactive = True
    ids: "Sequence[str]" = ()
    start = 0
    pitch = 48

    def __init__(self) -> None:
        super().__init__((0, ROW_TOP, 240, ROW_HEIGHT))

    def pick(self, index: int) -> None:
        raise NotImplementedError

    def keys(self, canvas: "Canvas", lit: int) -> "list[tuple[int, int, int]]":
        """Paint the keys that the band touches, and list each one's index, middle and ink."""
        canvas.fill(self.x, self.y, self.w, self.h, theme.BACKGROUND)
        keys = []
        for index in range(len(self.ids)):
            x = self.start + index * self.pitch
            if x < canvas.right and x + self.pitch > canvas.left:
                face, ink = (theme.WOOD, theme.INK) if index == lit else (theme.BUTTON, theme.TEXT)
                canvas.fill(x + 1, self.y + 2, self.pitch - 2, self.h - 3, face)
                keys.append((index, x + self.pitch // 2, ink))
        return keys

    def on_down(self, x: int, y: int) -> None:
        index = (x - self.start) // self.pitch
        if 0 <= index < len(self.ids):
            self.pick(index)

    def targets(self) -> "Sequence[str]":
        return self.ids

    def locate(self, name: str) -> "tuple[int, int] | None":
        if name not in self.ids:
            return None
        return self.start + self.ids.index(name) * self.pitch + self.pitch // 2, self.y + 13


class TaxRow(Choices):
    """The rates, and two bars that show what the chosen one does to gold and to men."""

    ids = tuple("tax-%d" % (10 * step) for step in range(TOP_TAX + 1))
    start = 36
    pitch = 24

    def __init__(self, world: "World") -> None:
        super().__init__()
        self._world = world

    def pick(self, index: int) -> None:
        if index != self._world.tax[PLAYER]:
            self._world.tax[PLAYER] = index
            self.invalidate()

    def on_drag(self, x: int, y: int) -> None:
        self.on_down(x, y)

    def draw(self, canvas: "Canvas") -> None:
        tax, y = self._world.tax[PLAYER], self.y
        for index, middle, ink in self.keys(canvas, tax):
            canvas.text(str(10 * index), middle, y + 6, ink, SMALL, CENTRE)
        canvas.text(tr("Tax %", "税率%"), 2, y + 6, theme.MUTED, SMALL)
        for label, amount, colour in (
            (tr("Gold", "収入"), tax, theme.ACCENT),
            (tr("Men", "成長"), TOP_TAX + 1 - tax, theme.GREEN),
        ):
            canvas.text(label, 183, y, theme.MUTED, SMALL)
            canvas.fill(212, y + 4, 24, 6, theme.BUTTON)
            canvas.fill(212, y + 4, 4 * amount, 6, colour)
            y += 12


class OrderRow(Choices):
    ids = _ORDER_IDS

    def __init__(self, orders: "OrderMap") -> None:
        super().__init__()
        self._orders = orders
        self._labels = tr("March Village Fence Bridge Rally", "進軍 村 柵 橋 集合").split()

    def pick(self, index: int) -> None:
        if index + soldiers.MARCH > soldiers.SPAN:
            self._orders.rally()
        else:
            self._orders.pick_order(index + soldiers.MARCH)
            self.invalidate()

    def draw(self, canvas: "Canvas") -> None:
        for index, middle, ink in self.keys(canvas, self._orders.order - soldiers.MARCH):
            canvas.text(self._labels[index], middle, self.y + 6, ink, SMALL, CENTRE)
