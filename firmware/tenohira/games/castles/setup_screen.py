"""Choosing a map and a level, with the map shown as it will be played, and the best times."""

from tenohira.games.castles import atlas, maps
from tenohira.games.castles.map_view import MapView
from tenohira.games.castles.opponent import LEVELS
from tenohira.games.castles.panels import ROW_HEIGHT, Choices, clock
from tenohira.games.castles.world import World
from tenohira.ui.controls import Option
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import button_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.castles.app import PlayScreen
    from tenohira.ui.host import Host


class LevelRow(Choices):
    """Each level, with its best time on the map."""

    screen: "SetupScreen"

    ids = ("level-1", "level-2", "level-3")
    pitch = 80

    def __init__(self, times: "list[int]") -> None:
        names = tr("Easy Normal Hard", "初級 中級 上級").split()
        super().__init__(
            [name + " ★" + clock(best) if best else name for name, best in zip(names, times)]
        )

    def pick(self, index: int) -> None:
        self.screen.level = index + 1
        self.invalidate()

    def lit(self) -> int:
        return int(self.screen.level) - 1


class SetupScreen(Screen):
    name = "castles-setup"

    def __init__(self, shell: "Host", play: "PlayScreen", onward: int) -> None:
        """Offers the map that is `onward` places after the one in play."""
        super().__init__(shell)
        self._play = play
        self._entries = atlas.entries()
        self._titles = [maps.title(entry) for entry in self._entries]
        self._times = atlas.best_times(shell.storage)
        names = [title[0] for title in self._titles]
        title = play.battle.title
        self._number = (names.index(title) + onward) % len(names) if title in names else 0
        self.level = play.battle.level

    def best_times(self) -> "list[int]":
        return self._times.get(self._titles[self._number][0], [0] * LEVELS)

    def build(self) -> None:
        count = len(self._titles)
        names = [
            "%d/%d  %s" % (at + 1, count, tr(*title)) for at, title in enumerate(self._titles)
        ]
        self.add(
            Option((2, 0, 236, 28), "map", tr("Map", "地図"), names, self._number, self._turn)
        )
        self.add(MapView(self._play.art, World(maps.parse(self._entries[self._number]), 0)))
        self.add(LevelRow(self.best_times()))
        choices = (
            ("back", tr("Back", "戻る"), self.shell.pop),
            ("start", tr("Start", "開戦"), self._confirm),
        )
        button_row(self, choices, height=ROW_HEIGHT)[1].primary = True

    def _turn(self, number: int) -> None:
        self._number = number
        self.rebuild()

    def _confirm(self) -> None:
        if self._play.worth_keeping():
            question = tr("Give up the battle in progress?", "今の戦いをやめますか？")
            self.shell.confirm(question, tr("Give up", "やめて開戦"), self._start)
        else:
            self._start()

    def _start(self) -> None:
        shell = self.shell
        self._play.begin(atlas.new_battle(shell, self._number, self.level, shell.new_seed()))
        shell.pop()


create = SetupScreen
