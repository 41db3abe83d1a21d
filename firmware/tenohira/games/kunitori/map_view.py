"""The map of Japan, with each province's troops, castle and flag, and arrows for attacks."""

from micropython import const

from tenohira.games.kunitori.art import SEA
from tenohira.games.kunitori.generals import NONE
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import SMALL
from tenohira.ui.widgets import Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from tenohira.games.kunitori.art import Art
    from tenohira.games.kunitori.realm import Realm
    from tenohira.ui.canvas import Canvas

CHOSEN = const(0xFFFFFF)
FOE = const(0xE01010)
FRIEND = const(0x1C55D9)
AT_PEACE = const(0x08802C)

# arrows.spr has a row of nine for each, laid out like a compass.
LOST = const(0)
WON = const(1)
PLANNED = const(2)
_FLAG = const(27)  # After the arrows.

_NEAR_MISS = const(20)
_LABEL_REACH = const(15)
_ARROW_REACH = const(6)


class MapView(Widget):
    """It draws what `update` last saw, and repaints only the provinces that have changed since."""

    opaque = True
    interactive = True

    def __init__(self, art: "Art", realm: "Realm", on_pick: "Callable[[int], object]") -> None:
        super().__init__((0, 0, art.map.width, art.map.height))
        self._art = art
        self.realm = realm
        self._atlas = atlas = realm.atlas
        self._on_pick = on_pick
        self._looks = [0] * atlas.count
        self._rims = [-1] * atlas.count
        self._rows = bytes([atlas.centre(province)[1] for province in range(atlas.count)])
        self._arrows: list[tuple[int, int, int]] = []

    def update(self, player: int, rims: "dict[int, int]") -> None:
        realm, looks = self.realm, self._looks
        for province, owner in enumerate(realm.owner):
            # 0 for the others' troops, 1 for the player's, 2 for those that have fought.
            badge = 1 + realm.spent[province] if owner == player else 0
            look = owner << 12 | badge << 10 | realm.castle[province] << 8 | realm.troops[province]
            look = look << 1 | (realm.staff.at[province] != NONE)
            rim = rims.get(province, 0)
            if rim != self._rims[province] or (look ^ looks[province]) >> 13:
                self._rims[province] = rim
                self._art.paint(province, owner, rim)
                self.screen.invalidate(*self._atlas.box(province))
            if look != looks[province]:
                self._invalidate_around(*self._atlas.centre(province), _LABEL_REACH)
            looks[province] = look

    def point(self, marches: "Sequence[tuple[int, int, int]]") -> None:
        """Show an arrow for each (from, to, one of PLANNED, WON and LOST)."""
        arrows = []
        for province, target, kind in marches:
            (x0, y0), (x1, y1) = self._atlas.centre(province), self._atlas.centre(target)
            dx, dy = x1 - x0, y1 - y0
            across = (2 * dx > abs(dy)) - (-2 * dx > abs(dy))
            down = (2 * dy > abs(dx)) - (-2 * dy > abs(dx))
            arrows.append(((x0 + x1) // 2, (y0 + y1) // 2, 9 * kind + 3 * down + across + 4))
        if arrows != self._arrows:
            for arrow in self._arrows + arrows:
                self._invalidate_around(arrow[0], arrow[1], _ARROW_REACH)
            self._arrows = arrows

    def _invalidate_around(self, x: int, y: int, reach: int) -> None:
        self.screen.invalidate(x - reach, y - reach, 2 * reach + 1, 2 * reach + 1)

    def draw(self, canvas: "Canvas") -> None:
        canvas.fill(0, 0, self.w, self.h, SEA)
        canvas.sprite(self._art.map, 0, 0, 0)
        top, bottom = canvas.top - _LABEL_REACH, canvas.bottom + _LABEL_REACH
        for x, y, sprite in self._arrows:
            if top < y < bottom:
                canvas.sprite(self._art.arrows, sprite, x - _ARROW_REACH, y - _ARROW_REACH)
        for province, y in enumerate(self._rows):
            if top < y < bottom:
                x = self._atlas.centre(province)[0]
                if canvas.left - _LABEL_REACH <= x < canvas.right + _LABEL_REACH:
                    self._draw_label(canvas, x, y, self._looks[province])

    def _draw_label(self, canvas: "Canvas", x: int, y: int, look: int) -> None:
        if look & 1:
            canvas.sprite(self._art.arrows, _FLAG, x + 3, y - 9)
        look >>= 1
        badge, castle = look >> 10 & 3, look >> 8 & 3
        if castle:
            canvas.sprite(self._art.castles, castle - 1, x - 8, y - 9)
            y += 2
        colour = theme.INK
        if badge:
            canvas.rounded(x - 8, y - 5, 17, 12, theme.INK if badge == 1 else theme.DISABLED, 3)
            colour = theme.WHITE
        canvas.text(str(look & 0xFF), x + 1, y - 6, colour, SMALL, CENTRE)

    def on_tap(self, x: int, y: int) -> None:
        """Pick the province under the stylus; from a border or the shore, the nearest; else -1."""
        picked = self._art.province_at(x, y)
        if picked < 0:
            picked, nearest = -1, _NEAR_MISS * _NEAR_MISS
            for province in range(self._atlas.count):
                centre_x, centre_y = self._atlas.centre(province)
                distance = (centre_x - x) ** 2 + (centre_y - y) ** 2
                if distance < nearest:
                    picked, nearest = province, distance
        self._on_pick(picked)

    def targets(self) -> "Sequence[str]":
        return [self._atlas.id(province) for province in range(self._atlas.count)]

    def locate(self, name: str) -> "tuple[int, int] | None":
        province = self._atlas.find(name)
        return self._atlas.centre(province) if province >= 0 else None
