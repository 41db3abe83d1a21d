"""A list of any length, shown a page at a time, that holds only the rows on show."""

from micropython import const

from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE, RIGHT
from tenohira.ui.font import BODY, LARGE, SMALL
from tenohira.ui.widgets import Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tenohira.ui.canvas import Canvas
    from tenohira.ui.widgets import Box

_PAD = const(6)
_TWO_LINES = const(30)
_PAGER_BUTTON = const(64)
_SWIPE_PIXELS = const(30)
_LEAP_PAGES = const(10)
# What a point can be on, beside a row's index.
_NOTHING = const(-1)
_PREVIOUS = const(-2)
_NEXT = const(-3)


class PagedList(Widget):
    """Rows of (text, detail). Arrows or a swipe turn the page; holding an arrow turns ten."""

    def __init__(
        self,
        box: "Box",
        id: str,
        count: int,
        row: "Callable[[int], tuple[str, str]]",
        on_pick: "Callable[[int], object]",
        row_height: int = 34,
        selected: int = -1,
    ) -> None:
        super().__init__(box, id)
        self._row = row
        self._on_pick = on_pick
        self._row_height = row_height
        self.selected = selected
        self.first = max(selected, 0)
        self._pressed = _NOTHING
        self._start_y = 0
        self.refresh(count)

    def refresh(self, count: int) -> None:
        """Read the rows again, from the page that holds row `first`."""
        self.count = count
        self._paged = count * self._row_height > self.h
        self._page_size = max((self.h - theme.BAR * self._paged) // self._row_height, 1)
        first = max(min(self.first, count - 1), 0)
        self.first = first = first - first % self._page_size
        self._rows: list[tuple[str, str]] = []
        # Not a comprehension, which is a call: reading a row is where the stack is deepest.
        for index in range(first, min(first + self._page_size, count)):
            self._rows.append(self._fit(*self._row(index)))
        self.invalidate()

    def select(self, index: int) -> None:
        """Highlight a row, and turn to its page."""
        self._invalidate_part(self.selected)
        self.selected = index
        if index < 0 or 0 <= index - self.first < self._page_size:
            self._invalidate_part(index)
        else:
            self.first = index
            self.refresh(self.count)

    def _fit(self, text: str, detail: str) -> "tuple[str, str]":
        room = self.w - 2 * _PAD
        if self._row_height >= _TWO_LINES:
            return BODY.fit(text, room), SMALL.fit(detail, room)
        detail = SMALL.fit(detail, room // 2)
        return BODY.fit(text, room - SMALL.width(detail) - 2), detail

    def _parts(self) -> "list[int]":
        parts = list(range(self.first, self.first + len(self._rows)))
        if self.first:
            parts.append(_PREVIOUS)
        if self.first + self._page_size < self.count:
            parts.append(_NEXT)
        return parts

    def _box(self, part: int) -> "Box":
        if part >= 0:
            return (
                self.x,
                self.y + (part - self.first) * self._row_height,
                self.w,
                self._row_height,
            )
        x = self.x if part == _PREVIOUS else self.x + self.w - _PAGER_BUTTON
        return x, self.y + self.h - theme.BAR, _PAGER_BUTTON, theme.BAR

    def _part_at(self, x: int, y: int) -> int:
        for part in self._parts():
            left, top, w, h = self._box(part)
            if 0 <= x - left < w and 0 <= y - top < h:
                return part
        return _NOTHING

    def _invalidate_part(self, part: int) -> None:
        if self.screen and part in self._parts():
            self.screen.invalidate(*self._box(part))

    def _press(self, part: int) -> None:
        self._invalidate_part(self._pressed)
        self._pressed = part
        self._invalidate_part(part)

    def _turn(self, pages: int) -> None:
        self.first += pages * self._page_size
        self.refresh(self.count)

    def draw(self, canvas: "Canvas") -> None:
        pitch = self._row_height
        end = min((canvas.bottom - 1 - self.y) // pitch + 1, len(self._rows))
        for row in range(max((canvas.top - self.y) // pitch, 0), end):
            self._draw_row(canvas, row)
        if self._paged and canvas.bottom > self.y + self.h - theme.BAR:
            self._draw_pager(canvas)

    def _draw_row(self, canvas: "Canvas", row: int) -> None:
        index = self.first + row
        x, y, w, h = self._box(index)
        text, detail = self._rows[row]
        colour = theme.ACCENT if index == self.selected else theme.TEXT
        if index == self._pressed:
            canvas.fill(x, y, w, h, theme.PRESSED)
        elif index == self.selected:
            canvas.fill(x, y, w, h, theme.BUTTON)
        canvas.fill(x, y + h - 1, w, 1, theme.BUTTON)
        if h >= _TWO_LINES and detail:
            y += h - _TWO_LINES >> 1
            canvas.text(text, x + _PAD, y - 1, colour)
            canvas.text(detail, x + _PAD, y + 15, theme.MUTED, SMALL)
        else:
            canvas.text(text, x + _PAD, y + (h - BODY.height >> 1), colour)
            canvas.text(
                detail, x + w - _PAD, y + (h - SMALL.height >> 1), theme.MUTED, SMALL, RIGHT
            )

    def _draw_pager(self, canvas: "Canvas") -> None:
        parts = self._parts()
        for part, arrow in ((_PREVIOUS, "‹"), (_NEXT, "›")):
            x, y, w, h = self._box(part)
            face = theme.PRESSED if part == self._pressed else theme.BUTTON
            canvas.rounded(x + 1, y + 1, w - 2, h - 2, face)
            colour = theme.TEXT if part in parts else theme.DISABLED
            canvas.text(arrow, x + w // 2, y + 2, colour, LARGE, CENTRE)
        size = self._page_size
        pages = "%d / %d" % (self.first // size + 1, (self.count + size - 1) // size)
        canvas.text(pages, self.x + self.w // 2, y + 7, theme.MUTED, SMALL, CENTRE)

    def on_down(self, x: int, y: int) -> None:
        self._start_y = y
        self._press(self._part_at(x, y))

    def on_drag(self, x: int, y: int) -> None:
        if self._part_at(x, y) != self._pressed:
            self._press(_NOTHING)

    def on_hold(self, x: int, y: int) -> None:
        part = self._pressed
        if part < _NOTHING:
            self._press(_NOTHING)
            self._turn(_LEAP_PAGES if part == _NEXT else -_LEAP_PAGES)

    def on_up(self, x: int, y: int) -> None:
        part = self._pressed
        self._press(_NOTHING)
        if y < 0:
            return
        if abs(y - self._start_y) >= _SWIPE_PIXELS:
            self._turn(1 if y < self._start_y else -1)
        elif part < _NOTHING:
            self._turn(1 if part == _NEXT else -1)
        elif part != _NOTHING:
            self._on_pick(part)

    def _name(self, part: int) -> str:
        return "%s-%s" % (
            self.id,
            "previous" if part == _PREVIOUS else "next" if part < 0 else part,
        )

    def targets(self) -> "list[str]":
        return [self._name(part) for part in self._parts()]

    def locate(self, name: str) -> "tuple[int, int] | None":
        for part in self._parts():
            if self._name(part) == name:
                x, y, w, h = self._box(part)
                return x + w // 2, y + h // 2
        return None
