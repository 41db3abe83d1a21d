"""What each rival did after the player's last turn."""

from micropython import const

from tenohira.games.kunitori import clans
from tenohira.games.kunitori.campaign import ENDED_A_CLAN
from tenohira.games.kunitori.panels import ALARM, Crest, clan_name, province_name
from tenohira.games.kunitori.realm import ATTACK
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.kunitori.app import PlayScreen
    from tenohira.games.kunitori.campaign import Deed
    from tenohira.ui.host import Host

_ROW = const(29)
_LINE = const(14)
_TEXT_LEFT = const(96)
_TEXT_WIDTH = const(222)


class ReportScreen(Screen):
    name = "kunitori-report"

    def __init__(self, shell: "Host", play: "PlayScreen") -> None:
        super().__init__(shell)
        self._art = play.art
        self._game = play.game

    def build(self) -> None:
        game, realm = self._game, self._game.realm
        ended = [deed[4] for deed in game.deeds if deed[5] == ENDED_A_CLAN]
        y = 4
        for step in range(1, clans.COUNT):
            clan = (game.player + step) % clans.COUNT
            if realm.held[clan] or clan in ended:
                self._add_row(clan, y)
                y += _ROW
        bottom = self.height - theme.BAR
        self.add(Label((0, bottom, 250, theme.BAR), self._headline(), SMALL, theme.ACCENT, CENTRE))
        self.add(Button((252, bottom, 68, theme.BAR), "ok", "OK", self.shell.pop, True))

    def _headline(self) -> str:
        realm = self._game.realm
        shogun, runaway = realm.shogun(), realm.runaway()
        if shogun != clans.NOBODY:
            facts = (clan_name(shogun), realm.orders_for(shogun))
            return tr("%s is shogun: %d orders a turn", "%s家が将軍：命令は毎年%d回") % facts
        if runaway != clans.NOBODY:
            return tr("The clans turn on %s", "諸大名が%s包囲網を敷いています") % clan_name(
                runaway
            )
        return tr("Turn %d begins", "%d年目が始まります") % realm.turn

    def _add_row(self, clan: int, y: int) -> None:
        game = self._game
        held = game.realm.held[clan]
        self.add(Crest(self._art, 3, y + 5, clan))
        self.add(Label((23, y, 70, _LINE), clan_name(clan), SMALL))
        land = tr("land %d", "%d国") % held if held else tr("has fallen", "滅亡")
        self.add(
            Label((23, y + _LINE - 1, 70, _LINE), land, SMALL, theme.MUTED if held else ALARM)
        )

        deeds = [deed for deed in game.deeds if deed[0] == clan]
        attacks = [deed for deed in deeds if deed[1] == ATTACK]
        # What was done to the player comes first, in case the line has no room for all.
        attacks.sort(key=lambda deed: (deed[4] != game.player, not deed[5], deed[3]))
        lines = []
        if attacks:
            colour = ALARM if attacks[0][4] == game.player else theme.TEXT
            lines.append((self._battles(attacks), colour))
        if len(attacks) < len(deeds) or not deeds:
            lines.append((self._home_affairs(deeds), theme.MUTED))
        y += (2 - len(lines)) * _LINE // 2
        for row, (text, colour) in enumerate(lines):
            self.add(Label((_TEXT_LEFT, y + row * 13, _TEXT_WIDTH, _LINE), text, SMALL, colour))

    def _battles(self, attacks: "list[Deed]") -> str:
        parts = [
            (tr("took %s", "%sを攻略") if deed[5] else tr("failed at %s", "%sで敗退"))
            % province_name(self._game.realm, deed[3])
            for deed in attacks
        ]
        while True:
            text = tr(", ", "、").join(parts)
            if len(parts) < len(attacks):
                text += tr(", %d more", " 他%d戦") % (len(attacks) - len(parts))
            if SMALL.width(text) <= _TEXT_WIDTH:
                return text
            parts.pop()

    def _home_affairs(self, deeds: "list[Deed]") -> str:
        parts = []
        for kind, verb in enumerate(
            tr("developed recruited fortified moved", "開発 徴兵 築城 移動").split()
        ):
            count = [deed[1] for deed in deeds].count(kind)
            if count:
                parts.append(verb if count == 1 else "%s ×%d" % (verb, count))
        text = tr(", ", "、").join(parts) or tr("waited", "動きなし")
        return SMALL.fit(text, _TEXT_WIDTH)


def create(shell: "Host", play: "PlayScreen") -> ReportScreen:
    return ReportScreen(shell, play)
