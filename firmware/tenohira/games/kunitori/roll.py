"""The player's generals and where they stand, and every truce in the land."""

from micropython import const

from tenohira.games.kunitori import clans, generals
from tenohira.games.kunitori.panels import clan_name, general_name, nature_name, province_name
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE, RIGHT
from tenohira.ui.font import BODY, SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Label, button_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.kunitori.campaign import Campaign
    from tenohira.ui.host import Host

_ROWS = const(6)
_ROW = const(19)
_TRUCES_TOP = const(138)


class RollScreen(Screen):
    name = "kunitori-generals"

    def __init__(self, shell: "Host", game: "Campaign") -> None:
        super().__init__(shell)
        self._game = game
        self._first = 0

    def build(self) -> None:
        serving = self._game.realm.staff.of(self._game.player)
        serving.sort(key=lambda general: general - generals.SKILL[general] * generals.COUNT)
        if self._first >= len(serving):
            self._first = 0
        self._add_heading(2, tr("Your generals: %d", "配下の武将 %d人") % len(serving))
        for row, general in enumerate(serving[self._first : self._first + _ROWS]):
            self._add_general(22 + row * _ROW, general)
        self._add_truces()
        more = self._turn if len(serving) > _ROWS else None
        button_row(
            self,
            (("close", tr("Map", "地図"), self.shell.pop), ("next", tr("More ›", "続き ›"), more)),
        )

    def _turn(self) -> None:
        self._first += _ROWS
        self.rebuild()

    def _add_heading(self, y: int, text: str) -> None:
        self.add(Label((0, y, self.width, 18), text, BODY, theme.ACCENT, CENTRE))

    def _add_general(self, y: int, general: int) -> None:
        realm = self._game.realm
        posts = [province for province, each in enumerate(realm.staff.at) if each == general]
        place = province_name(realm, posts[0]) if posts else tr("at court", "待機中")
        self.add(Label((6, y, 150, _ROW), general_name(general)))
        self.add(Label((156, y, 40, _ROW), "+%d%%" % generals.SKILL[general], align=RIGHT))
        self.add(Label((208, y, 44, _ROW), nature_name(realm, general), SMALL, theme.MUTED))
        self.add(Label((254, y, 64, _ROW), place, SMALL))

    def _add_truces(self) -> None:
        """Each clan has two at most, so there are never more than eight."""
        peace, shown = self._game.realm.truces, 0
        for clan in range(clans.COUNT):
            for other in peace.partners(clan):
                if other > clan:
                    names = clan_name(clan), clan_name(other), peace.between(clan, other)
                    box = (6 + shown % 2 * 158, _TRUCES_TOP + 17 + shown // 2 * 14, 154, 14)
                    colour = theme.TEXT if self._game.player in (clan, other) else theme.MUTED
                    self.add(Label(box, tr("%s and %s: %d", "%sと%s：%d") % names, SMALL, colour))
                    shown += 1
        heading = tr("Truces, and their turns left", "停戦と残りの季節")
        self._add_heading(_TRUCES_TOP, heading if shown else tr("No truces", "停戦はありません"))
