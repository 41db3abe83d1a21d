"""The graph of every clan's provinces, turn by turn, and at the end the result."""

from micropython import const

from tenohira.games.kunitori import clans
from tenohira.games.kunitori.art import colour_of
from tenohira.games.kunitori.campaign import ENDED_A_CLAN
from tenohira.games.kunitori.panels import ALARM, Crest, clan_name, province_name
from tenohira.paging import paged
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE, RIGHT
from tenohira.ui.font import BODY, SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Label, Widget, button_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.kunitori.app import PlayScreen
    from tenohira.games.kunitori.realm import Realm
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.host import Host

_PIXELS_A_PROVINCE = const(4)
_WIDTH = const(204)
_TOP = const(49)


class Graph(Widget):
    """The land as stacked bands, a column for each turn. The free provinces lie on top."""

    def __init__(self, realm: "Realm") -> None:
        super().__init__((6, _TOP, _WIDTH, realm.atlas.count * _PIXELS_A_PROVINCE))
        self._held = realm.history + realm.held[: clans.COUNT]
        self._colours = [theme.rgb(colour_of(clan)) for clan in range(clans.COUNT)]

    def draw(self, canvas: "Canvas") -> None:
        canvas.fill(self.x, self.y, self.w, self.h, theme.BUTTON)
        held, top, bottom = self._held, canvas.top, canvas.bottom
        columns = len(held) // clans.COUNT
        for column in range(columns):
            left = self.x + _WIDTH * column // columns
            width = self.x + _WIDTH * (column + 1) // columns - left
            y, at = self.y + self.h, column * clans.COUNT
            for colour in self._colours:
                height = min(held[at] * _PIXELS_A_PROVINCE, y - self.y)
                y -= height
                at += 1
                if height and y < bottom:
                    canvas.fill(left, y, width, height, colour)
                    if y <= top:
                        break


def _spoil(clan: int, provinces: "list[str]", most: int) -> str:
    named = tr(", ", "・").join(provinces[:most])
    if len(provinces) > most:
        rest = tr(" and %d more", "ほか%d国") if most else tr("%d", "%d国")
        named += rest % (len(provinces) - most)
    return tr("%s took %s", "%sが%sを奪取") % (clan_name(clan), named)


class FortunesScreen(Screen):
    name = "kunitori-fortunes"

    def __init__(self, shell: "Host", play: "PlayScreen") -> None:
        super().__init__(shell)
        self._play = play

    @paged
    def build(self) -> None:
        game, realm = self._play.game, self._play.game.realm
        title, detail, colour = self._verdict()
        self.add(Label((0, 1, self.width, 19), title, BODY, colour, CENTRE))
        self.add(Label((0, 19, self.width, 14), detail, SMALL, theme.TEXT, CENTRE))
        if realm.winner != game.player:
            self.add(Label((0, 33, self.width, 14), self._losses(), SMALL, theme.MUTED, CENTRE))
        graph = self.add(Graph(realm))
        axis = (graph.x, graph.y + graph.h + 1, _WIDTH // 2, 14)
        year = tr("Year %d", "%d年目")
        self.add(Label(axis, year % 1, SMALL, theme.MUTED))
        axis = (axis[0] + axis[2],) + axis[1:]
        self.add(Label(axis, year % realm.year(), SMALL, theme.MUTED, RIGHT))
        for clan in range(clans.COUNT):
            y = _TOP + (clans.COUNT - 1 - clan) * 19
            held = realm.held[clan]
            colour = (
                theme.ACCENT if clan == game.player else theme.TEXT if held else theme.DISABLED
            )
            self.add(Crest(self._play.art, 216, y, clan))
            self.add(Label((235, y, 66, 16), clan_name(clan), SMALL, colour))
            self.add(Label((301, y, 16, 16), str(held), SMALL, colour, RIGHT))
        choices = [("close", tr("Map", "地図"), self.shell.pop)]
        if game.is_over():
            choices.append(("new-game", tr("New game", "新しく始める"), self._play_again))
        button_row(self, choices)[-1].primary = game.is_over()

    @paged
    def _verdict(self) -> "tuple[str, str, int]":
        game, realm = self._play.game, self._play.game.realm
        if not game.is_over():
            return tr("Fortunes", "勢力の推移"), tr("Provinces held", "各家の国の数"), theme.ACCENT
        if realm.winner is None:
            title = tr("%s has fallen", "%s家は滅亡しました") % clan_name(game.player)
            return title, self._last_blow(), ALARM
        title = tr("%s unites Japan", "%s家が天下を統一") % clan_name(realm.winner)
        if realm.winner == game.player:
            return (
                title,
                tr("Victory! The other clans yield to you.", "勝利！ 諸大名はあなたに従いました"),
                theme.ACCENT,
            )
        if not realm.held[game.player]:
            return title, self._last_blow(), ALARM
        words = tr(
            "It holds %d provinces to your %d. You must yield.",
            "%d国に対し当家は%d国。従うほかありません",
        )
        return title, words % (realm.held[realm.winner], realm.held[game.player]), ALARM

    @paged
    def _last_blow(self) -> str:
        game = self._play.game
        for clan, _, _, target, before, result in game.deeds:
            if result == ENDED_A_CLAN and before == game.player:
                words = tr("%s took %s, your last province.", "%sに最後の国、%sを奪われました")
                return words % (clan_name(clan), province_name(game.realm, target))
        return tr("Your last province is lost.", "最後の国を失いました")

    def _losses(self) -> str:
        """Who took the provinces that the player has not won back, with as many names as fit."""
        game, realm = self._play.game, self._play.game.realm
        spoils: dict[int, list[str]] = {}
        for province, clan in enumerate(game.taken_by):
            if clan != clans.NOBODY and realm.owner[province] != game.player:
                spoils.setdefault(clan, []).append(province_name(realm, province))
        takers = sorted(spoils, key=lambda clan: (-len(spoils[clan]), clan))
        for most in range(6, -1, -1):
            parts = [_spoil(clan, spoils[clan], most) for clan in takers]
            while len(parts) > 1 and not most and not self._fits(parts):
                parts.pop()
            if self._fits(parts):
                break
        return tr("; ", "　").join(parts)

    def _fits(self, parts: "list[str]") -> bool:
        return SMALL.width(tr("; ", "　").join(parts)) <= self.width - 4

    def _play_again(self) -> None:
        self.shell.pop()
        self._play.set_up()


def create(shell: "Host", play: "PlayScreen") -> FortunesScreen:
    return FortunesScreen(shell, play)
