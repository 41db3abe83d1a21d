"""Plays the plans out against each other, and keeps the moves that a search finds sound."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from tenohira.games.shogi import codes
from tenohira.games.shogi.engine import book
from tenohira.games.shogi.engine.driver import Engine
from tenohira.games.shogi.game import Game
from tenohira_tools.book import plans
from tenohira_tools.book.plans import Pairing, Step

TOLERANCE = 130  # centipawns that a book move may seem to lose; a pawn changing hands is 200

_STEPS_AHEAD = 3  # when its next step is unsound, a plan may take one of those that follow
_SPARE_MOVES = 2
_LINE_WEIGHT = 12
_ROOK_PAWN_SQUARE = (codes.square_at(2, 5), codes.square_at(8, 5))  # by its owner


def score_of(engine: Engine, game: Game, nodes: int) -> int:
    """For the side to move, by a search that owes nothing to earlier ones."""
    engine.new_game()
    engine.start(game, nodes=nodes)
    while engine.step():
        pass
    return engine.score


class BookBuilder:
    def __init__(self, nodes: int) -> None:
        self.refused = 0
        self._nodes = nodes
        self._engine = Engine()
        self._scores: dict[bytes, int] = {}
        self._weights: dict[bytes, Counter[int]] = defaultdict(Counter)

    @property
    def positions(self) -> int:
        return len(self._weights)

    def add_line(self, moves: Iterable[int]) -> None:
        game = Game()
        for move in moves:
            if not self._play_if_sound(game, move, _LINE_WEIGHT):
                return

    def add_pairing(self, pairing: Pairing) -> None:
        """A side that cannot follow its plan makes a few engine moves, which are not kept."""
        game = Game(pairing.start)
        remaining = [list(steps) for steps in pairing.steps]
        spare_moves = _SPARE_MOVES
        while any(remaining):
            side = game.position.side
            weight = pairing.weights[side] * max(pairing.weights[1 - side], 1)
            for step in _wanted_steps(game, remaining[side]):
                if self._play_if_sound(game, step.move, weight):
                    remaining[side].remove(step)
                    break
            else:
                score_of(self._engine, game, self._nodes)
                if not (spare_moves and remaining[1 - side] and self._engine.best_move):
                    return
                game.push(self._engine.best_move)
                spare_moves -= 1

    def file_bytes(self) -> bytes:
        entries = []
        for key, weights in self._weights.items():
            heaviest = max(weights.values())
            for move, weight in weights.items():
                scaled = max(weight * 255 // heaviest, 1)
                entries.append(key + move.to_bytes(2, "big") + bytes([scaled]))
        return book.HEADER + b"".join(sorted(entries))

    def _score(self, game: Game) -> int:
        key = book.book_key(game.position)
        if key not in self._scores:
            self._scores[key] = score_of(self._engine, game, self._nodes)
        return self._scores[key]

    def _play_if_sound(self, game: Game, move: int, weight: int) -> bool:
        """A move of weight 0 is one to be met, so it need not be sound."""
        key = book.book_key(game.position)
        best = self._score(game) if weight else 0
        game.push(move)
        if weight:
            if best + self._score(game) > TOLERANCE:
                game.pop()
                self.refused += 1
                return False
            self._weights[key][move] += weight
        return True


def _wanted_steps(game: Game, remaining: list[Step]) -> list[Step]:
    position = game.position
    opponent = 1 - position.side
    steps = remaining[:_STEPS_AHEAD]
    if position.board[_ROOK_PAWN_SQUARE[opponent]] == codes.PAWN | codes.owner_bit(opponent):
        steps = [step for step in remaining if step.meets_rook_pawn] + steps
    return [
        step
        for step in steps
        if position.board[codes.origin_of(step.move)] & codes.KIND == step.kind
        and position.is_legal(step.move)
    ]


def build_book(
    nodes: int, track: Callable[[list[Pairing]], Iterable[Pairing]] = iter
) -> BookBuilder:
    builder = BookBuilder(nodes)
    for line in plans.lines():
        builder.add_line(line)
    for pairing in track(list(plans.pairings())):
        builder.add_pairing(pairing)
    return builder
