"""Turns taps on the map into orders: a soldier, then a place."""

from micropython import const

from tenohira.games.castles import campaign, land, routes, soldiers
from tenohira.games.castles.art import TILE, Art
from tenohira.games.castles.battle import COMPUTER, PLAYER
from tenohira.games.castles.land import SIZE, cell_at
from tenohira.games.castles.map_view import MapView, left_of, top_of
from tenohira.paging import paged
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tenohira.games.castles.world import World

_REACH = const(17)  # pixels: a soldier may have taken a step while the stylus came down


class OrderMap(MapView):
    """`chosen` is the soldier awaiting an order, or 0. `report` hears of every change."""

    interactive = True
    chapter = 0  # of the campaign, which holds some orders back

    def __init__(self, pictures: Art, world: "World", report: "Callable[[str], None]") -> None:
        super().__init__(pictures, world, pictures.view_room)
        self._report = report
        self.chosen = 0
        self.order = soldiers.MARCH
        self._ordered = 0  # the soldier whose target has the flag
        self._chosen_at: tuple[int, int] | None = None  # during the stroke that chose

    def watch(self, half_steps: bool) -> None:
        """Also keep track of the chosen soldier, through merges and deaths."""
        super().watch(half_steps)
        world = self.world
        events = world.events
        for at in range(0, world.events_end, 3):
            if events[at] == soldiers.JOINED and events[at + 1] == self.chosen:
                self.chosen = events[at + 2]
        if not world.order[self._ordered]:
            self._ordered = 0
        if not world.strength[self.chosen]:
            self.chosen = 0
        self._mark()

    def _mark(self) -> None:
        world = self.world
        shown = self.chosen or self._ordered
        flag = world.target[shown] if world.order[shown] else 0
        self.mark(world.cell[self.chosen], flag)

    def show_routes(self) -> None:
        """They appear with the next `show_changes`."""
        self.point(routes.arrows(self.world, self.chosen or self._ordered))

    def choose(self, soldier: int, remark: str = "") -> None:
        self.chosen = soldier
        self.order = soldiers.MARCH
        self._mark()
        self.show_routes()
        if not self._waiting:  # else a frame is being shown, and the next is near
            self.show_changes()
        self._report(remark)

    def pick_order(self, order: int) -> None:
        self.order = order
        self._report("")

    @paged
    def rally(self) -> None:
        if self.world.within_call(self.chosen):
            self.world.rally(self.chosen)
            self.choose(0, tr("Soldiers nearby are coming to join", "近くの兵が合流しに来ます"))
        else:
            self._report(tr("No idle soldiers nearby", "近くに手の空いた兵がいません"))

    def _soldier_near(self, x: int, y: int) -> int:
        """The player's soldier on the cell, else the strongest within reach."""
        world = self.world
        under = self.cell_under(x, y)
        best = 0
        for step in (0, -17, -16, -15, -1, 1, 15, 16, 17):
            soldier = world.occupant[under + step]
            if soldier and soldier & 1 == PLAYER:
                if not step:
                    return soldier
                across, down = left_of(under + step) + 8 - x, top_of(under + step) + 8 - y
                near = across * across + down * down <= _REACH * _REACH
                if near and world.strength[soldier] > world.strength[best]:
                    best = soldier
        return best

    def on_down(self, x: int, y: int) -> None:
        self._chosen_at = None
        if not self.chosen:
            self._chosen_at = x, y
            soldier = self._soldier_near(x, y)
            self.choose(soldier, "" if soldier else tr("Tap a blue soldier", "青い兵をタップ"))

    def on_tap(self, x: int, y: int) -> None:
        """Give the order, at a second tap or at the end of a drag from the soldier."""
        start = self._chosen_at
        if not self.chosen or (start and abs(x - start[0]) + abs(y - start[1]) < TILE):
            return
        world, soldier, order = self.world, self.chosen, self.order
        cell = self.cell_under(x, y)
        builds = order != soldiers.MARCH and world.suits(PLAYER, order, cell)
        if cell == world.cell[soldier] and not builds:
            self.choose(0)
            return
        if order == soldiers.MARCH:
            if world.ground[cell] == land.WATER and campaign.allows(self.chapter, "bridge"):
                order = soldiers.SPAN
            elif cell + land.ROW == world.castles[COMPUTER] and not world.occupant[cell]:
                cell += land.ROW  # the keep's roof stands over that cell
        if not world.command(soldier, order, cell):
            self._report(self._refusal(order, cell))
            return
        self._ordered = soldier
        self.screen.shell.click()
        poor = world.coins(PLAYER) < world.price(PLAYER, order)
        self.choose(0, tr("Work will wait for the gold", "金がたまったら作ります") if poor else "")

    @paged
    def _refusal(self, order: int, cell: int) -> str:
        world = self.world
        if world.suits(PLAYER, order, cell):
            return tr("No way there: is a bridge needed?", "道がありません。橋が必要かも")
        if order == soldiers.MARCH and world.ground[cell] == land.WATER:
            return tr("Bridges come later in the campaign", "橋は後の合戦で使えます")
        if order == soldiers.MARCH:
            return tr("No one can climb that", "岩山には登れません")
        if order == soldiers.SPAN:
            return tr("A bridge goes on water", "橋は水の上に架けます")
        if world.suits(PLAYER, soldiers.ENCLOSE, cell):
            return tr("Too near a village or castle", "村や城のとなりには作れません")
        return tr("Build on grass or on your own fields", "草地か自分の畑に作れます")

    @paged
    def targets(self) -> "list[str]":
        return ["cell-%d-%d" % (column, row) for row in range(SIZE) for column in range(SIZE)]

    @paged
    def locate(self, name: str) -> "tuple[int, int] | None":
        kind, _, place = name.partition("-")
        column, _, row = place.partition("-")
        if kind != "cell" or not (column.isdigit() and row.isdigit()):
            return None
        if int(column) >= SIZE or int(row) >= SIZE:
            return None
        cell = cell_at(int(column), int(row))
        return left_of(cell) + TILE // 2, top_of(cell) + TILE // 2
