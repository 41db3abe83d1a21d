"""Time for the virtual board."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_TICKS_PERIOD = 1 << 30


class Clock:
    """Stands still unless time is spent. It has the functions that firmware takes from `time`."""

    on_waiting: "Callable[[], object]" = bool
    """Called as a short wait begins, for what goes on meanwhile."""

    def __init__(self) -> None:
        self.now_us = 0

    def spend(self, us: int) -> None:
        self.now_us += max(0, us)

    def sleep_us(self, us: int) -> None:
        self.on_waiting()
        self.spend(us)

    def sleep_ms(self, ms: int) -> None:
        # The rp2 port counts whole ticks, so a sleep can be almost a millisecond short.
        self.spend(ms * 1000 - self.now_us % 1000)

    def ticks_us(self) -> int:
        return self.now_us % _TICKS_PERIOD

    def ticks_ms(self) -> int:
        return self.now_us // 1000 % _TICKS_PERIOD

    def ticks_add(self, ticks: int, delta: int) -> int:
        return (ticks + delta) % _TICKS_PERIOD

    def ticks_diff(self, later: int, earlier: int) -> int:
        return (later - earlier + _TICKS_PERIOD // 2) % _TICKS_PERIOD - _TICKS_PERIOD // 2
