"""The firmware running on a virtual board, on CPython."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from typing import Any

from PIL import Image

from tenohira_tools.boards import DEFAULT_BOARD
from tenohira_tools.kernel.backends import use_backend
from tenohira_tools.simulator import host
from tenohira_tools.simulator.bench import Bench
from tenohira_tools.simulator.native_guard import NativeGuard, native_modules
from tenohira_tools.simulator.picture import to_image
from tenohira_tools.simulator.virtual.player import Player
from tenohira_tools.simulator.virtual.script import ScriptError


class Simulator(Bench, Player):
    def __init__(
        self,
        data: Path | str | None = None,
        board: str = DEFAULT_BOARD,
        game: str | None = None,
        options: dict[str, Any] | None = None,
        *,
        first_run: bool = False,
        glass: tuple[bool, bool, bool] = (False, False, False),
        seed: int | None = None,
    ) -> None:
        """`options` set up a new game. `seed` fixes the seeds of the games that follow it."""
        super().__init__(board, data)
        self.circuit.stylus.glass = glass
        self._first_run = first_run
        self._seed = (options or {}).get("seed") if seed is None else seed
        self._guard: NativeGuard | None = None
        use_backend("native", on_nodes=host.spend_nodes)
        try:
            self._boot(game, options)
        except BaseException:
            self.close()
            raise

    def restart(self) -> None:
        before = self.circuit
        self.power_up()
        self.circuit.usb, self.circuit.battery_mv = before.usb, before.battery_mv
        self.circuit.supply_drop_mv = before.supply_drop_mv
        self.circuit.key_down = before.key_down
        self.circuit.stylus.glass = before.stylus.glass
        if before.stylus.is_down:
            self.circuit.stylus.press(before.stylus.x, before.stylus.y)
        self._boot(None, None)

    def shut_down(self) -> None:
        """Let the firmware save, as it does before a sleep."""
        if self.shell:
            with self.running():
                self.shell.suspend()
            self.check()

    @contextmanager
    def running(self) -> Iterator[None]:
        """What the firmware prints goes to standard error, which leaves the output to `state`."""
        watching = self._guard.watching() if self._guard else nullcontext()
        with super().running(), watching, redirect_stdout(sys.stderr):
            yield

    def step(self) -> None:
        with self.running():
            super().step()

    def state(self) -> dict[str, Any]:
        with self.running():
            return super().state()

    def locate(self, target: str) -> tuple[int, int]:
        with self.running():
            return super().locate(target)

    def idle(self) -> None:
        with self.running():
            super().idle()

    def wait(self, ms: int) -> None:
        with self.running():
            super().wait(ms)

    def report(self, line: str) -> None:
        print(line, flush=True)

    def pixels(self) -> bytes:
        """The upright panel as RGB565, high byte first."""
        return self.circuit.panel.picture()

    def image(self) -> Image.Image:
        return to_image(self.pixels())

    def shot(self, path: Path | str, scale: int = 1) -> None:
        image = self.image()
        image = image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)
        try:
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            image.save(path, "PNG")
        except OSError as error:
            raise ScriptError(f"cannot write {path}: {error.strerror}") from None

    def _boot(self, game: str | None, options: dict[str, Any] | None) -> None:
        self._guard = NativeGuard() if self.spec.port == "esp32" else None
        key_was_down = self.circuit.key_down
        self.circuit.key_down |= not self.circuit.usb  # On battery, only the key can start it.
        self.board = self.build_board()
        with self.running():
            boot = importlib.import_module("tenohira.shell.boot").boot
            self.shell = boot(self.board, native_modules()) if self._guard else boot(self.board)
            self.circuit.key_down = key_was_down
            self.shell.start(game, options, calibrated=not self._first_run, seed=self._seed)
            self.step()
