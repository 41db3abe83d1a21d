"""The stylus on the glass. Its pressure takes a moment to build, and longer to fade."""

from .panel import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .clock import Clock

LANDING_US = 4_000
LIFTING_US = 12_000


class Stylus:
    def __init__(self, clock: "Clock") -> None:
        self.is_down = False
        self.x = self.y = 0
        self.glass = (False, False, False)
        """How the touch sheet is mounted: axes swapped, x flipped, y flipped."""
        self._clock = clock
        self._changed_at = -LIFTING_US

    def press(self, x: int, y: int) -> None:
        """Touch this pixel of the upright panel, or slide to it."""
        self.x, self.y = x, y
        if not self.is_down:
            self.is_down = True
            self._changed_at = self._clock.now_us

    def release(self) -> None:
        if self.is_down:
            self.is_down = False
            self._changed_at = self._clock.now_us

    def firmness(self) -> int:
        """From 0, in the air, to 100."""
        elapsed = self._clock.now_us - self._changed_at
        if self.is_down:
            return min(100, 1 + elapsed * 100 // LANDING_US)
        return max(0, 100 - elapsed * 100 // LIFTING_US)

    def on_sheet(self, wiring: "dict[str, Any]") -> "tuple[int, int]":
        """The true position in the touch chip's own units."""
        swapped, flip_x, flip_y = self.glass
        across = (WIDTH - 1 - self.x if flip_x else self.x) / (WIDTH - 1)
        down = (HEIGHT - 1 - self.y if flip_y else self.y) / (HEIGHT - 1)
        if swapped:
            across, down = down, across
        (left, right), (top, bottom) = wiring["x"], wiring["y"]
        return round(left + (right - left) * across), round(top + (bottom - top) * down)
