"""The strips above and below the map: the balance of armies, the tax rate and the orders."""

from micropython import const

from tenohira.games.castles import campaign, soldiers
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


def clock(ticks: int) -> str:
    return "%d:%02d" % divmod(ticks // TICKS_A_SECOND, 60)


class Balance(Widget):
    """Each side's total strength, as a tug of war."""

    opaque = True

    def __init__(self) -> None:
        super().__init__((66, 1, 128, 13))
        self._ours = self._theirs = "0"
        self._split = self.w // 2

    def set(self, ours: int, theirs: int) -> None:
        if str(ours) != self._ours or str(theirs) != self._theirs:
            self._ours, self._theirs = str(ours), str(theirs)
            self._split = self.w * (ours + 1) // (ours + theirs + 2)
            self.invalidate()

    def draw(self, canvas: "Canvas") -> None:
        canvas.fill(self.x, self.y, self.w, self.h, BANNERS[1])
        canvas.fill(self.x, self.y, self._split, self.h, BANNERS[0])
        canvas.text(self._ours, self.x + 3, self.y - 1, theme.WHITE, SMALL)
        canvas.text(self._theirs, self.x + self.w - 3, self.y - 1, theme.WHITE, SMALL, RIGHT)


class Choices(Widget):
    """A row of equal keys, one of them lit. They act at the touch: the battle will not wait."""

    opaque = interactive = True
    ids: "Sequence[str]" = ()
    absent: "Sequence[str]" = ()
    start = 0
    pitch = 48

    def __init__(self, labels: "Sequence[str]") -> None:
        super().__init__((0, ROW_TOP, 240, ROW_HEIGHT))
        self._labels = labels

    def pick(self, index: int) -> None:
        raise NotImplementedError

    def lit(self) -> int:
        raise NotImplementedError

    def draw(self, canvas: "Canvas") -> None:
        canvas.fill(self.x, self.y, self.w, self.h, theme.BACKGROUND)
        for index in range(len(self.ids)):
            x = self.start + index * self.pitch
            if (
                x < canvas.right
                and x + self.pitch > canvas.left
                and self.ids[index] not in self.absent
            ):
                lit = index == self.lit()
                face = theme.WOOD if lit else theme.BUTTON
                ink = theme.INK if lit else theme.TEXT
                canvas.fill(x + 1, self.y + 2, self.pitch - 2, self.h - 3, face)
                canvas.text(
                    self._labels[index], x + self.pitch // 2, self.y + 6, ink, SMALL, CENTRE
                )

    def on_down(self, x: int, y: int) -> None:
        index = (x - self.start) // self.pitch
        if 0 <= index < len(self.ids) and self.ids[index] not in self.absent:
            self.pick(index)

    def targets(self) -> "Sequence[str]":
        return [id for id in self.ids if id not in self.absent]

    def locate(self, name: str) -> "tuple[int, int] | None":
        if name not in self.targets():
            return None
        return self.start + self.ids.index(name) * self.pitch + self.pitch // 2, self.y + 13


class TaxRow(Choices):
    """The rates, and two bars that show what the chosen one does to gold and to men."""

    ids = tuple("tax-%d" % (10 * step) for step in range(TOP_TAX + 1))
    start = 36
    pitch = 24

    def __init__(self, world: "World") -> None:
        super().__init__([str(10 * step) for step in range(TOP_TAX + 1)])
        self._world = world

    def pick(self, index: int) -> None:
        if index != self._world.tax[PLAYER]:
            self._world.tax[PLAYER] = index
            self.invalidate()

    def on_drag(self, x: int, y: int) -> None:
        self.on_down(x, y)

    def lit(self) -> int:
        return self._world.tax[PLAYER]

    def draw(self, canvas: "Canvas") -> None:
        Choices.draw(self, canvas)
        canvas.text(tr("Tax %", "税率%"), 2, self.y + 6, theme.MUTED, SMALL)
        self._bar(canvas, self.y, tr("Gold", "収入"), self.lit(), theme.ACCENT)
        self._bar(canvas, self.y + 12, tr("Men", "成長"), TOP_TAX + 1 - self.lit(), theme.GREEN)

    def _bar(self, canvas: "Canvas", y: int, label: str, amount: int, colour: int) -> None:
        canvas.text(label, 183, y, theme.MUTED, SMALL)
        canvas.fill(212, y + 4, 24, 6, theme.BUTTON)
        canvas.fill(212, y + 4, 4 * amount, 6, colour)


class OrderRow(Choices):
    """An order that the campaign has not brought in yet leaves a gap."""

    ids = ("march", "village", "fence", "bridge", "rally")

    def __init__(self, orders: "OrderMap") -> None:
        super().__init__(tr("March Village Fence Bridge Rally", "進軍 村 柵 橋 集合").split())
        self._orders = orders
        self.absent = [id for id in self.ids if not campaign.allows(orders.chapter, id)]

    def pick(self, index: int) -> None:
        if index + soldiers.MARCH > soldiers.SPAN:
            self._orders.rally()
        else:
            self._orders.pick_order(index + soldiers.MARCH)
            self.invalidate()

    def lit(self) -> int:
        return self._orders.order - soldiers.MARCH
