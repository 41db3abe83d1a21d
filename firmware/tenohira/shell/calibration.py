"""Touch calibration: four crosses to measure, and a fifth to prove the result."""

import time

from micropython import const

from tenohira.shell.settings import check_calibration
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import BODY, SMALL
from tenohira.ui.screen import Screen
from tenohira.ui.stylus import to_portrait, to_screen
from tenohira.ui.widgets import Label, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tenohira.shell.shell import Shell
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.widgets import Action

    Points = Sequence[Sequence[int]]

CROSSES = ((24, 24), (215, 24), (215, 295), (24, 295), (120, 200))
_ARM = const(12)
_TOLERANCE = const(6)  # pixels: a quarter of a shogi square
_GIVE_UP_MS = const(30_000)


def solve(readings: "Points", rotation: int, earlier: "Points" = ()) -> "list[int]":
    """Return the calibration for readings at the five crosses, or raise ValueError.

    `earlier` are the readings that were refused last.
    """
    corners = sorted(zip([to_portrait(x, y, rotation) for x, y in CROSSES[:4]], readings))
    (x0, y0), top_left = corners[0]
    (x1, y1), bottom_right = corners[3]
    bottom_left, top_right = corners[1][1], corners[2][1]
    swapped = int(abs(top_right[1] - top_left[1]) > abs(top_right[0] - top_left[0]))
    across, down = swapped, 1 - swapped
    left = top_left[across] + bottom_left[across]
    right = top_right[across] + bottom_right[across]
    top = top_left[down] + top_right[down]
    bottom = bottom_left[down] + bottom_right[down]
    calibration = [swapped] + _edges(left, right, x0, x1, 239) + _edges(top, bottom, y0, y1, 319)
    check_calibration(calibration)

    found = [to_screen(reading, calibration, rotation) for reading in readings]
    if _widest_gap(found, CROSSES) > _TOLERANCE:
        raise ValueError("the taps disagree")
    # The fit halves a miss at a corner, so each is also held to the corners in line with it.
    # If they disagree in the same way twice, the touch sheet is askew, and no tap would do better.
    a, b, c, d = found[:4]
    if _widest_gap((a, c), ((d[0], b[1]), (b[0], d[1]))) > _TOLERANCE:
        before = [to_screen(reading, calibration, rotation) for reading in earlier]
        if not before or _widest_gap(found, before) > _TOLERANCE // 2:
            raise ValueError("the corners disagree")
    return calibration


def _widest_gap(points: "Points", others: "Points") -> int:
    return max(max(abs(x - u), abs(y - v)) for (x, y), (u, v) in zip(points, others))


def _edges(near_sum: int, far_sum: int, near: int, far: int, last: int) -> "list[int]":
    """Extend the sums of two readings at pixels `near` and `far` to pixels 0 and `last`."""
    rise = far_sum - near_sum
    return [(near_sum + rise * (pixel - near) // (far - near)) // 2 for pixel in (0, last)]


class Pad(Widget):
    """The whole screen, since nobody knows yet where a tap will seem to land."""

    screen: "Calibration"

    def draw(self, canvas: "Canvas") -> None:
        x, y = self.screen.cross()
        canvas.rounded(x - 9, y - 9, 19, 19, theme.ACCENT, 9)
        canvas.rounded(x - 7, y - 7, 15, 15, theme.BACKGROUND, 7)
        canvas.fill(x - _ARM, y, 2 * _ARM + 1, 1, theme.WHITE)
        canvas.fill(x, y - _ARM, 1, 2 * _ARM + 1, theme.WHITE)

    def on_tap(self, x: int, y: int) -> None:
        self.screen.take(self.screen.shell.stylus.raw)

    def locate(self, name: str) -> "tuple[int, int] | None":
        return self.screen.cross() if name == self.id else None


class Calibration(Screen):
    """It speaks both languages, because choosing one takes a working touch screen."""

    name = "calibration"
    shell: "Shell"
    landscape = False
    undisturbed = True

    def __init__(self, shell: "Shell", on_done: "Action", required: bool = False) -> None:
        super().__init__(shell)
        self._on_done = on_done
        self._required = required
        self._readings: list[Sequence[int]] = []
        self._refused: Points = ()
        self._last_tap = time.ticks_ms()

    def cross(self) -> "tuple[int, int]":
        return CROSSES[len(self._readings)]

    def build(self) -> None:
        count = "%d / %d" % (len(self._readings) + 1, len(CROSSES))
        lines = [
            (96, "Tap the centre of the cross", BODY, theme.TEXT),
            (116, "十字の中心をタップしてください", BODY, theme.TEXT),
            (144, count, SMALL, theme.MUTED),
        ]
        if self._refused and not self._readings:
            lines.append((230, "A tap missed. Once more, please.", SMALL, theme.ACCENT))
            lines.append((246, "ずれました。もう一度お願いします。", SMALL, theme.ACCENT))
        for y, text, font, colour in lines:
            self.add(Label((0, y, self.width, font.height), text, font, colour, CENTRE))
        self.add(Pad((0, 0, self.width, self.height), "cross"))

    def take(self, reading: "Sequence[int]") -> None:
        self._last_tap = time.ticks_ms()
        self._readings.append(tuple(reading))
        if len(self._readings) == len(CROSSES):
            readings, self._readings = self._readings, []
            try:
                calibration = solve(readings, self.shell.canvas.rotation, self._refused)
            except ValueError:
                self._refused = readings
            else:
                self.shell.change("calibration", calibration)
                self._on_done()
                return
        self.rebuild()

    def tick(self, now: int) -> int:
        # There can be no Cancel button, so leaving the screen alone is the way out.
        if not self._required and time.ticks_diff(now, self._last_tap) >= _GIVE_UP_MS:
            self.shell.pop()
        return 1000


create = Calibration
