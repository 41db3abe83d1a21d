"""The player's own collections of mate problems, a page at a time."""

from micropython import const

from tenohira.files import NewerError
from tenohira.games.shogi.screens.solving.set_buttons import add_set
from tenohira.games.shogi.studying import problem_collections
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, Label, title_bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.solving.problem_sets import ProblemSets
    from tenohira.ui.host import Host

_PITCH = const(36)


class OwnSets(Screen):
    name = "own-problems"

    def __init__(self, shell: "Host", sets: "ProblemSets") -> None:
        super().__init__(shell)
        self._sets = sets
        self._keys = problem_collections.stored_keys()
        self._first = 0

    def build(self) -> None:
        title_bar(self, tr("My collections", "自分の問題集"))
        rows = (self.height - theme.BAR - 4) // _PITCH
        shown = self._keys[self._first : self._first + rows]
        for row, key in enumerate(shown):
            box = 4, theme.BAR + 4 + row * _PITCH, self.width - 8, _PITCH - 2
            number = self._first + row + 1
            try:
                with problem_collections.open_collection(key) as file:
                    name = problem_collections.read_head(file)[0]
                add_set(self, box, self._sets, key, "own-%d" % number, name)
            except (ValueError, OSError) as error:
                text = tr("A damaged collection", "壊れた問題集です")
                if isinstance(error, NewerError):
                    text = tr("From a newer version", "新しい版の問題集です")
                self.add(Button(box, "own-%d" % number, text, None))
        if len(self._keys) > rows:
            box = self.width - 40, 0, 40, theme.BAR
            self.add(Button(box, "next", "▶", lambda: self._turn(len(shown))))
        if not self._keys:
            advice = tr(
                "Add KIF or SFEN files from a PC:", "パソコンから KIF や SFEN を追加できます"
            )
            for row, line in enumerate((advice, "tenohira problems push FILE...")):
                self.add(Label((0, 90 + 20 * row, self.width, 18), line, SMALL, align=CENTRE))

    def _turn(self, rows: int) -> None:
        self._first = (self._first + rows) % len(self._keys)
        self.rebuild()
