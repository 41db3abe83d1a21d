"""What the two screens that start a battle share: the map as it will be played, and Start."""

from tenohira.games.castles import atlas, maps
from tenohira.games.castles.map_view import MapView
from tenohira.games.castles.panels import ROW_HEIGHT
from tenohira.games.castles.world import World
from tenohira.ui import theme
from tenohira.ui.controls import Option
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Widget, button_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.castles.app import PlayScreen
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.host import Host


def level_names() -> "list[str]":
    return tr("Easy Normal Hard", "初級 中級 上級").split()


class Panel(Widget):
    """Covers the foot of the map, for text to stand on."""

    opaque = True

    def draw(self, canvas: "Canvas") -> None:
        canvas.fill(self.x, self.y, self.w, self.h, theme.PANEL)


class Chooser(Screen):
    """Start begins the map `number` at `level`, as the campaign's `chapter` unless that is 0."""

    number = chapter = 0
    level = 1

    def __init__(self, shell: "Host", play: "PlayScreen") -> None:
        super().__init__(shell)
        self._play = play
        self.titles = atlas.titles()

    def turn(self, index: int) -> None:
        raise NotImplementedError

    def lay_out(self, id: str, label: str, names: "list[str]", index: int) -> None:
        self.add(Option((2, 0, 236, 28), id, label, names, index, self.turn))
        pictures = self._play.art
        world = World(maps.parse(atlas.entry(self.number)), 0, pictures.preview_room)
        self.add(MapView(pictures, world, pictures.view_room))
        choices = (
            ("back", tr("Back", "戻る"), self.shell.pop),
            ("start", tr("Start", "開戦"), self._confirm),
        )
        button_row(self, choices, height=ROW_HEIGHT)[1].primary = True

    def _confirm(self) -> None:
        if self._play.worth_keeping():
            question = tr("Give up the battle in progress?", "今の戦いをやめますか？")
            self.shell.confirm(question, tr("Give up", "やめて開戦"), self._start)
        else:
            self._start()

    def _start(self) -> None:
        shell = self.shell
        battle = atlas.new_battle(shell, self.number, self.level, shell.new_seed())
        battle.chapter = self.chapter
        self._play.begin(battle)
        shell.pop()
