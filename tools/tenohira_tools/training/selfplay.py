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
from tenohira.games.shogi.handicaps import HANDICAPS, handicap_sfen
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.sfen import START_SFEN, parse_move
from tenohira_tools.kernel.backends import load_backend
from tenohira_tools.training.samples import SAMPLE, UNSEARCHED
from tenohira_tools.training.teacher import Teacher

_MOVE_LIMIT = 320
_OPENING_NOISE = 80  # enough to vary the openings, too little to wreck them
_HANDICAP_SHARE = 0.04
_RANGING_ROOKS = (("2h5h", "2h6h", "2h7h", "2h8h"), ("8b5b", "8b4b", "8b3b", "8b2b"))
_EFFORT_PER_NODE = 12  # about half of the real figure, which ends a slice in mid-search
_LABELS = np.dtype([(name, SAMPLE[name]) for name in (SAMPLE.names or ())[3:]])


def _opening_move(game: Game, dice: random.Random) -> int:
    """Now and then a random move or a ranging rook, which the engine seldom picks itself."""
    legal = game.position.legal_moves()
    if dice.random() < 0.1:
        rook_move = parse_move(dice.choice(_RANGING_ROOKS[game.position.side]))
        if rook_move in legal:
            return rook_move
    return dice.choice(legal) if dice.random() < 0.15 else codes.NO_MOVE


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

    def _play_to_the_end(self, game: Game) -> int | None:
        """Returns the winner."""
        position, engine = game.position, self._engine
        noisy_plies = self._dice.randrange(10, 40)
        engine.new_game()
        while not (outcome := game.outcome()):
            ply = len(game.moves)
            move = _opening_move(game, self._dice) if ply < 12 else codes.NO_MOVE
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

    def game_samples(self) -> np.ndarray:
        """One game's samples, without the teacher's labels."""
        handicap = self._dice.random() < _HANDICAP_SHARE
        start = handicap_sfen(self._dice.choice(HANDICAPS[1:8])[0]) if handicap else START_SFEN
        self._positions, self._labels = [], []
        winner = self._play_to_the_end(
            Game(start, move_limit=_MOVE_LIMIT, position=self._position)
        )
        labels = np.array(self._labels, _LABELS)
        rows = (position + label.tobytes() for position, label in zip(self._positions, labels))
        samples = np.frombuffer(bytearray().join(rows), SAMPLE)
        if winner is not None:
            samples["result"] = np.where(samples["side"] == winner, 1, -1)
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
