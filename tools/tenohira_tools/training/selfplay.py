"""Games of the engine against itself, turned into samples.

Besides each position of a game, one is taken from inside each search. Those cost nothing to
make, and they are the kind that the evaluation will be asked about.
"""

import random
from pathlib import Path

import numpy as np

from tenohira.games.shogi import codes
from tenohira.games.shogi.engine.driver import PICO_BUFFER_SIZES, Engine
from tenohira.games.shogi.engine.levels import TOP_LEVEL
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.position import Position
from tenohira_tools.kernel.backends import load_backend
from tenohira_tools.training.samples import SAMPLE, UNSEARCHED
from tenohira_tools.training.teacher import Teacher
from tenohira_tools.training.variety import odd_opening_move, opened_game, with_kings_advanced

_MOVE_LIMIT = 320
_OPENING_NOISE = 80  # enough to vary the openings, too little to wreck them
_ENTERING_SHARE = 0.1  # of games, which are played on a second time with a king advanced
_ENTERING_FROM = 0.6  # of the way through the first game
_EFFORT_PER_NODE = 12  # about half of the real figure, which ends a slice in mid-search
_LABELS = np.dtype([(name, SAMPLE[name]) for name in (SAMPLE.names or ())[3:]])


class _SelfPlay:
    def __init__(self, nodes: int, seed: int, weights: Path) -> None:
        self._kernel = load_backend("native")
        self._buffers = [bytearray(size) for size in PICO_BUFFER_SIZES]
        self._engine = Engine(self._buffers, self._kernel)
        self._buffers[0][:] = weights.read_bytes()
        self._searched = memoryview(self._buffers[1])[self._kernel.POSITION_OFFSET :]
        self._position = Position(kernel=self._kernel)
        self._nodes = nodes
        self._dice = random.Random(seed)
        self._positions: list[bytes] = []
        self._labels: list[tuple[int, ...]] = []

    def _record(self, state: memoryview, quiet: bool, ply: int, move: int, score: int) -> None:
        board, hands = self._kernel.BOARD_OFFSET, self._kernel.HANDS_OFFSET
        self._positions.append(
            bytes(state[board + codes.FIRST_SQUARE : board + codes.LAST_SQUARE + 1])
            + state[hands : hands + 16]
            + bytes((state[self._kernel.SIDE_OFFSET],))
        )
        self._labels.append((quiet, 0, ply, move, score, 0))

    def _think(self, game: Game, noisy: bool) -> None:
        kernel, engine = self._kernel, self._engine
        weights, state, table = self._buffers
        nodes = self._nodes // 2 if noisy else self._nodes
        engine.start(game, TOP_LEVEL, nodes)
        kernel.set_style(state, 0, _OPENING_NOISE if noisy else 0, self._dice.getrandbits(28))
        kernel.search_slice(state, table, weights, nodes * _EFFORT_PER_NODE)
        in_check = kernel.is_checked(self._searched, self._searched[kernel.SIDE_OFFSET])
        if kernel.is_searching(state) and not in_check:
            self._record(self._searched, True, len(game.moves), codes.NO_MOVE, UNSEARCHED)
        while engine.step():
            pass

    def _play_to_the_end(self, game: Game, odd_plies: int, noisy_plies: int) -> int | None:
        """Returns the winner."""
        position, engine = game.position, self._engine
        engine.new_game()
        while not (outcome := game.outcome()):
            ply = len(game.moves)
            move = odd_opening_move(game, self._dice) if ply < odd_plies else codes.NO_MOVE
            if not move:
                self._think(game, ply < noisy_plies)
                move, score = engine.best_move, engine.score
                if engine.declares or engine.mate_in:
                    return position.side if engine.declares or score > 0 else position.side ^ 1
                quiet = not (position.in_check() or position.board[codes.target_of(move)])
                choice = codes.NO_MOVE if ply < noisy_plies else move
                self._record(memoryview(position.state), quiet, ply, choice, score)
            game.push(move)
        return outcome[0]

    def _samples_of(self, game: Game, odd_plies: int, noisy_plies: int) -> np.ndarray:
        self._positions, self._labels = [], []
        winner = self._play_to_the_end(game, odd_plies, noisy_plies)
        labels = np.array(self._labels, _LABELS)
        rows = (position + label.tobytes() for position, label in zip(self._positions, labels))
        samples = np.frombuffer(bytearray().join(rows), SAMPLE)
        if winner is not None:
            samples["result"] = np.where(samples["side"] == winner, 1, -1)
        return samples

    def game_samples(self) -> np.ndarray:
        """One game's samples, without the teacher's labels."""
        dice, position = self._dice, self._position
        game = opened_game(dice, position, _MOVE_LIMIT)
        samples = self._samples_of(game, 12, len(game.moves) // 2 + dice.randrange(10, 40))
        if dice.random() < _ENTERING_SHARE:
            game.rewind(int(len(game.moves) * _ENTERING_FROM))
            if start := with_kings_advanced(position, dice):
                game = Game(start, move_limit=_MOVE_LIMIT // 2, position=position)
                return np.concatenate([samples, self._samples_of(game, 0, 0)])
        return samples


def generate(path: Path, positions: int, nodes: int, seed: int, weights: Path) -> None:
    """Write at least `positions` samples. Equal weights and arguments give an equal file."""
    games = _SelfPlay(nodes, seed, weights)
    teacher = Teacher()
    with path.open("wb") as file:
        while positions > 0:
            samples = games.game_samples()
            samples["teacher"] = teacher.evaluate(samples)
            file.write(samples.tobytes())
            positions -= len(samples)
    teacher.close()
