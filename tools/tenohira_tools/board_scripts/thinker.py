"""The engine and the mate solver behind plain data, so that the PC can drive them anywhere.

It runs as it is on CPython. On MicroPython, serve() takes the same calls as lines of JSON.
"""

import gc
import json
import sys
import time

import micropython

from tenohira.games.shogi.engine import backend
from tenohira.games.shogi.engine.driver import PICO_BUFFER_SIZES, Engine
from tenohira.games.shogi.engine.mate import MateSolver
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.sfen import format_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import ModuleType
    from typing import Any

    from tenohira.levers import Core


class Thinker:
    """Begin with search() or seek_mate(), call work() while it says so, then report()."""

    def __init__(
        self,
        sizes: "Sequence[int] | None" = None,
        kernel: "ModuleType" = backend,
        lent: "Sequence[bytearray]" = (),
    ) -> None:
        """A board that has started lends its buffers: its heap has no gaps for others."""
        buffers = lent or [bytearray(size) for size in sizes or PICO_BUFFER_SIZES]
        self._buffers, self._kernel = buffers, kernel
        self.engine = Engine(buffers, kernel)
        self._solver = MateSolver(buffers, kernel)
        self._position = Position(kernel=kernel)
        self._worker: Engine | MateSolver = self.engine

    def set_threads(self, threads: int, core: "Core | None" = None) -> int:
        """For the top level. Returns how many there now are: a small table has no room for two."""
        self.new_game()
        if threads > 1:
            from tenohira.games.shogi.engine.paired import PairedEngine

            try:
                self._worker = self.engine = PairedEngine(self._buffers, self._kernel, core)
            except ValueError:
                pass
        elif self.engine.threads > 1:
            self._worker = self.engine = Engine(self._buffers, self._kernel)
        return self.engine.threads

    def move_to(self, core: "Core") -> None:
        """Search on one thread, on the second core."""
        from tenohira.games.shogi.playing.self_check import OnSecondCore

        self._worker = self.engine = OnSecondCore(self._buffers, core)

    def new_game(self) -> None:
        self._worker = self.engine
        self.engine.new_game()

    def search(
        self, start: str, moves: "Sequence[int]", level: int, nodes: int, depth: int, seed: int
    ) -> None:
        if self._worker is not self.engine:
            self.new_game()
        self._game = Game(start, moves, position=self._position)
        self.engine.start(self._game, level, nodes, depth, seed)

    def limit_root(self, moves: "Sequence[int]", only: bool) -> None:
        self.engine.limit_root(self._game, moves, only)

    def seek_mate(self, sfen: str, nodes: int) -> None:
        self._worker = self._solver
        self._solver.start(Game(sfen, position=self._position).position, nodes)

    def work(self, slices: int) -> "tuple[bool, int]":
        """Returns whether there is more to do, and the nodes so far."""
        step = self._worker.step
        busy = True
        while busy and slices:
            busy = step()
            slices -= 1
        return busy, self._worker.nodes

    def finish(self) -> int:
        """Returns the nodes."""
        while self._worker.step():
            pass
        return self._worker.nodes

    def hurry(self) -> None:
        if self._worker is self.engine:
            self.engine.hurry()

    def stop(self) -> None:
        self._worker.stop()

    def report(self) -> "dict[str, Any]":
        """`answer` is what follows `bestmove` in USI."""
        engine, solver = self.engine, self._solver
        if self._worker is solver:
            line = [format_move(move) for move in solver.line()]
            return {"result": solver.result, "line": line, "nodes": solver.nodes}
        move = format_move(engine.best_move) if engine.best_move else "resign"
        return {
            "move": move,
            "answer": "win" if engine.declares else "resign" if engine.resigns else move,
            "score": engine.score,
            "mate_in": engine.mate_in,
            "depth": engine.depth,
            "nodes": engine.nodes,
            "line": [format_move(move) for move in engine.variation()],
        }

    def finish_timed(self, lock_heap: bool) -> int:
        """MicroPython only. Returns the microseconds. Under the lock, any allocation fails."""
        step = self._worker.step
        gc.collect()
        started = time.ticks_us()
        if lock_heap:
            micropython.heap_lock()
        try:
            while step():
                pass
        finally:
            if lock_heap:
                micropython.heap_unlock()
        return time.ticks_diff(time.ticks_us(), started)


def serve(sizes: "Sequence[int] | None") -> None:
    """Answer each line `[method, arguments]` with a line that holds the result."""
    thinker = Thinker(sizes)
    while line := sys.stdin.readline():
        name, arguments = json.loads(line)
        print(json.dumps(getattr(thinker, name)(*arguments)))
