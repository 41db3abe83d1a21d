"""The stack of screens: which are on show, how they are painted, and when their code is freed."""

from micropython import const

from tenohira.shell import modules
from tenohira.ui.canvas import Canvas
from tenohira.ui.stylus import Stylus

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from tenohira.shell.modules import Mark
    from tenohira.ui.canvas import Display
    from tenohira.ui.screen import Screen
    from tenohira.ui.widgets import Widget

_CORNER = const(6)  # the radius of an overlay's


class Opening(modules.Transient):
    """As its base, but the modules stay with the screen that is shown, until that is closed."""

    def __init__(self, stack: "ScreenStack") -> None:
        super().__init__()
        self._stack = stack
        self._shown: list[Screen] = []

    def __enter__(self) -> "Callable[[Screen], None]":
        return self._shown.append

    def __exit__(self, *error: object) -> None:
        if self._shown and not error[0]:
            # Not through `push`, since building is where the stack of calls is deepest.
            self._stack._add(self._shown[0], self.mark)
            self._stack._show()
        else:
            modules.release(self.mark)


class ScreenStack:
    """`showing` is the top full screen and the overlays above it. Only they keep widgets."""

    call = staticmethod(modules.call)

    def __init__(self, display: "Display", strip_pixels: int) -> None:
        self.canvas = Canvas(display, strip_pixels)
        self.stylus = Stylus()
        self.screens: list[Screen] = []
        self.showing: list[Screen] = []
        self.ticking: list[Screen] = []
        self.turned = False
        self.changed = False  # since the last tick
        self.floating: Widget | None = None  # painted over everything
        self.marks: list[Mark | None] = []

    @property
    def top(self) -> "Screen | None":
        return self.screens[-1] if self.screens else None

    def push(self, screen: "Screen", mark: "Mark | None" = None) -> None:
        self._add(screen, mark)
        self._show()

    def _add(self, screen: "Screen", mark: "Mark | None") -> None:
        if screen.overlay:
            self.set_floating(None)
        self.screens.append(screen)
        self.marks.append(mark)

    def transient(self) -> modules.Transient:
        return modules.Transient()

    def opening(self) -> Opening:
        return Opening(self)

    def open(self, module: str, *arguments: object) -> None:
        """Push `create(shell, *arguments)` of a module whose name is data, such as a game's."""
        with self.opening() as show:
            show(modules.load(module).create(self, *arguments))

    def replace(self, screen: "Screen") -> None:
        """Exchange the top screen for another, which takes over its modules."""
        old, self.screens[-1] = self.screens[-1], screen
        old.close()
        self._show()

    def pop(self) -> None:
        self.pop_to(self.screens[-2])

    def pop_to(self, screen: "Screen") -> None:
        """Close every screen above this one."""
        if screen is not self.top:
            self.close_down_to(self.screens.index(screen) + 1)
            self._show()
            screen.resume()

    def close_down_to(self, depth: int) -> None:
        self.stylus.ignore()
        self.ticking = []
        while len(self.screens) > depth:
            screen = self.screens.pop()
            mark = self.marks.pop()
            if screen in self.showing:
                self.showing.remove(screen)
                screen.invalidate()
            try:
                screen.close()
            finally:
                if mark is not None:
                    modules.release(mark)

    def relayout(self) -> None:
        """Build the screens on show again, after a change of orientation or language."""
        self.showing = []
        self._show()

    def repaint(self) -> None:
        self.canvas.invalidate(0, 0, self.canvas.width, self.canvas.height)
        self.flush()

    def flush(self) -> None:
        if self.canvas.damaged:
            self.canvas.flush(self._layers_in)

    def set_floating(self, widget: "Widget | None") -> None:
        """Show a widget over every screen, in place of the last."""
        for each in (self.floating, widget):
            if each:
                self.canvas.invalidate(each.x, each.y, each.w, each.h)
        self.floating = widget

    def _show(self) -> None:
        self.stylus.ignore()
        self.changed = True
        landscape = False
        showing: list[Screen] = []
        for screen in self.screens:
            if screen.landscape is not None:
                landscape = screen.landscape
            if not screen.overlay:
                showing = []
            showing.append(screen)
        rotation = landscape + 2 * self.turned
        built = self.showing if rotation == self.canvas.rotation else []
        if rotation != self.canvas.rotation:
            self.floating = None
            self.canvas.rotate(rotation)
        for screen in self.showing:
            if screen not in showing:
                screen.invalidate()
                screen.widgets = []
        self.showing = showing
        self.ticking = [
            each for each in showing if each.ticks_under_overlay or each is showing[-1]
        ]
        for screen in tuple(showing):
            if screen not in built:
                screen.rebuild()

    def _layers_in(self, left: int, top: int, right: int, bottom: int) -> "list[Any]":
        """List everything to be seen in a rectangle, as `Canvas.flush` wants it."""
        layers: list[Any] = []
        for screen in self.showing:
            if screen.overlay:
                x, y, w, h = screen.box
                if x >= right or y >= bottom or x + w <= left or y + h <= top:
                    continue
                first, end = y + _CORNER, y + h - _CORNER
                band = min(len(self.canvas.pixels) // 2 // (right - left), bottom - top)
                if x <= left and x + w >= right and band <= end - first:
                    layers = _outside(layers, first, end)
                layers.append([y, y + h, screen.paint, False])
            else:
                layers.append([top, bottom, screen.paint, False])
            for widget in screen.widgets:
                y = widget.y
                if y < bottom and y + widget.h > top and widget.visible:
                    x = widget.x
                    if x < right and x + widget.w > left:
                        covers = widget.opaque and x <= left and x + widget.w >= right
                        if covers and y <= top and y + widget.h >= bottom:
                            layers = []
                        layers.append([y, y + widget.h, widget.draw, False])
        floating = self.floating
        if floating:
            layers.append([floating.y, floating.y + floating.h, floating.draw, False])
        return layers


def _outside(layers: "list[Any]", first: int, end: int) -> "list[Any]":
    """What is left of the layers if the rows from `first` to `end` are covered.

    No band may reach across those rows, or it would be painted twice.
    """
    above = [[each[0], min(each[1], first)] + each[2:] for each in layers if each[0] < first]
    return above + [[max(each[0], end)] + each[1:] for each in layers if each[1] > end]
