"""A virtual board with no firmware started, for trying drivers and board files."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from tenohira import files
from tenohira_tools.boards import DEFAULT_BOARD, load_board
from tenohira_tools.simulator import host
from tenohira_tools.simulator.virtual.circuit import Circuit
from tenohira_tools.simulator.virtual.clock import Clock
from tenohira_tools.simulator.virtual.processor import Processor


class Bench:
    def __init__(self, board: str = DEFAULT_BOARD, data: Path | str | None = None) -> None:
        """`data` is the folder that holds the flash. Without one it is empty and temporary."""
        self.spec = load_board(board)
        self.clock = Clock()
        self._cleanup = ExitStack()
        self._is_running = False
        if data is None:
            data = self._cleanup.enter_context(TemporaryDirectory(prefix="tenohira-"))
        self.data = Path(data).resolve()
        self.data.mkdir(parents=True, exist_ok=True)
        self.power_up()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._cleanup.close()

    def power_up(self) -> None:
        """Give every chip the state in which it comes up."""
        self.circuit = Circuit(self.spec.wiring, self.clock)
        self.processor = Processor(self.circuit, self.clock)
        self._before_writing = files.before_writing = bool  # each board's firmware sets its own
        host.attach(self.processor, self.spec)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Within this, firmware code meets this board's clock, pins and flash."""
        host.attach(self.processor, self.spec)
        if self._is_running:
            yield
            return
        self._is_running = True
        files.before_writing = self._before_writing
        try:
            with host.on_flash(self.data):
                yield
        finally:
            self._before_writing, files.before_writing = files.before_writing, bool
            self._is_running = False

    def build_board(self) -> Any:  # noqa: ANN401 - the firmware is type-checked apart.
        """Import the board's files as they would be from the root of its flash, and build it."""
        with self.running(), host.second_core(self.processor):
            for path in sorted(self.spec.modules, key=lambda path: path.stem == "board"):
                spec = spec_from_file_location(path.stem, path)
                assert spec and spec.loader
                sys.modules[path.stem] = module_from_spec(spec)
                spec.loader.exec_module(sys.modules[path.stem])
            return importlib.import_module("board").build()
