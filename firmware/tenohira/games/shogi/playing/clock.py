"""A two-sided game clock. It is told how much time has passed, and reads none itself."""

from micropython import const

_LOW_MS = const(30_000)
_LOW_BYOYOMI_MS = const(10_000)


class Clock:
    """Sudden death, byoyomi or Fischer, by which of the settings (in seconds) are not zero.

    With all three zero there is no limit, and it only measures the move being thought about.
    """

    def __init__(self, main: int = 0, byoyomi: int = 0, increment: int = 0) -> None:
        self.main = main
        self.byoyomi = byoyomi
        self.increment = increment
        self.limited = main + byoyomi + increment > 0
        self.banked_ms = [(main or increment) * 1000] * 2  # as each side's turn began
        self.turn_ms = 0  # spent so far by the side to move

    def main_ms(self, side: int, mover: int) -> int:
        """The main time that `side` has left. Below zero it is into its byoyomi."""
        return self.banked_ms[side] - (self.turn_ms if side == mover else 0)

    def shown_ms(self, side: int, mover: int) -> int:
        """What the dial shows: the main time while there is any, then the byoyomi."""
        left = self.main_ms(side, mover)
        return left if left > 0 else max(0, left + self.byoyomi * 1000)

    def has_fallen(self, mover: int) -> bool:
        return self.limited and self.shown_ms(mover, mover) == 0

    def is_low(self, mover: int) -> bool:
        """Whether the flag is near enough for a warning."""
        left = self.main_ms(mover, mover) + self.byoyomi * 1000
        return self.limited and left <= (_LOW_BYOYOMI_MS if self.byoyomi else _LOW_MS)

    def press(self, mover: int) -> int:
        """Ends the turn, and returns the whole seconds that it took."""
        self.banked_ms[mover] = max(0, self.main_ms(mover, mover)) + self.increment * 1000
        spent, self.turn_ms = self.turn_ms, 0
        return spent // 1000

    def take_back(self, side: int, seconds: int) -> None:
        """Undoes a press: the increment is returned, and so is any main time that was spent."""
        self.turn_ms = 0
        if self.banked_ms[side]:
            self.banked_ms[side] += (seconds - self.increment) * 1000
