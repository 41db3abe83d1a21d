"""The base class of everything that fills the display, or floats over something that does."""

from tenohira.ui import theme
from tenohira.ui.widgets import Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    from tenohira.ui.canvas import Canvas
    from tenohira.ui.host import Host as Host

    Ticks = Any  # a reading of time.ticks_ms, which only ticks_diff may compare
    AnyWidget = TypeVar("AnyWidget", bound=Widget)


class Screen:
    """A set of widgets with a name. Subclasses override `build`, and whatever else they need."""

    name = "screen"
    background = theme.BACKGROUND
    landscape: "bool | None" = None  # None follows the screen below
    overlay = False  # an overlay covers only its `box`, but takes every tap
    ticks_under_overlay = False
    undisturbed = False  # True holds back messages while this screen is on top
    unseen = False  # True if it only opens others: what it defers runs before any painting
    box = (0, 0, 0, 0)

    def __init__(self, shell: "Host") -> None:
        self.shell = shell
        self.widgets: list[Widget] = []
        self.width: int = shell.canvas.width
        self.height: int = shell.canvas.height

    def build(self) -> None:
        """Add the widgets. Called whenever the screen is shown, uncovered or rotated."""

    def draw(self, canvas: "Canvas") -> None:
        """Paint between the background and the widgets. Called once for each band."""

    def tick(self, now: int) -> "int | None":
        """Do up to 20 ms of work. Return the milliseconds until more is due, or None for never."""
        return None

    def busy(self) -> bool:
        """Tell whether the player is waiting: for the computer's move, or for an animation."""
        return False

    def suspend(self) -> None:
        """Save now: the game is being left, or the board is about to sleep or switch off."""

    def resume(self) -> None:
        """Carry on, back on top of the stack or after a sleep."""

    def close(self) -> None:
        """Let go of files: the screen has left the stack."""

    def on_outside(self) -> None:
        """Answer a tap outside an overlay's box."""

    def state(self) -> "dict[str, Any]":
        """Return facts for the `state` line of scripts."""
        return {}

    def add(self, widget: "AnyWidget") -> "AnyWidget":
        widget.screen = self
        self.widgets.append(widget)
        return widget

    def rebuild(self) -> None:
        """Throw the widgets away, and build and paint them again."""
        self.invalidate()
        self.widgets = []
        self.width = self.shell.canvas.width
        self.height = self.shell.canvas.height
        self.build()
        self.invalidate()

    def invalidate(self, *box: int) -> None:
        """Have the box x, y, w, h painted again; without one, the whole screen."""
        if not box:
            box = self.box if self.overlay else (0, 0, self.width, self.height)
        self.shell.canvas.invalidate(*box)

    def paint(self, canvas: "Canvas") -> None:
        if self.overlay:
            x, y, w, h = self.box
            canvas.rounded(x, y, w, h, theme.MUTED, 6)
            canvas.rounded(x + 1, y + 1, w - 2, h - 2, theme.PANEL, 6)
        else:
            canvas.fill(0, 0, self.width, self.height, self.background)
        self.draw(canvas)

    def tappable(self) -> "list[Widget]":
        return [
            each for each in self.widgets if each.interactive and each.visible and each.enabled
        ]

    def locate(self, name: str) -> "tuple[int, int] | None":
        """Return the point at which a script taps this name."""
        for widget in self.tappable():
            point = widget.locate(name)
            if point:
                return point
        return None
