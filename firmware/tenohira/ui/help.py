"""Pages of text from a file on flash.

In the file, "# " starts a heading and "- " a bullet; a blank line is a gap and "---" a new page.
"""

from micropython import const

from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import BODY, LARGE, SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, Label, title_bar
from tenohira.ui.wrap import wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from tenohira.ui.canvas import Canvas
    from tenohira.ui.host import Host
    from tenohira.ui.widgets import Action

    Line = tuple[int, int, str, int]  # x, y, text, colour

_MARGIN = const(8)
_INDENT = const(12)
_GAP = const(6)
_TOP = const(32)
_ARROW = const(64)


def _contents(path: str) -> bytes:
    """A packed file is in RAM while it is open, so it goes before the text is copied again."""
    with open(path, "rb") as file:
        return file.read()


class Help(Screen):
    """Only the page on show is kept in memory."""

    name = "help"

    def __init__(self, shell: "Host", title: str, path: str) -> None:
        super().__init__(shell)
        self._title = title
        self._path = path + tr(".en.txt", ".ja.txt")
        self._page = 0
        self._pages = 0
        self._bottom = 0
        self._lines: list[Line] = []

    def _lay_out(self) -> "Iterator[tuple[int, Line]]":
        """Yield every line with its page."""
        page = 0
        y = _TOP
        for text in _contents(self._path).decode().split("\n"):
            text = text.rstrip()
            if text == "---":
                y = self._bottom
            elif not text:
                y += _GAP
            else:
                heading = text.startswith("# ")
                x = _MARGIN + _INDENT * text.startswith("- ")
                if heading or x > _MARGIN:
                    text = text[2:]
                for row, line in enumerate(wrap(text, BODY, self.width - x - _MARGIN)):
                    # A heading keeps two lines of its text with it.
                    if y + BODY.height * (3 if heading else 1) > self._bottom:
                        page += 1
                        y = _TOP
                    if x > _MARGIN and not row:
                        yield page, (_MARGIN + 1, y, "•", theme.ACCENT)
                    yield page, (x, y, line, theme.ACCENT if heading else theme.TEXT)
                    y += BODY.height

    def _read_page(self) -> None:
        self._lines = []
        for page, line in self._lay_out():
            self._pages = page + 1
            if page == self._page:
                self._lines.append(line)

    def build(self) -> None:
        title_bar(self, self._title)
        if not self._pages:
            self._bottom = self.height  # a single page needs no room for arrows
            self._read_page()
        if self._pages > 1:
            self._bottom = y = self.height - theme.BAR
            self._read_page()
            for id, arrow, step, x in (("previous", "‹", -1, 0), ("next", "›", 1, 1)):
                box = (x * (self.width - _ARROW), y, _ARROW, theme.BAR)
                button = Button(box, id, arrow, self._turner(step), font=LARGE)
                self.add(button).enabled = 0 <= self._page + step < self._pages
            box = (_ARROW, y, self.width - 2 * _ARROW, theme.BAR)
            self.add(
                Label(box, "%d / %d" % (self._page + 1, self._pages), SMALL, theme.MUTED, CENTRE)
            )

    def _turner(self, step: int) -> "Action":
        def turn() -> None:
            self._page += step
            self.rebuild()

        return turn

    def draw(self, canvas: "Canvas") -> None:
        top = canvas.top - BODY.height
        bottom = canvas.bottom
        for x, y, text, colour in self._lines:
            if top < y < bottom:
                canvas.text(text, x, y, colour)

    def state(self) -> "dict[str, Any]":
        return {"page": self._page + 1, "pages": self._pages}


create = Help
