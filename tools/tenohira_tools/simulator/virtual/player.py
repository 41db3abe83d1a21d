"""A player at the virtual board: it switches on, holds the stylus, and follows a script."""

import json

from . import script
from .faults import PowerLost
from .script import ScriptError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from .circuit import Circuit
    from .clock import Clock

TOUCH_MS = 50
"""How long a tap is down, and then up. Each also lasts at least two turns of the event loop."""

_STEP_US = 1000  # Bytecode is not timed, but a turn of the event loop is never free.
_DRAG_PIXELS = 8
_PATIENCE_MS = 600_000


class Player:
    """A subclass says how the firmware is started and how a picture is stored."""

    circuit: "Circuit"
    clock: "Clock"
    shell: "Any" = None
    """The firmware's shell, or None while the board is off."""
    stops_on_error = True

    def restart(self) -> None:
        """Cut the power and switch on again."""
        raise NotImplementedError

    def shot(self, path: str) -> None:
        raise NotImplementedError

    def step(self) -> None:
        """Run one turn of the firmware's event loop."""
        start = self.clock.now_us
        if self.shell and self.circuit.powered:
            try:
                self.shell.step()
            except PowerLost:
                pass
        if not self.circuit.powered:
            self.shell = None
            self.circuit.panel.asleep = True
            self.circuit.backlight = 0.0
        self.clock.spend(start + (_STEP_US if self.shell else 100_000) - self.clock.now_us)
        self.check()

    def check(self) -> None:
        """Raise an error that the firmware caught, so that none hides behind its error screen."""
        if self.stops_on_error and self.shell and self.shell.last_error:
            error, self.shell.last_error = self.shell.last_error, None
            raise error

    def wait(self, ms: int) -> None:
        end = self.clock.now_us + ms * 1000
        while self.clock.now_us < end:
            self.step()

    def idle(self) -> None:
        """Wait until the computer has moved and animations have ended."""
        end = self.clock.now_us + _PATIENCE_MS * 1000
        self.step()
        while self.shell and self.shell.busy():
            if self.clock.now_us > end:
                raise ScriptError("still busy after %d minutes" % (_PATIENCE_MS // 60_000))
            self.step()

    def press(self, x: int, y: int) -> None:
        self.circuit.stylus.press(x, y)
        self._let_it_notice()

    def release(self) -> None:
        self.circuit.stylus.release()
        self._let_it_notice()

    def tap(self, target: "int | str", y: int = 0) -> None:
        """Tap the pixel (x, y), a square "7g", a piece in hand "P*", or a widget "@id"."""
        self.press(*(self.locate(target) if isinstance(target, str) else (target, y)))
        self.release()

    def drag(self, x0: int, y0: int, x1: int, y1: int) -> None:
        self.press(x0, y0)
        count = max(abs(x1 - x0), abs(y1 - y0)) // _DRAG_PIXELS + 1
        for done in range(1, count):
            self.circuit.stylus.press(
                x0 + (x1 - x0) * done // count, y0 + (y1 - y0) * done // count
            )
            self.step()
        self.press(x1, y1)
        self.release()

    def battery(self, millivolts: int) -> None:
        """Pull the USB cable, and run on a cell of this voltage."""
        if "battery" not in self.circuit.wiring:
            raise ScriptError("this board has no battery")
        self.circuit.usb = False
        self.circuit.battery_mv = millivolts

    def key(self, ms: int) -> None:
        """Hold the power key. It switches on a board that is off."""
        if "power" not in self.circuit.wiring:
            raise ScriptError("this board has no power key")
        self.circuit.key_down = True
        if not self.shell:
            self.restart()
        self.step()
        self.wait(ms)
        self.circuit.key_down = False
        self._let_it_notice()

    def locate(self, target: str) -> "tuple[int, int]":
        """The pixel of the upright panel at which a tap's target is drawn."""
        name = target[1:] if script.check_target(target)[0] == "@" else target
        point = self.shell.locate(name) if self.shell else None
        if point is None:
            state = self.state()
            widgets = " ".join(state["widgets"][:50]) or "none"
            raise ScriptError(
                "%s is not on the screen '%s' (widgets: %s)" % (target, state["screen"], widgets)
            )
        return self.circuit.panel.to_glass(*point)

    def state(self) -> "dict[str, Any]":
        if not self.shell:
            return {"screen": "off", "widgets": [], "over": False}
        state: dict[str, Any] = self.shell.state()
        return state

    def report(self, line: str) -> None:
        print(line)

    def run(self, lines: "str | Iterable[str]") -> None:
        """Follow a script, each line as it arrives."""
        for number, line in enumerate(lines.split("\n") if isinstance(lines, str) else lines):
            try:
                parsed = script.parse(line)
                if parsed and parsed[0] == "state":
                    self.report(json.dumps(self.state()))
                elif parsed:
                    getattr(self, parsed[0])(*parsed[1])
            except ScriptError as error:
                raise ScriptError("line %d, %r: %s" % (number + 1, line.strip()[:60], error))

    def _let_it_notice(self) -> None:
        end = self.clock.now_us + TOUCH_MS * 1000
        self.step()
        self.wait((end - self.clock.now_us) // 1000)
        self.step()
