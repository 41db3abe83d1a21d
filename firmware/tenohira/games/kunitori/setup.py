"""A new game: choose a clan on the map, and the rivals' level."""

from tenohira.games.kunitori import clans, generals
from tenohira.games.kunitori.campaign import Campaign
from tenohira.games.kunitori.map_view import CHOSEN, MapView
from tenohira.games.kunitori.panels import Card, clan_name, general_name
from tenohira.paging import paged
from tenohira.ui import theme
from tenohira.ui.controls import Option
from tenohira.ui.font import SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.kunitori.app import PlayScreen
    from tenohira.ui.host import Host


def _story(clan: int) -> str:
    return tr(
        "Safe in the far south,\nbut far from the capital.|"
        "Rich ports, and Shimazu\nat the door.|"
        "An island to take in peace,\nand four ways off it.|"
        "Lords of the west, with\nroom on one side.|"
        "The richest land lies near,\nand so does everyone.|"
        "Hemmed in by mountains\nand by three rival clans.|"
        "The whole north lies open,\nthough it is poor.|"
        "The wide eastern plain,\nwith Takeda next door.",
        "南の果てで背後は安全。\nただし都は遠い|"
        "豊かな港を持つが\n島津が目の前に迫る|"
        "まず四国を固めよう。\n渡り口は四つ|"
        "西国の雄。\n東に広がる余地がある|"
        "豊かな畿内に近いが\n四方から狙われる|"
        "山に囲まれ\n三家の強敵と向き合う|"
        "貧しいが広い奥羽が\n背後に開けている|"
        "広い関東平野を押さえる。\n隣は武田",
    ).split("|")[clan]


class SetupScreen(Screen):
    name = "kunitori-setup"

    def __init__(self, shell: "Host", play: "PlayScreen") -> None:
        super().__init__(shell)
        self._play = play
        self._clan = play.game.player
        self._level = play.game.level
        self._seed = shell.new_seed()
        self._realm = Campaign(play.game.realm.atlas, self._seed, 0, 1).realm

    @paged
    def build(self) -> None:
        self._map = self.add(MapView(self._play.art, self._realm, self._pick))
        hint = tr("Choose your clan: tap its land", "大名の領地をタップして選んでください")
        self.add(Label((4, 1, 236, 16), hint, SMALL, theme.MUTED))
        self._card = Card(self, self._play.art)
        y, height = self.height - theme.BAR, theme.BAR
        levels = tr("Easy Normal Hard", "易しい 普通 難しい").split()
        self.add(Button((0, y, 70, height), "back", tr("Cancel", "やめる"), self.shell.pop))
        box = (80, y, 156, height)
        self.add(
            Option(box, "level", tr("Rivals", "強さ"), levels, self._level - 1, self._set_level)
        )
        self.add(Button((240, y, 80, height), "start", tr("Start", "開始"), self._confirm, True))
        self._show()

    @paged
    def _show(self) -> None:
        clan = self._clan
        self._map.update(clan, {province: CHOSEN for province in self._realm.provinces(clan)})
        lord = general_name(clan * generals.A_CLAN)
        gold = tr("\n%s, %d gold", "\n%s　金%d") % (lord, self._realm.gold[clan])
        self._card.show(
            clan, tr("%s", "%s家") % clan_name(clan), _story(clan) + gold, theme.ACCENT
        )

    def _pick(self, province: int) -> None:
        if province >= 0 and self._realm.owner[province] != clans.NOBODY:
            self._clan = self._realm.owner[province]
            self._show()

    def _set_level(self, index: int) -> None:
        self._level = index + 1

    @paged
    def _confirm(self) -> None:
        if self._play.game.has_begun() and not self._play.game.is_over():
            question = tr("Abandon the game in play?", "今の戦を捨てて始めますか？")
            self.shell.confirm(question, tr("Start", "開始"), self._start)
        else:
            self._start()

    def _start(self) -> None:
        self._play.begin(Campaign(self._realm.atlas, self._seed, self._clan, self._level))
        self.shell.pop_to(self._play)


def create(shell: "Host", play: "PlayScreen") -> SetupScreen:
    return SetupScreen(shell, play)
