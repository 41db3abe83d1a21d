"""An outside engine as a player: the GUI's side of USI."""

import contextlib
import os
import queue
import shlex
import subprocess
import threading
import time
from collections.abc import Iterable

from tenohira_tools.errors import ToolError
from tenohira_tools.match.players import MATE_SCORE, Answer, PlayerFailedError, PlayerSpec
from tenohira_tools.match.referee import Referee

_START_SECONDS = 60.0
_GRACE_SECONDS = 30.0  # a busy machine must not decide a game
_SLOWEST_NODES_PER_SECOND = 500


class UsiPlayer:
    """An engine that fails during a game loses it, and is started again for the next."""

    def __init__(self, spec: PlayerSpec) -> None:
        self._spec = spec
        self._start()

    def new_game(self, seed: int) -> None:
        if self._process.poll() is not None:
            self._start()
        self._send("isready")
        self._read_until("readyok", _START_SECONDS)
        self._send("usinewgame")

    def answer(self, game: Referee) -> Answer:
        if self._spec.nodes:
            go = f"go nodes {self._spec.nodes}"
            seconds = self._spec.nodes / _SLOWEST_NODES_PER_SECOND
        else:
            go = f"go btime 0 wtime 0 byoyomi {self._spec.byoyomi_ms}"
            seconds = self._spec.byoyomi_ms / 1000
        self._send(f"{game.position_line()}\n{go}")
        *reports, best = self._read_until("bestmove", seconds + _GRACE_SECONDS)
        return Answer(best[1] if len(best) > 1 else "", _last_score(reports))

    def close(self) -> None:
        self._send("quit")
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self._kill()

    def _start(self) -> None:
        try:
            self._process = subprocess.Popen(
                shlex.split(self._spec.command, posix=os.name == "posix"),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                encoding="utf-8",
                errors="replace",
            )
        except (OSError, ValueError) as error:
            raise ToolError(f"cannot start '{self._spec.command}': {error}") from None
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        pipe = (self._process.stdout, self._lines)
        threading.Thread(target=_forward_lines, args=pipe, daemon=True).start()
        self._send("usi")
        greeting = self._read_until("usiok", _START_SECONDS)
        options = dict(self._spec.options)
        if any(words[:3] == ["option", "name", "USI_OwnBook"] for words in greeting):
            options.setdefault("USI_OwnBook", str(self._spec.book).lower())
        for name, value in options.items():
            self._send(f"setoption name {name} value {value}")

    def _send(self, text: str) -> None:
        assert self._process.stdin
        # The read that follows reports an engine that has ended.
        with contextlib.suppress(OSError, ValueError):
            self._process.stdin.write(text + "\n")
            self._process.stdin.flush()

    def _read_until(self, last: str, seconds: float) -> list[list[str]]:
        """The words of each line up to the one that starts with `last`."""
        deadline = time.monotonic() + seconds
        lines: list[list[str]] = []
        while not lines or lines[-1][:1] != [last]:
            try:
                line = self._lines.get(timeout=max(deadline - time.monotonic(), 0))
            except queue.Empty:
                line = None
            if line is None or time.monotonic() > deadline:
                self._kill()
                raise PlayerFailedError(f"'{self._spec.command}' did not answer '{last}'")
            lines.append(line.split())
        return lines

    def _kill(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._process.stdin.close()


def _forward_lines(pipe: Iterable[str], lines: "queue.SimpleQueue[str | None]") -> None:
    for line in pipe:
        lines.put(line)
    lines.put(None)


def _last_score(reports: list[list[str]]) -> int | None:
    for words in reversed(reports):
        with contextlib.suppress(ValueError):
            unit, value = words[words.index("score") + 1 :][:2]
            if unit == "mate":
                return -MATE_SCORE if value.startswith("-") else MATE_SCORE
            return int(value)
    return None
