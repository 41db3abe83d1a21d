"""Choosing any map and level, with the best times."""

from tenohira.games.castles import atlas
from tenohira.games.castles.chooser import Chooser, Panel, level_names
from tenohira.games.castles.opponent import LEVELS
from tenohira.games.castles.panels import Choices, clock
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import SMALL
from tenohira.ui.language import tr
from tenohira.ui.widgets import Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.castles.app import PlayScreen
    from tenohira.ui.host import Host

_NO_TIMES = [0] * LEVELS


class LevelRow(Choices):
    """Each level, with its best time on the map."""

    screen: "SetupScreen"

    ids = ("level-1", "level-2", "level-3")
    pitch = 80

    def __init__(self, times: "list[int]") -> None:
        names = level_names()
        super().__init__(
            [name + " ★" + clock(best) if best else name for name, best in zip(names, times)]
        )

    def pick(self, index: int) -> None:
        self.screen.level = index + 1
        self.invalidate()

    def lit(self) -> int:
        return int(self.screen.level) - 1


class SetupScreen(Chooser):
    name = "castles-setup"

    def __init__(self, shell: "Host", play: "PlayScreen", onward: int) -> None:
        """Offers the map that is `onward` places after the one in play."""
        super().__init__(shell, play)
        self._times = atlas.times(shell.storage, False)
        self._earlier = atlas.times(shell.storage, True)
        names = [title[0] for title in self.titles]
        title = play.battle.title
        self.number = (names.index(title) + onward) % len(names) if title in names else 0
        self.level = play.battle.level

    def best_times(self) -> "list[int]":
        """The map's, as `atlas.best_times` gives them."""
        title = self.titles[self.number][0]
        pairs = zip(self._times.get(title, _NO_TIMES), self._earlier.get(title, _NO_TIMES))
        return [new or old for new, old in pairs]

    def build(self) -> None:
        count = len(self.titles)
        names = ["%d/%d  %s" % (at + 1, count, tr(*title)) for at, title in enumerate(self.titles)]
        self.lay_out("map", tr("Map", "地図"), names, self.number)
        title = self.titles[self.number][0]
        self.add(LevelRow(self._times.get(title, _NO_TIMES)))
        if title in self._earlier:
            self._show_earlier(self._earlier[title])

    def _show_earlier(self, times: "list[int]") -> None:
        heading = tr("Old records, against the earlier computer", "旧記録（以前の版の相手）")
        self.add(Panel((0, 238, 240, 30)))
        self.add(Label((0, 239, 240, 14), heading, SMALL, theme.MUTED, CENTRE))
        for at, best in enumerate(times):
            text = clock(best) if best else "-"
            self.add(Label((80 * at, 253, 80, 14), text, SMALL, theme.TEXT, CENTRE))

    def turn(self, index: int) -> None:
        self.number = index
        self.rebuild()


create = SetupScreen
