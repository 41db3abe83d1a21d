"""The widgets that nearly every screen has: labels, buttons and the title bar."""

from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE, LEFT
from tenohira.ui.font import BODY, LARGE, Font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from tenohira.ui.canvas import Canvas
    from tenohira.ui.screen import Screen

    Box = tuple[int, int, int, int]
    Action = Callable[[], object]
    Choice = tuple[str, str, Action | None]


class Widget:
    """A box that paints itself. With an id it also takes the stylus, in screen coordinates."""

    screen: "Screen" = None  # type: ignore[assignment]  # until it is added to one
    id: "str | None" = None
    visible = True
    enabled = True
    interactive = False
    opaque = False  # True promises that draw() covers the box, so nothing under it is painted

    def __init__(self, box: "Box", id: "str | None" = None) -> None:
        self.x, self.y, self.w, self.h = box
        if id:
            self.id = id
            self.interactive = True

    def draw(self, canvas: "Canvas") -> None:
        """Paint, from state alone and inside the box. Called once for each band."""

    def on_down(self, x: int, y: int) -> None:
        pass

    def on_drag(self, x: int, y: int) -> None:
        pass

    def on_hold(self, x: int, y: int) -> None:
        pass

    def on_up(self, x: int, y: int) -> None:
        """End a stroke, wherever it lifted. One that was called off lifts outside the screen."""

    def on_tap(self, x: int, y: int) -> None:
        """Answer a stroke that began and lifted inside the box."""

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.w and 0 <= y - self.y < self.h

    def invalidate(self) -> None:
        if self.screen:
            self.screen.invalidate(self.x, self.y, self.w, self.h)

    def show(self, visible: bool) -> None:
        if visible != self.visible:
            self.visible = visible
            self.invalidate()

    def enable(self, enabled: bool) -> None:
        if enabled != self.enabled:
            self.enabled = enabled
            self.invalidate()

    def targets(self) -> "Sequence[str]":
        """Return the ids that can be tapped now."""
        return (self.id,) if self.id else ()

    def locate(self, name: str) -> "tuple[int, int] | None":
        return (self.x + self.w // 2, self.y + self.h // 2) if name == self.id else None


class Label(Widget):
    """One line of text. `shown` is `text`, cut short if the box is too narrow."""

    _margin = 0

    def __init__(
        self, box: "Box", text: str, font: Font = BODY, colour: int = theme.TEXT, align: int = LEFT
    ) -> None:
        super().__init__(box)
        self.font = font
        self.colour = colour
        self.align = align
        self.text = text
        self.shown = font.fit(text, self.w - self._margin)

    def set(self, text: str, colour: "int | None" = None) -> None:
        if colour is None:
            colour = self.colour
        if text != self.text or colour != self.colour:
            self.colour = colour
            self.text = text
            self.shown = self.font.fit(text, self.w - self._margin)
            self.invalidate()

    def draw(self, canvas: "Canvas") -> None:
        self._write(canvas, self.colour)

    def _write(self, canvas: "Canvas", colour: int) -> None:
        x = self.x + (self.w * self.align >> 1)
        y = self.y + (self.h - self.font.height >> 1)
        canvas.clip(self.x, self.y, self.w, self.h)
        canvas.text(self.shown, x, y, colour, self.font, self.align)
        canvas.unclip()


class Button(Label):
    """A label that lights up under the stylus and acts when it lifts."""

    _margin = 4
    pressed = False
    interactive = True

    def __init__(
        self,
        box: "Box",
        id: str,
        text: str,
        action: "Action | None",
        primary: bool = False,
        font: Font = BODY,
    ) -> None:
        super().__init__(box, text, font, theme.TEXT, CENTRE)
        self.id = id
        self.action = action
        self.primary = primary
        if action is None:
            self.enabled = False

    def draw(self, canvas: "Canvas") -> None:
        face, colour = theme.BUTTON, self.colour
        if not self.enabled:
            colour = theme.DISABLED
        elif self.pressed:
            face = theme.PRESSED
        elif self.primary:
            face, colour = theme.WOOD, theme.INK
        canvas.rounded(self.x + 1, self.y + 1, self.w - 2, self.h - 2, face)
        self._write(canvas, colour)

    def _press(self, pressed: bool) -> None:
        if pressed != self.pressed:
            self.pressed = pressed
            self.invalidate()

    def on_down(self, x: int, y: int) -> None:
        self._press(True)

    def on_drag(self, x: int, y: int) -> None:
        self._press(self.contains(x, y))

    def on_up(self, x: int, y: int) -> None:
        self._press(False)

    def on_tap(self, x: int, y: int) -> None:
        if self.action:
            self.action()


def button_row(
    screen: "Screen", choices: "Sequence[Choice]", y: "int | None" = None, height: int = theme.BAR
) -> "list[Button]":
    """Add buttons of (id, text, action) across the screen, by default along its bottom."""
    if y is None:
        y = screen.height - height
    buttons = []
    for index, (id, text, action) in enumerate(choices):
        left = screen.width * index // len(choices)
        right = screen.width * (index + 1) // len(choices)
        buttons.append(screen.add(Button((left, y, right - left, height), id, text, action)))
    return buttons


def title_bar(screen: "Screen", text: str, on_back: "Action | None" = None) -> Label:
    """Add a title, with a `back` button to its left, and return the title."""
    screen.add(Button((0, 0, 40, theme.BAR), "back", "‹", on_back or screen.shell.pop, font=LARGE))
    box = (42, 0, screen.width - 84, theme.BAR)
    return screen.add(Label(box, text, BODY, theme.ACCENT, CENTRE))
