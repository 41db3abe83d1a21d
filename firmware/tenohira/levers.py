"""The two ways to think faster, as the shell and a game name them. See docs/speed.md."""

from micropython import const

FAST_CLOCK = const(1)
SECOND_CORE = const(2)
# The setting `speed` holds three sets of those levers, at these shifts.
SWITCHED_OFF = const(0)
PASSED = const(2)
ON_TRIAL = const(4)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    class Core(Protocol):
        """drivers/second_core.py"""

        may_run: bool

        def run(self, job: Callable[..., object], arguments: tuple[Any, ...]) -> None: ...
        def stop(self) -> None: ...

    class Clocks(Protocol):
        """drivers/rp2_clocks.py"""

        is_fast: bool

    class Levers(Protocol):
        """shell/speed.py"""

        fitted: int
        in_use: int

        @property
        def core(self) -> Core: ...
        @property
        def clocks(self) -> Clocks: ...
        def choose(self, setting: int) -> int: ...
        def pull(self, levers: int) -> None: ...
