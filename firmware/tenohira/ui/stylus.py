"""From raw touch readings to strokes on widgets: down, drag, hold, up and tap."""

import time

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tenohira.ui.screen import Screen, Ticks
    from tenohira.ui.widgets import Widget

    Point = tuple[int, int]

_LAST_X = const(239)
_LAST_Y = const(319)
_DRAG_PIXELS = const(6)
_HOLD_MS = const(600)
_RESTING_PIXELS = const(24)


def to_portrait(x: int, y: int, rotation: int) -> "Point":
    """Return the panel's own pixel under a point of the rotated picture."""
    if rotation & 1:
        x, y = _LAST_X - y, x
    return (_LAST_X - x, _LAST_Y - y) if rotation & 2 else (x, y)


def to_screen(raw: "Sequence[int]", calibration: "Sequence[int]", rotation: int) -> "Point":
    """Return the pixel under a raw reading.

    The calibration is whether the raw axes are exchanged, then their values at the panel's left,
    right, top and bottom. A flipped axis simply falls.
    """
    swapped, left, right, top, bottom = calibration
    x = _scale(raw[swapped] - left, right - left, _LAST_X)
    y = _scale(raw[1 - swapped] - top, bottom - top, _LAST_Y)
    if rotation & 2:
        x, y = _LAST_X - x, _LAST_Y - y
    return (y, _LAST_X - x) if rotation & 1 else (x, y)


def _scale(offset: int, span: int, last: int) -> int:
    return min(max((2 * offset * last + span) // (2 * span), 0), last)


def _widget_at(screen: "Screen", point: "Point") -> "Widget | None":
    found = None
    for widget in screen.tappable():
        if widget.contains(point[0], point[1]):
            found = widget  # later ones lie on top
    return found


class Stylus:
    """One stroke at a time, which belongs to the widget that it began on.

    `dragged` and `held` describe the latest stroke; `raw` is its latest reading.
    """

    def __init__(self) -> None:
        self.down = self.dragged = self.held = False
        self.raw: Sequence[int] = (0, 0)
        self._start = self._point = (0, 0)
        self._since: Ticks = 0
        self._resting = False
        self._screen: Screen | None = None
        self._widget: Widget | None = None

    def resting_ms(self, now: "Ticks") -> int:
        """Return how long the stylus has been down in about one place."""
        return time.ticks_diff(now, self._since) if self.down and self._resting else 0

    def ignore(self) -> None:
        """Let the rest of this stroke do nothing."""
        widget = self._widget
        self._screen = self._widget = None
        if widget:
            widget.on_up(-1, -1)

    def press(self, point: "Point", now: "Ticks", screen: "Screen | None") -> None:
        """Begin a stroke on a screen, or continue the one that has begun."""
        x, y = point
        if not self.down:
            self.down = self._resting = True
            self.dragged = self.held = False
            self._start = self._point = point
            self._since = now
            self._screen = screen
            self._widget = _widget_at(screen, point) if screen else None
            if self._widget:
                self._widget.on_down(x, y)
            return
        distance = max(abs(x - self._start[0]), abs(y - self._start[1]))
        self._resting = self._resting and distance < _RESTING_PIXELS
        moved = point != self._point
        self._point = point
        if self.dragged or distance >= _DRAG_PIXELS:
            self.dragged = True
            if self._widget and moved:
                self._widget.on_drag(x, y)
        elif not self.held and time.ticks_diff(now, self._since) >= _HOLD_MS:
            self.held = True
            if self._widget:
                self._widget.on_hold(x, y)

    def lift(self) -> None:
        screen, widget = self._screen, self._widget
        self.down = False
        self._screen = self._widget = None
        x, y = self._point
        if screen and widget:
            if widget not in screen.tappable():
                # It was disabled or rebuilt under the stylus. Only its successor may take over.
                widget.on_up(-1, -1)
                successor = _widget_at(screen, self._start)
                if not successor or successor.id != widget.id:
                    return
                widget = successor
                widget.on_down(*self._start)
            widget.on_up(x, y)
            if widget.contains(x, y) and screen is screen.shell.top:
                widget.on_tap(x, y)
        elif screen and screen.overlay:
            left, top, w, h = screen.box
            x, y = self._start
            if not (0 <= x - left < w and 0 <= y - top < h):
                screen.on_outside()
