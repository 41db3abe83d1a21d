"""The problems of one set by number, a page at a time, each with its mark."""

from micropython import const

from tenohira.games.shogi.studying.problem_progress import FAILED, HINTED, SOLVED
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE, RIGHT
from tenohira.ui.font import BODY, SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, Label, Widget, title_bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.solving.problem_sets import ProblemSets
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.host import Host

_PAGE = const(40)
_LEGEND = const(18)
# A mark has a sign as well as a colour.
_LOOKS = {
    SOLVED: ("●", theme.rgb(0x2C6B38)),
    HINTED: ("?", theme.rgb(0x86681C)),
    FAILED: ("×", theme.rgb(0x9A2C22)),
}
_PLAIN = "", theme.BUTTON


class Numbers(Widget):
    """One widget for a page, since forty buttons would take 5 KB."""

    def __init__(self, owner: "ProblemList", marks: str) -> None:
        height = owner.height - 2 * theme.BAR - _LEGEND
        super().__init__((0, theme.BAR, owner.width, height), "problem")
        self._owner = owner
        self._columns = 8 if owner.width > owner.height else 5
        self._width, self._height = self.w // self._columns, height * self._columns // _PAGE
        self._numbers = [str(owner.first + at + 1) for at in range(len(marks))]
        self._looks = [_LOOKS.get(mark, _PLAIN) for mark in marks]

    def draw(self, canvas: "Canvas") -> None:
        width, height, columns = self._width, self._height, self._columns
        first = max((canvas.top - self.y) // height, 0) * columns
        end = ((canvas.bottom - 1 - self.y) // height + 1) * columns
        for at in range(first, min(end, len(self._numbers))):
            x, y = at % columns * width, self.y + at // columns * height
            sign, colour = self._looks[at]
            canvas.fill(x + 1, y + 1, width - 2, height - 2, colour)
            canvas.text(self._numbers[at], x + 4, y + 1, theme.TEXT, BODY)
            canvas.text(sign, x + width - 3, y + height - 16, theme.WHITE, SMALL, RIGHT)

    def on_tap(self, x: int, y: int) -> None:
        at = (y - self.y) // self._height * self._columns + x // self._width
        if at < len(self._numbers):
            self._owner.pick(self._owner.first + at)

    def targets(self) -> "list[str]":
        return ["problem-" + number for number in self._numbers]

    def locate(self, name: str) -> "tuple[int, int] | None":
        if name not in self.targets():
            return None
        row, column = divmod(self.targets().index(name), self._columns)
        return column * self._width + self._width // 2, self.y + row * self._height + 14


class ProblemList(Screen):
    name = "problem-list"

    def __init__(self, shell: "Host", sets: "ProblemSets", length: int, title: str) -> None:
        super().__init__(shell)
        self._sets, self._length, self._title = sets, length, title
        self.first = max(sets.progress.flags(length).find("0"), 0) // _PAGE * _PAGE

    def build(self) -> None:
        title_bar(self, self._title)
        marks = self._sets.progress.marks(self._length)
        self._pages = (len(marks) - 1) // _PAGE + 1
        self.add(Numbers(self, marks[self.first : self.first + _PAGE]))
        legend = tr("● %d solved   × %d failed   ? %d hinted", "●正解 %d　×不正解 %d　?ヒント %d")
        legend %= marks.count(SOLVED), marks.count(FAILED), marks.count(HINTED)
        top, width = self.height - theme.BAR, self.width
        self.add(Label((0, top - _LEGEND, width, _LEGEND), legend, SMALL, theme.MUTED, CENTRE))
        if self._pages > 1:
            page = "%d / %d" % (self.first // _PAGE + 1, self._pages)
            self.add(Label((64, top, width - 128, theme.BAR), page, SMALL, theme.MUTED, CENTRE))
            self.add(Button((0, top, 64, theme.BAR), "previous", "◀", lambda: self._turn(-1)))
            self.add(Button((width - 64, top, 64, theme.BAR), "next", "▶", lambda: self._turn(1)))

    def _turn(self, step: int) -> None:
        self.first = (self.first // _PAGE + step) % self._pages * _PAGE
        self.rebuild()

    def pick(self, index: int) -> None:
        self._sets.open_set(self._length, index)

    def state(self) -> "dict[str, object]":
        return {"marks": self._sets.progress.marks(self._length)}
