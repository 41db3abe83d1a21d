"""The virtual board under real MicroPython on a PC: in real time, or following a script."""

import json
import sys
import time

from . import machine
from .circuit import Circuit
from .clock import Clock
from .player import Player
from .processor import Processor
from .script import ScriptError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _RealClock(Clock):
    """Time passes by itself, and a transfer takes as long as its model does."""

    def __init__(self) -> None:
        self._start_ns = time.time_ns()

    @property
    def now_us(self) -> int:  # type: ignore[override]
        return (time.time_ns() - self._start_ns) // 1000

    def spend(self, us: int) -> None:
        pass


class _TimeModule:
    """`time`, with its ticks and sleeps on the virtual clock."""

    def __init__(self, clock: Clock) -> None:
        for source in (time, clock):
            for name in dir(source):
                if not name.startswith("_"):
                    setattr(self, name, getattr(source, name))


def plug_in(clock: "Clock | None" = None) -> Circuit:
    """Power up the chips behind the stand-in `machine`."""
    clock = clock or _RealClock()
    with open("wiring.json") as file:
        circuit = Circuit(json.load(file), clock)
    processor = Processor(circuit, clock)
    machine.attach(processor)
    if not isinstance(clock, _RealClock):
        sys.modules["_thread"] = processor.core1  # type: ignore[assignment]
    return circuit


class UnixPlayer(Player):
    def __init__(self, game: "str | None" = None, options: "dict[str, Any] | None" = None) -> None:
        self.clock = Clock()
        sys.modules["machine"] = machine
        sys.modules["time"] = _TimeModule(self.clock)  # type: ignore[assignment]
        self._boot(game, options or {})

    def restart(self) -> None:
        raise ScriptError("on the unix board, start MicroPython again instead")

    def shot(self, path: str) -> None:
        """MicroPython has no image library, so the file is bare RGB565, high byte first."""
        with open(path, "wb") as file:
            file.write(self.circuit.panel.picture())

    def _boot(self, game: "str | None", options: "dict[str, Any]") -> None:
        self.circuit = plug_in(self.clock)
        self.shell = __import__("tenohira.shell.boot", None, None, ("boot",)).boot()
        self.shell.start(game, options, calibrated=True, seed=options.get("seed"))
        self.step()


def play() -> None:
    """`micropython play.py [GAME] [seed=N] [level=L] [sfen=S] [opponent=O] < script`"""
    games = [word for word in sys.argv[1:] if "=" not in word]
    options: dict[str, Any] = dict(word.split("=", 1) for word in sys.argv[1:] if "=" in word)
    try:
        if "seed" in options:
            options["seed"] = int(options["seed"])
        player = UnixPlayer(games[0] if games else None, options)
        player.run(sys.stdin)
    except ValueError as error:
        print("tenohira:", error, file=sys.stderr)
        sys.exit(1)
    if player.shell:
        player.shell.suspend()
