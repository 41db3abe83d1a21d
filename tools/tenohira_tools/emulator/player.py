"""The simulator's player, at an emulated Pico: the same taps and scripts, on real firmware."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tenohira_tools.boards import DEFAULT_BOARD, load_board
from tenohira_tools.emulator import flash_chip
from tenohira_tools.emulator.pico import Pico
from tenohira_tools.emulator.subject import Subject
from tenohira_tools.errors import ToolError
from tenohira_tools.paths import BOARD_SCRIPTS, ERROR_LOG
from tenohira_tools.simulator.picture import to_image
from tenohira_tools.simulator.virtual.player import Player
from tenohira_tools.simulator.virtual.stylus import LIFTING_US

_PROBE_PIN, _HEAP_PIN = 0, 1
_HEAP_SAMPLE_US = 50_000  # of work, half of which is the sample's own collection
_REPLY = re.compile(rb"\x1e(.*)\r\n")
_STEP_MS = 15
_QUIET_MS = 100
_STUCK_MS = 20_000
_QUIET_TURNS, _MOST_TURNS = 2, 8
_SAME_POLL_US = 2000
_PATIENCE_MS = 600_000


def with_probe(
    files: Mapping[str, bytes], spare_heap: int = 0, board: str = DEFAULT_BOARD
) -> dict[str, bytes]:
    """Add the boot.py that answers questions, and that holds back `spare_heap` bytes more."""
    heap = load_board(board).heap_bytes - spare_heap
    probe = (BOARD_SCRIPTS / "probe.py").read_bytes() + f"limit_heap({heap})\n".encode()
    return {**files, "boot.py": probe}


def ask(pico: Pico, expression: str) -> Any:  # noqa: ANN401 (whatever JSON can hold)
    """Have the probe evaluate an expression, as the firmware polls the stylus or sleeps.

    At any other moment it may be reading code in, which an answer may have to do as well.
    """
    polled = pico.polled_us
    pico.run_until(lambda: pico.asleep or pico.polled_us > polled, "poll the stylus")
    unused = pico.unused_stack()
    pico.send(expression.encode() + b"\n")
    pico.set_pin(_PROBE_PIN, 1)
    pico.run_until(lambda: _REPLY.search(pico.console), f"answer {expression}")
    pico.set_pin(_PROBE_PIN, 0)
    pico.wipe_stack(unused)  # what the probe took is not the firmware's
    reply = _REPLY.search(pico.console)
    assert reply
    value, error = json.loads(reply[1])
    del pico.console[reply.start() : reply.end()]
    if error:
        raise ToolError(f"{expression} raised {error} on the emulated Pico")
    return value


class RemoteShell:
    """What a player asks of the firmware's shell."""

    def __init__(self, pico: Pico) -> None:
        self._pico = pico

    def state(self) -> dict[str, Any]:
        return dict(ask(self._pico, "state()"))

    def locate(self, name: str) -> list[int] | None:
        # A literal of up to ten bytes would become a name, and fill the firmware's pool of them.
        point = ask(self._pico, f"locate({name.ljust(11)!r}.strip())")
        return list(point) if point else None

    def busy(self) -> bool:
        return bool(ask(self._pico, "busy()"))


class PicoPlayer(Player):
    """Switches on a Pico whose files include the probe, and waits for the first picture."""

    def __init__(
        self,
        files: Mapping[str, bytes],
        file_system: bytes | None = None,
        *,
        watch_heap: bool = False,
        board: str = DEFAULT_BOARD,
    ) -> None:
        self._watch_heap, self._board = watch_heap, board
        blank = b"\xff" * load_board(board).flash_bytes
        self._switch_on(flash_chip.add(file_system or blank, files))

    def _switch_on(self, file_system: bytes) -> None:
        self.pico = pico = Pico(file_system, self._board)
        self.circuit, self.clock = pico.circuit, pico  # type: ignore[assignment]
        self.shell = RemoteShell(pico)
        pico.run_until(lambda: pico.circuit.backlight or b">>> " in pico.console, "start")
        self.answer_ms = self._until_painted(0)
        self.screen()
        if self._watch_heap:
            pico.pause_at_busy_us = pico.busy_us + _HEAP_SAMPLE_US
            pico.between_steps = self._sample_heap

    def _sample_heap(self) -> None:
        if self.pico.busy_us >= self.pico.pause_at_busy_us:
            self.pico.set_pin(_HEAP_PIN, 1)
            self.pico.set_pin(_HEAP_PIN, 0)
            self.pico.pause_at_busy_us = self.pico.busy_us + _HEAP_SAMPLE_US

    def take_lowest_heap(self) -> int:
        """The least free heap of all samples since the last call, and of now."""
        return int(ask(self.pico, "take_lowest_heap()"))

    def play_move(self, move: str) -> None:
        self.tap(move[:2])
        self.tap(move[2:4])
        if ask(self.pico, "locate('promote')"):
            self.tap("@promote" if move.endswith("+") else "@no-promote")

    def follow(self, steps: str) -> None:
        """Each step is a target to tap, the milliseconds to wait, or "." to wait until idle."""
        for step in steps.split():
            tap = "idle" if step == "." else f"tap {step}\nwait 50"
            self.run(f"wait {step}" if step.isdigit() else tap)
            self.settle()

    def restart(self) -> None:
        self._switch_on(self.pico.file_system())

    def files(self) -> dict[str, bytes]:
        return flash_chip.unpack(self.pico.file_system())

    def free_heap(self) -> int:
        return int(ask(self.pico, "free_heap()"))

    def shot(self, path: str) -> None:
        to_image(self.circuit.panel.picture()).save(Path(path))

    def step(self) -> None:
        self.pico.run(_STEP_MS)
        self.check()

    def check(self) -> None:
        if b"Traceback" in self.pico.console:
            self.pico.run(100)
            raise self.failure("the firmware stopped")

    def failure(self, problem: str) -> ToolError:
        """An error that shows the board's console and its error log."""
        details = self.pico.console + self.files().get(ERROR_LOG, b"")
        return ToolError(f"{problem}\n{details.decode(errors='replace')}")

    def screen(self) -> str:
        """The top screen's name. `state` would list every move, for which there may be no heap."""
        name = str(ask(self.pico, "screen_name()"))
        if name == "error":
            raise self.failure("the firmware shows its error screen")
        return name

    def shogi_position(self) -> str:
        self.screen()
        return str(ask(self.pico, "shogi_position()"))

    def locate(self, target: str) -> tuple[int, int]:
        self.screen()
        return super().locate(target)

    def release(self) -> None:
        """Lift the stylus, and note in `answer_ms` how long the screen took to stop changing."""
        self.circuit.stylus.release()
        self.answer_ms = self._until_painted(self.pico.now_us, LIFTING_US)

    def _until_painted(self, start_us: int, delay_us: int = 0) -> float:
        """Run until two turns of the event loop paint nothing. Return the ms to the last pixel.

        Turns within `delay_us` do not count, and an animation is left after a few frames.
        """
        pico = self.pico
        painted = pico.now_us
        turns, quiet_turns, polled = 0, 0, pico.polled_us
        while quiet_turns < _QUIET_TURNS and turns < _MOST_TURNS:
            pico.step()
            self.check()
            if pico.painted_us > painted:
                painted, quiet_turns = pico.painted_us, -1
            if pico.polled_us > max(polled + _SAME_POLL_US, start_us + delay_us):
                turns, quiet_turns, polled = turns + 1, quiet_turns + 1, pico.polled_us
            if pico.now_us > start_us + _STUCK_MS * 1000:
                raise self.failure("the firmware has stopped polling the stylus")
        return (painted - start_us) / 1000

    def press(self, x: int, y: int) -> None:
        """Hold the stylus down for a whole turn of the event loop, however long that takes."""
        self.settle()
        super().press(x, y)
        self.settle()
        self.pico.run(_SAME_POLL_US / 1000)
        self.settle()

    def settle(self) -> None:
        """Wait for the firmware to turn to the stylus again, as a person waits for the screen."""
        sensed = self.pico.now_us
        self.pico.run_until(lambda: self.pico.polled_us > sensed, "poll the stylus", _STUCK_MS)
        self.check()

    def idle(self) -> None:
        end = self.pico.now_us + _PATIENCE_MS * 1000
        while self.shell.busy():
            if self.pico.now_us > end:
                raise ToolError("the emulated Pico is still busy after ten minutes")
            self.wait(_QUIET_MS)
        self.settle()


def switch_on(
    subject: Subject, data: Mapping[str, bytes], spare_heap: int = 0, *, watch_heap: bool = False
) -> PicoPlayer:
    """A player at the subject's board, with these files beside the firmware and the probe."""
    files = with_probe({**subject.firmware, **data}, spare_heap, subject.board)
    return PicoPlayer(files, watch_heap=watch_heap, board=subject.board)
