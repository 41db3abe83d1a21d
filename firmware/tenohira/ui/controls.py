"""Widgets for forms and reading: wrapped text, option rows and progress bars."""

from micropython import const

from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE, LEFT
from tenohira.ui.font import BODY, Font
from tenohira.ui.widgets import Widget
from tenohira.ui.wrap import wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from tenohira.ui.canvas import Canvas
    from tenohira.ui.widgets import Box

_ARROW = const(16)
_PREVIOUS_REACH = const(36)  # the left arrow takes taps this far into the value
_NARROWEST_VALUE = const(132)


class Paragraph(Widget):
    """Wrapped text. Lines that do not fit the box's height are left out."""

    def __init__(
        self, box: "Box", text: str, font: Font = BODY, colour: int = theme.TEXT, align: int = LEFT
    ) -> None:
        super().__init__(box)
        self.font = font
        self.colour = colour
        self.align = align
        self.lines = wrap(text, font, self.w)

    def set(self, text: str) -> None:
        lines = wrap(text, self.font, self.w)
        if lines != self.lines:
            self.lines = lines
            self.invalidate()

    def draw(self, canvas: "Canvas") -> None:
        pitch = self.font.height
        x = self.x + (self.w * self.align >> 1)
        end = min((canvas.bottom - 1 - self.y) // pitch + 1, self.h // pitch, len(self.lines))
        canvas.clip(self.x, self.y, self.w, self.h)
        for row in range(max((canvas.top - self.y) // pitch, 0), end):
            canvas.text(
                self.lines[row], x, self.y + row * pitch, self.colour, self.font, self.align
            )
        canvas.unclip()


class Option(Widget):
    """A label and one of several values. The left arrow steps back; any other tap steps on."""

    def __init__(
        self,
        box: "Box",
        id: str,
        label: str,
        values: "Sequence[str]",
        index: int,
        on_change: "Callable[[int], object]",
    ) -> None:
        super().__init__(box, id)
        self.label = label
        self.values = values
        self.index = index
        self.on_change = on_change
        self._pressed = False
        # The value takes the usual width, or more if it must, or less if the label needs it.
        needed = max(BODY.width(value) for value in values) + 2 * _ARROW
        self.label_room = self.w - needed - 4
        width = max(needed, min(_NARROWEST_VALUE, self.w - BODY.width(label) - 4))
        self._value_x = self.x + max(self.w - width, 0)

    def draw(self, canvas: "Canvas") -> None:
        left = self._value_x
        right = self.x + self.w
        y = self.y + (self.h - BODY.height >> 1)
        colour = theme.TEXT if self.enabled else theme.DISABLED
        arrows = theme.ACCENT if self.enabled else theme.DISABLED
        face = theme.PRESSED if self._pressed else theme.BUTTON
        canvas.clip(self.x, self.y, self.w, self.h)
        canvas.text(self.label, self.x, y, theme.MUTED if self.enabled else colour)
        canvas.rounded(left, self.y + 1, right - left, self.h - 2, face)
        canvas.text("‹", left + 2, y, arrows)
        canvas.text(self.values[self.index], (left + right) >> 1, y, colour, BODY, CENTRE)
        canvas.text("›", right - 15, y, arrows)
        canvas.unclip()

    def on_down(self, x: int, y: int) -> None:
        self._pressed = True
        self.invalidate()

    def on_up(self, x: int, y: int) -> None:
        self._pressed = False
        self.invalidate()

    def on_tap(self, x: int, y: int) -> None:
        step = -1 if -8 <= x - self._value_x < _PREVIOUS_REACH else 1
        self.index = (self.index + step) % len(self.values)
        self.on_change(self.index)

    def targets(self) -> "Sequence[str]":
        return "%s" % self.id, "%s-previous" % self.id

    def locate(self, name: str) -> "tuple[int, int] | None":
        if name not in self.targets():
            return None
        x = self.x + self.w - _ARROW if name == self.id else self._value_x + _ARROW
        return x, self.y + self.h // 2


class Progress(Widget):
    """A bar that fills from the left."""

    def __init__(self, box: "Box", colour: int = theme.ACCENT) -> None:
        super().__init__(box)
        self.colour = colour
        self._filled = 0

    def set(self, done: int, total: int) -> None:
        filled = min(max(self.w * done // total, 0), self.w) if total > 0 else 0
        if filled != self._filled and self.screen:
            left = self.x + min(filled, self._filled)
            self.screen.invalidate(left, self.y, abs(filled - self._filled), self.h)
        self._filled = filled

    def draw(self, canvas: "Canvas") -> None:
        canvas.fill(self.x, self.y, self.w, self.h, theme.BUTTON)
        canvas.fill(self.x, self.y, self._filled, self.h, self.colour)
