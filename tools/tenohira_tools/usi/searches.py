"""What a `go` starts: a search for a move or for a mate, worked on a little at a time."""

import math
import time
from collections.abc import Callable
from typing import Any

from tenohira.games.shogi.engine import mate
from tenohira.games.shogi.engine.levels import TOP_LEVEL, settings_of
from tenohira.games.shogi.engine.timing import hurry_from_ms
from tenohira.games.shogi.game import Game
from tenohira_tools.board_scripts.thinker import Thinker
from tenohira_tools.usi.go import MAX_NODES, Go

_TURN_SECONDS = 0.002  # of work, between two looks at the input
_LONGEST_LIST = 300  # of root moves; half of the most that a position has
_INFO_SECONDS = 0.25
_MATE_SECONDS_AFTER_INPUT = 5.0


class Search:
    """The timing that all searches share. As it stands, it only gives a ready answer."""

    def __init__(self, go: Go, write: Callable[[str], None], received: float) -> None:
        self.go = go
        self.thinking = False
        self.answer = ["bestmove resign"]
        self._write = write
        self._started = received
        self._stopped = False

    @property
    def is_held(self) -> bool:
        """Whether the answer must wait for `stop` or `ponderhit`."""
        return (self.go.ponder or self.go.infinite) and not (self._stopped or self.go.mate)

    def work(self) -> None:
        pass

    def stop(self) -> None:
        self._stopped = True

    def ponder_hit(self, received: float) -> None:
        self.go.ponder = False

    def end_of_input(self) -> None:
        pass


class _ThinkingSearch(Search):
    def __init__(
        self, go: Go, write: Callable[[str], None], received: float, thinker: Thinker, game: Game
    ) -> None:
        super().__init__(go, write, received)
        self.thinking = True
        self._thinker = thinker
        self._side, self._ply = game.position.side, len(game.moves)
        self._deadline = self._hurry_from = self._node_limit = math.inf
        self._slices = 1
        self._next_info = received + _INFO_SECONDS

    def work(self) -> None:
        self.thinking, nodes, is_late = self._take_turn()
        now = time.monotonic()
        if not self.thinking:
            report = self._thinker.report()
            self.answer = [self._info(report), self._conclusion(report)]
        elif is_late or nodes >= self._node_limit:
            self._thinker.stop()
        elif now >= self._hurry_from:
            self._thinker.hurry()
        elif now >= self._next_info:
            self._next_info = now + max(_INFO_SECONDS, min((now - self._started) / 4, 1))
            self._write(self._info(self._thinker.report()))

    def _take_turn(self) -> tuple[bool, int, bool]:
        """Whether there is more to do, the nodes so far, and whether it is time to stop."""
        before = time.monotonic()
        is_busy, nodes = self._thinker.work(self._slices)
        now = time.monotonic()
        quick = now - before < _TURN_SECONDS
        self._slices = self._slices + 1 if quick else max(self._slices // 2, 1)
        # On a slow back end one turn is long, and a stop takes another.
        return is_busy, nodes, now + 2 * (now - before) >= self._deadline

    def stop(self) -> None:
        super().stop()
        self._thinker.stop()

    def _start_clock(self, now: float) -> None:
        time_ms = self.go.time_ms(self._side, self._ply)
        if time_ms is not None and not self.is_held:
            self._deadline = now + time_ms / 1000
            self._hurry_from = now + hurry_from_ms(time_ms) / 1000

    def _info(self, report: dict[str, Any]) -> str:
        seconds = max(time.monotonic() - self._started, 1e-3)
        nodes = report["nodes"]
        return f"info time {seconds * 1000:.0f} nodes {nodes} nps {nodes / seconds:.0f}"

    def _conclusion(self, report: dict[str, Any]) -> str:
        raise NotImplementedError


class MoveSearch(_ThinkingSearch):
    def begin(self, game: Game, level: int, seed: int) -> None:
        """Given a clock, the top level thinks by it. The others keep to their node budgets."""
        go = self.go
        timed = go.time_ms(self._side, self._ply) is not None
        unlimited = go.infinite or go.depth or (level == TOP_LEVEL and (timed or go.ponder))
        nodes = go.nodes or (MAX_NODES if unlimited else 0)
        self._start_clock(self._started)
        self._launch(game, level, nodes, seed)

    def _launch(self, game: Game, level: int, nodes: int, seed: int) -> None:
        self._thinker.search(game.start, list(game.moves), level, nodes, self.go.depth, seed)
        self._limit_root(game, [])

    def _limit_root(self, game: Game, left_out: list[int]) -> None:
        """To `searchmoves`, less these. The engine is given those, or else all the others."""
        if self.go.moves or left_out:
            legal = game.position.legal_moves()
            wanted = [move for move in self.go.moves or legal if move not in left_out]
            others = [move for move in legal if move not in wanted]
            only = 0 < len(wanted) <= (_LONGEST_LIST if self.go.moves else len(others))
            self._thinker.limit_root(wanted if only else others, only)

    def ponder_hit(self, received: float) -> None:
        super().ponder_hit(received)
        self._start_clock(received)
        if not (self.go.numbers or self.go.infinite):
            self._node_limit = settings_of(TOP_LEVEL)[0]

    def _info(self, report: dict[str, Any], rank: str = "") -> str:
        counts = super()._info(report).removeprefix("info ")
        if not report["line"]:
            return f"info {counts}"
        score = f"mate {report['mate_in']}" if report["mate_in"] else f"cp {report['score']}"
        line = " ".join(report["line"])
        return f"info depth {report['depth']} {counts} {rank}score {score} pv {line}"

    def _conclusion(self, report: dict[str, Any], may_resign: bool = True) -> str:
        # Someone who analyses wants the best move even of a lost position.
        answer = report["answer"]
        if self.go.infinite or self.go.moves or (answer == "resign" and not may_resign):
            answer = report["move"]
        if len(report["line"]) > 1 and report["line"][0] == answer:
            return f"bestmove {answer} ponder {report['line'][1]}"
        return f"bestmove {answer}"


class MateSearch(_ThinkingSearch):
    def begin(self, game: Game) -> None:
        self._start_clock(self._started)
        self._thinker.seek_mate(game.position.sfen(), self.go.nodes or MAX_NODES)

    def end_of_input(self) -> None:
        if not (self.go.nodes or self._deadline < math.inf):
            self._deadline = time.monotonic() + _MATE_SECONDS_AFTER_INPUT

    def _conclusion(self, report: dict[str, Any]) -> str:
        if report["result"] == mate.MATE:
            return "checkmate " + " ".join(report["line"])
        return "checkmate nomate" if report["result"] == mate.NO_MATE else "checkmate timeout"
