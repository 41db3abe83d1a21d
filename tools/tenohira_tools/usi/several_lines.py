"""MultiPV: at each depth, the best move, then the best of the others, and so on."""

from typing import Any

from tenohira.games.shogi.engine.levels import TOP_LEVEL, settings_of
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.sfen import parse_move
from tenohira_tools.usi.go import MAX_NODES
from tenohira_tools.usi.searches import MoveSearch

Report = dict[str, Any]


class SeveralLines(MoveSearch):
    """The lines share the search's limits. Only a depth that has them all is reported."""

    count = 1

    def _launch(self, game: Game, level: int, nodes: int, seed: int) -> None:
        self._game, self._level, self._seed = game, level, seed
        self._node_limit = nodes or settings_of(level)[0]
        self._last_depth = min(
            self.go.depth or MAX_NODES, settings_of(TOP_LEVEL if self.go.depth else level)[1]
        )
        self._depth, self._spent = 1, 0
        self._lines: list[Report] = []
        self._whole: list[Report] = []
        self._search_on()

    def _search_on(self) -> None:
        # The first depth is always finished, so that there is something to say.
        nodes = max(int(self._node_limit) - self._spent, 1) if self._whole else MAX_NODES
        game = self._game
        self._thinker.search(
            game.start, list(game.moves), self._level, nodes, self._depth, self._seed
        )
        self._limit_root(game, [parse_move(line["move"]) for line in self._lines])

    def work(self) -> None:
        is_busy, nodes, is_late = self._take_turn()
        if self._whole and (is_late or self._stopped or self._spent + nodes >= self._node_limit):
            self._spent += nodes
            self._conclude()
        elif not is_busy:
            self._spent += nodes
            self._take(self._thinker.report())

    def _take(self, report: Report) -> None:
        self._lines += [report] * bool(report["line"])
        if len(self._lines) == self.count or not report["line"]:
            # A later search may see more than an earlier one.
            self._whole = sorted(self._lines, key=lambda line: -line["score"])
            self._lines = []
            # A search falls short of its depth once it has found a mate.
            is_settled = all(line["depth"] < self._depth for line in self._whole)
            if is_settled or self._depth >= self._last_depth:
                return self._conclude()
            for line in self._infos():
                self._write(line)
            self._depth += 1
        self._search_on()

    def _infos(self) -> list[str]:
        depth = max([line["depth"] for line in self._whole], default=0)
        return [
            self._info(line | {"nodes": self._spent, "depth": depth}, f"multipv {rank} ")
            for rank, line in enumerate(self._whole, 1)
        ]

    def _conclude(self) -> None:
        self.thinking = False
        if self._whole:
            self.answer = [*self._infos(), self._conclusion(self._whole[0], may_resign=False)]

    def stop(self) -> None:
        self._stopped = True
