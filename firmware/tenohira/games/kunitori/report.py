"""What the rivals did after the player's last turn.

It is told in the play screen's card, four lines at a time, so that the whole map stays in view.
The provinces that those lines name have a white rim. This screen is only the row of buttons.
"""

from micropython import const

from tenohira.games.kunitori import clans, envoys
from tenohira.games.kunitori.campaign import ENDED_A_CLAN
from tenohira.games.kunitori.panels import (
    ALARM,
    CARD_WIDTH,
    clan_name,
    general_name,
    province_name,
)
from tenohira.games.kunitori.realm import ATTACK
from tenohira.ui import theme
from tenohira.ui.font import SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import button_row
from tenohira.ui.wrap import wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from tenohira.games.kunitori.app import PlayScreen
    from tenohira.games.kunitori.campaign import Campaign, Deed
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.host import Host

    Event = tuple[str, int, int]  # Its words, their colour, and the province or -1.

_LINES = const(4)


def _colour(clan: int) -> int:
    return theme.rgb(clans.COLOURS[clan])


def _battle(game: "Campaign", deed: "Deed") -> "Event":
    clan, _, _, target, before, result = deed
    words = tr("%s took %s", "%sが%sを攻略") if result else tr("%s failed at %s", "%sが%sで敗退")
    colour = _colour(clan)
    if before == game.player:
        colour = ALARM if result else theme.TEXT
        words = (
            tr("%s took %s from you", "%sに%sを奪われた")
            if result
            else tr("You beat off %s at %s", "%sを%sで撃退")
        )
    words %= clan_name(clan), province_name(game.realm, target)
    if result == ENDED_A_CLAN:
        words += tr("\n%s has fallen", "\n%s家は滅亡") % clan_name(before)
    return words, colour, target


def _tidings(game: "Campaign", yours: bool) -> "Iterator[Event]":
    for what, clan, other, general in game.realm.tidings:
        if clan == game.player or (other == game.player) != yours:
            continue
        name, colour = clan_name(clan), ALARM if yours else _colour(clan)
        if what == envoys.OFFERED:
            yield tr("%s offers you a truce", "%sが停戦を求めています") % name, theme.ACCENT, -1
        elif what == envoys.SWORN:
            yield tr("Truce: %s and %s", "%sと%sが停戦") % (name, clan_name(other)), colour, -1
        elif what == envoys.BROKEN:
            words = tr("%s broke its truce with %s", "%sが%sとの停戦を破った")
            yield words % (name, tr("you", "当家") if yours else clan_name(other)), colour, -1
        elif what in (envoys.WON_OVER, envoys.CAPTURED):
            words = tr("%s went over to %s", "%sが%sに寝返った")
            if what == envoys.CAPTURED:
                words = tr("%s surrendered to %s", "%sが%sに降った")
            yield words % (general_name(general), name), colour, -1
        elif yours and what == envoys.SPURNED:
            words = tr("%s refused %s's gold", "%sは%sの誘いを断った")
            yield words % (general_name(general), name), theme.TEXT, -1


def _home_affairs(game: "Campaign") -> "Iterator[Event]":
    verbs = tr("developed recruited fortified moved", "開発 徴兵 築城 移動").split()
    for clan in range(clans.COUNT):
        kinds = [deed[1] for deed in game.deeds if deed[0] == clan]
        done = [verb for kind, verb in enumerate(verbs) if kind in kinds]
        if done or (game.realm.held[clan] and not kinds and clan != game.player):
            words = tr(", ", "、").join(done) or tr("waited", "動きなし")
            yield tr("%s %s", "%s：%s") % (clan_name(clan), words), theme.MUTED, -1


def _events(game: "Campaign") -> "Iterator[Event]":
    """What touches the player comes first. Only as much is worded as is read."""
    realm, player = game.realm, game.player
    attacks = [deed for deed in game.deeds if deed[1] == ATTACK]
    for deed in attacks:
        if deed[4] == player:
            yield _battle(game, deed)
    yield from _tidings(game, True)
    if realm.shogun() != clans.NOBODY and realm.turn - realm.enthroned < 2:
        words = tr("%s is the new shogun", "%s家が将軍になった") % clan_name(realm.shogun())
        yield words, theme.ACCENT, realm.capital
    for deed in attacks:
        if deed[4] != player:
            yield _battle(game, deed)
    yield from _tidings(game, False)
    yield from _home_affairs(game)


class ReportScreen(Screen):
    name = "kunitori-report"
    overlay = True

    def __init__(self, shell: "Host", play: "PlayScreen") -> None:
        super().__init__(shell)
        self._play = play
        self._page = 0
        self._lines: list[Event] = []

    def build(self) -> None:
        self.box = (0, self.height - theme.BAR, self.width, theme.BAR)
        self._previous, self._next, ok = button_row(
            self,
            (
                ("previous", tr("‹ Back", "‹ 前へ"), lambda: self._turn(-1)),
                ("next", tr("More news ›", "続き ›"), lambda: self._turn(1)),
                ("ok", "OK", self.shell.pop),
            ),
        )
        ok.primary = True
        self._turn(0)

    def paint(self, canvas: "Canvas") -> None:
        canvas.fill(0, self.box[1], self.width, theme.BAR, self.background)

    def _turn(self, step: int) -> None:
        self._page += step
        page, more = 0, False
        shown: list[Event] = []
        for words, colour, province in _events(self._play.game):
            lines = wrap(words, SMALL, CARD_WIDTH)
            if len(shown) + len(lines) > _LINES:
                more = page == self._page
                if more:
                    break
                page, shown = page + 1, []
            shown += [(line, colour, province) for line in lines]
        self._lines = shown
        self._previous.enable(self._page > 0)
        self._next.enable(more)
        self._play.tell(shown)

    def on_outside(self) -> None:
        self.shell.pop()

    def state(self) -> "dict[str, Any]":
        return {"news": [line[0] for line in self._lines]}


def create(shell: "Host", play: "PlayScreen") -> ReportScreen:
    return ReportScreen(shell, play)
