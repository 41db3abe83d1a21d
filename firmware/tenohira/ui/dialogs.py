"""Questions, menus and toasts, which float over the screen below."""

from micropython import const

from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import BODY
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, Label, Widget
from tenohira.ui.wrap import wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tenohira.ui.canvas import Canvas
    from tenohira.ui.host import Host
    from tenohira.ui.widgets import Action, Choice

_WIDTH = const(216)
_PAD = const(8)
_BUTTON = const(32)
_TITLE = const(22)
_ONE_COLUMN_MENU = const(6)


class Dialog(Screen):
    """A title, a text and buttons. A button closes the dialog, then acts."""

    name = "dialog"
    overlay = True

    def __init__(self, shell: "Host", text: str, choices: "Sequence[Choice]", title: str) -> None:
        super().__init__(shell)
        self.text = text
        self.choices = choices
        self.title = title

    def _columns(self) -> int:
        if len(self.choices) != 2:
            return 1 if len(self.choices) * _BUTTON < self.height // 2 + _BUTTON else 2
        widest = max(BODY.width(choice[1]) for choice in self.choices)
        return 2 if widest + 4 <= _WIDTH // 2 - _PAD else 1

    def _button(self, box: "tuple[int, int, int, int]", choice: "Choice") -> Button:
        id, text, action = choice
        return Button(box, id, text, lambda: self._choose(action), id in ("yes", "ok"))

    def _choose(self, action: "Action | None") -> None:
        self.shell.pop()
        if action:
            self.shell.defer(action)

    def build(self) -> None:
        columns = self._columns()
        count = len(self.choices)
        rows = (count + columns - 1) // columns
        width = _WIDTH if columns == 1 or count == 2 else min(self.width - 4, 260)
        x = (self.width - width) // 2 + _PAD
        inner = width - 2 * _PAD
        heading = _TITLE if self.title else 0
        room = self.height - 2 * _PAD - heading
        pitch = min(_BUTTON, room // rows)
        lines = wrap(self.text, BODY, inner) if self.text else []
        lines = lines[: max(room - rows * pitch - 12, 0) // BODY.height]
        text_room = len(lines) * BODY.height + 12 if lines else 0
        height = 2 * _PAD + heading + text_room + rows * pitch
        y = (self.height - height) // 2
        self.box = (x - _PAD, y, width, height)
        y += _PAD
        if self.title:
            self.add(Label((x, y - 2, inner, _TITLE), self.title, BODY, theme.ACCENT, CENTRE))
        for row, line in enumerate(lines):
            box = (x, y + heading + 3 + row * BODY.height, inner, BODY.height)
            self.add(Label(box, line, align=CENTRE))
        y += heading + text_room
        for index, choice in enumerate(self.choices):
            row, column = divmod(index, columns)
            span = inner if index == count - 1 and column == 0 else inner // columns
            self.add(self._button((x + column * span, y + row * pitch, span, pitch), choice))


class Menu(Dialog):
    """Buttons alone, the last of which closes the menu, as does a tap outside it."""

    name = "menu"

    def _columns(self) -> int:
        return 1 if len(self.choices) <= _ONE_COLUMN_MENU + 1 - (self.width > self.height) else 2

    def _button(self, box: "tuple[int, int, int, int]", choice: "Choice") -> Button:
        button = super()._button(box, choice)
        if choice is self.choices[-1]:
            button.colour = theme.MUTED
        elif choice[2] is None:
            button.enabled = False
        return button

    def on_outside(self) -> None:
        self.shell.pop()


class Toast(Widget):
    """A remark near the bottom of the screen that takes no taps."""

    def __init__(self, canvas: "Canvas", text: str) -> None:
        self.lines = wrap(text, BODY, canvas.width - 32)
        w = max(BODY.width(line) for line in self.lines) + 2 * _PAD
        h = len(self.lines) * BODY.height + _PAD
        super().__init__(((canvas.width - w) // 2, canvas.height - h - 2 * theme.BAR - _PAD, w, h))

    def draw(self, canvas: "Canvas") -> None:
        canvas.rounded(self.x, self.y, self.w, self.h, theme.INK, 6)
        canvas.rounded(self.x + 1, self.y + 1, self.w - 2, self.h - 2, theme.PAPER, 6)
        for row, line in enumerate(self.lines):
            y = self.y + _PAD // 2 + row * BODY.height
            canvas.text(line, self.x + self.w // 2, y, theme.INK, BODY, CENTRE)


def create(shell: "Host", text: "str | None", choices: "Sequence[Choice]", title: str) -> Dialog:
    """Return a dialog, or without a text a menu."""
    if text is None:
        return Menu(shell, "", tuple(choices) + (("close", tr("Close", "閉じる"), None),), title)
    return Dialog(shell, text, choices, title)
