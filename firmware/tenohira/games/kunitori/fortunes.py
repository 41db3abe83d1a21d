"""The graph of every clan's provinces, turn by turn, and at the end the result."""

from micropython import const

from tenohira.games.kunitori import clans
from tenohira.games.kunitori.art import colour_of
from tenohira.games.kunitori.panels import ALARM, Crest, clan_name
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
_TOP = const(44)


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


class FortunesScreen(Screen):
    name = "kunitori-fortunes"

    def __init__(self, shell: "Host", play: "PlayScreen") -> None:
        super().__init__(shell)
        self._play = play

    def build(self) -> None:
        game, realm = self._play.game, self._play.game.realm
        title, detail, colour = self._verdict()
        self.add(Label((0, 4, self.width, 20), title, BODY, colour, CENTRE))
        self.add(Label((0, 24, self.width, 14), detail, SMALL, theme.MUTED, CENTRE))
        graph = self.add(Graph(realm))
        axis = (graph.x, graph.y + graph.h + 2, _WIDTH // 2, 14)
        self.add(Label(axis, tr("Turn %d", "%d年目") % 1, SMALL, theme.MUTED))
        axis = (axis[0] + axis[2],) + axis[1:]
        self.add(Label(axis, tr("Turn %d", "%d年目") % realm.turn, SMALL, theme.MUTED, RIGHT))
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

    def _verdict(self) -> "tuple[str, str, int]":
        game, realm = self._play.game, self._play.game.realm
        if not game.is_over():
            return tr("Fortunes", "勢力の推移"), tr("Provinces held", "各家の国の数"), theme.ACCENT
        if realm.winner is None:
            title = tr("%s has fallen", "%s家は滅亡しました") % clan_name(game.player)
            return title, tr("Your last province is lost.", "最後の国を失いました"), ALARM
        title = tr("%s unites Japan", "%s家が天下を統一") % clan_name(realm.winner)
        if realm.winner == game.player:
            return (
                title,
                tr("Victory! The other clans yield to you.", "勝利！ 諸大名はあなたに従いました"),
                theme.ACCENT,
            )
        return title, tr("Your clan must yield.", "あなたの家も従うほかありません"), ALARM

    def _play_again(self) -> None:
        self.shell.pop()
        self._play.set_up()


def create(shell: "Host", play: "PlayScreen") -> FortunesScreen:
    return FortunesScreen(shell, play)
