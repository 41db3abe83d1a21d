"""Fits the search's margins by games where one player has each raised and the other lowered.

Which player gets which is drawn afresh for every margin and pair of games. So every game bears on
every margin, and a regression tells their effects apart.
"""

import importlib
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import ModuleType

import numpy as np

from tenohira.games.shogi.codes import SENTE
from tenohira.games.shogi.engine import kernel as kernel_package
from tenohira.games.shogi.engine.driver import PICO_BUFFER_SIZES, Engine
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.sfen import parse_move
from tenohira_tools.kernel.backends import python_backend
from tenohira_tools.kernel.host import adjustable_module
from tenohira_tools.match.openings import OWN_OPENINGS, Opening, read_openings
from tenohira_tools.match.statistics import elo_of

# A constant of the kernel: how far it is raised and lowered
STEPS = {
    "search._FIRST_WINDOW": 30,
    "evaluation.NETWORK_GAIN": 2,
    "evaluation.INITIATIVE": 50,
    "hashing._FRESHNESS": 16,
    "policy._HISTORY_WEIGHT": 2,
    "node._CHECK_EXTENSION": 1,
    "node._RECAPTURE_EXTENSION": 2,
    "node._SHALLOWER_FROM": 6,
    "ordering._BONUS": 3,
    "ordering._SPREAD": 200,
    "ordering._QUIET_HOPE": 22,
    "pruning._SURE_CUTOFF_MARGIN": 18,
    "pruning._FUTILITY_BASE": 80,
    "pruning._FUTILITY_MARGIN": 12,
    "pruning._CHECK_LOSS": 85,
    "pruning._QUIET_LOSS": 6,
    "pruning._CAPTURE_MARGIN": 150,
    "pruning._PASS_REDUCTION": 3,
    "pruning._LATE_BASE": 20,
    "pruning._ODDS_REDUCTION": 3,
    "pruning._HASH_CAPTURE_REDUCTION": 3,
    "pruning._DEFICIT_REDUCTION": 8,
}

_TABLE_BYTES = 4000  # a short search must crowd its table as a long one does the Pico's
_LONGEST_SLICE = 50_000  # the kernel counts effort in 16 bits
_MOVE_LIMIT = 320
_WON = 2000  # where both players see this, the game ends
_Z_95 = 1.96


@dataclass(frozen=True)
class Finding:
    name: str
    value: int
    step: int
    elo: float  # of value + step against value - step
    error: float  # half the 95% interval

    @property
    def advice(self) -> int:
        """The whole step for a clear result, and less for a doubtful one."""
        return self.value + round(self.step * min(max(self.elo / self.error, -1), 1))


def _home_of(name: str) -> tuple[ModuleType, str]:
    module, constant = name.split(".")
    return importlib.import_module(f"{kernel_package.__name__}.{module}"), constant


class _Player:
    """It stops after a fixed effort, which follows a Pico's time more closely than nodes do."""

    def __init__(self, kernel: ModuleType, effort: int) -> None:
        self._kernel = kernel
        self._buffers = [bytearray(size) for size in (*PICO_BUFFER_SIZES[:2], _TABLE_BYTES)]
        self._effort = effort
        self.engine = Engine(self._buffers, kernel)
        self.settings: Sequence[int] = ()

    def think(self, game: Game) -> Engine:
        weights, state, table = self._buffers
        self._kernel.settings[:] = self.settings
        self.engine.start(game, nodes=100 * self._effort)
        for left in range(self._effort, 0, -_LONGEST_SLICE):
            self._kernel.search_slice(state, table, weights, min(left, _LONGEST_SLICE))
        return self.engine


def _sente_points(players: Sequence[_Player], opening: Opening, position: Position) -> float:
    moves = [parse_move(move) for move in opening.moves]
    game = Game(opening.start, moves, move_limit=_MOVE_LIMIT, position=position)
    for player in players:
        player.engine.new_game()
    last_score = 0
    while not (outcome := game.outcome()):
        sente = position.side == SENTE
        engine = players[position.side].think(game)
        score = engine.score if sente else -engine.score
        if engine.declares:
            return float(sente)
        if engine.mate_in or min(score, last_score) > _WON or max(score, last_score) < -_WON:
            return float(score > 0)
        last_score = score
        game.push(engine.best_move)
    return 0.5 if outcome[0] is None else float(outcome[0] == SENTE)


def play_pairs(steps: Mapping[str, int], effort: int, seed: int) -> Iterator[list[float]]:
    """Endless rows: 1 for each margin that the first player has raised, else -1, and its score."""
    kernel = adjustable_module(python_backend(), [_home_of(name) for name in steps])
    values = list(kernel.settings)
    players = _Player(kernel, effort), _Player(kernel, effort)
    position, dice = Position(kernel=kernel), random.Random(seed)
    while True:
        for opening in read_openings(OWN_OPENINGS, dice.getrandbits(30)):
            signs = [dice.choice((-1, 1)) for _ in steps]
            for player, way in zip(players, (1, -1)):
                changes = zip(values, signs, steps.values())
                player.settings = [value + way * sign * step for value, sign, step in changes]
            as_sente = _sente_points(players, opening, position)
            as_gote = 1 - _sente_points(players[::-1], opening, position)
            yield [*signs, (as_sente + as_gote) / 2]


def findings(steps: Mapping[str, int], rows: Sequence[Sequence[float]]) -> list[Finding]:
    """There must be more rows than margins."""
    signs, leads = np.array(rows)[:, :-1], np.array(rows)[:, -1] - 0.5
    inverse = np.linalg.pinv(signs.T @ signs)
    effects = inverse @ signs.T @ leads
    # As in a match, one imagined pair keeps a run of equal results from looking certain.
    variance = (np.sum((leads - signs @ effects) ** 2) + 0.25) / (len(rows) - len(steps))
    errors = _Z_95 * np.sqrt(variance * inverse.diagonal())
    slope = elo_of(0.501) / 0.001
    return [
        Finding(name, getattr(*_home_of(name)), step, effect * slope, error * slope)
        for (name, step), effect, error in zip(steps.items(), effects, errors)
    ]
