"""Plays the plans out against each other, and keeps the moves that a search finds sound."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tenohira.games.shogi import codes
from tenohira.games.shogi.engine import book
from tenohira.games.shogi.engine.driver import Engine
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.position import Position
from tenohira_tools.book import plans
from tenohira_tools.book.plans import Pairing, Step

# In centipawns that a move seems to lose. The evaluation dislikes some time-honoured moves, so its
# doubt counts only where the search also shows material lost, or where the doubt is grave.
_DOUBT = 160
_GRAVE_DOUBT = 500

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


class Outlook(NamedTuple):
    """What a search expects for the side to move."""

    score: int
    gain: int  # of material, along the expected line
    move: int


class BookBuilder:
    def __init__(self, nodes: int) -> None:
        self.refused = 0
        self.cut_lines: list[list[int]] = []  # each up to its refused move
        self._nodes = nodes
        self._engine = Engine()
        self._outlooks: dict[bytes, Outlook] = {}
        self._weights: dict[bytes, Counter[int]] = defaultdict(Counter)

    @property
    def positions(self) -> int:
        return len(self._weights)

    def add_line(
        self,
        moves: Iterable[int],
        weights: Sequence[int] = (_LINE_WEIGHT, _LINE_WEIGHT),
        trusted: bool = False,
    ) -> None:
        game = Game()
        for move in moves:
            weight = weights[game.position.side]
            if trusted and weight:
                self._weights[book.book_key(game.position)][move] += weight
                game.push(move)
            elif not self._play_if_sound(game, move, weight):
                self.cut_lines.append([*game.moves, move])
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
                move = self._outlook(game).move
                if not (spare_moves and remaining[1 - side] and move):
                    return
                game.push(move)
                spare_moves -= 1

    def file_bytes(self) -> bytes:
        entries = []
        for key, weights in self._weights.items():
            heaviest = max(weights.values())
            for move, weight in weights.items():
                scaled = max(weight * 255 // heaviest, 1)
                entries.append(key + move.to_bytes(2, "big") + bytes([scaled]))
        return book.HEADER + b"".join(sorted(entries))

    def _outlook(self, game: Game) -> Outlook:
        key = book.book_key(game.position)
        if key not in self._outlooks:
            score = score_of(self._engine, game, self._nodes)
            plies, side = len(game.moves), game.position.side
            before = _material(game.position, side)
            game.extend(self._engine.variation())
            gain = _material(game.position, side) - before
            game.rewind(plies)
            self._outlooks[key] = Outlook(score, gain, self._engine.best_move)
        return self._outlooks[key]

    def _play_if_sound(self, game: Game, move: int, weight: int) -> bool:
        """A move of weight 0 is one to be met, so it need not be sound."""
        if not weight:
            game.push(move)
            return True
        key, best = book.book_key(game.position), self._outlook(game)
        game.push(move)
        reply = self._outlook(game)
        loss = best.score + reply.score
        # Under a large handicap the scores are large, and so is their noise.
        if loss > _GRAVE_DOUBT + abs(best.score) // 4 or (loss > _DOUBT and reply.gain > 0):
            game.pop()
            self.refused += 1
            return False
        self._weights[key][move] += weight
        return True


def _material(position: Position, side: int) -> int:
    """A side's points in an impasse count, and one for each promotion that it is ahead."""
    promoted = [codes.owner_of(piece) for piece in position.board if piece & codes.PROMOTED]
    return position.points(side) + promoted.count(side) - promoted.count(1 - side)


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
    for drill in plans.drills():
        for index, line in enumerate(drill.lines):
            weights = [0 if index else drill.weight] * 2
            weights[drill.side] = drill.weight or _LINE_WEIGHT
            builder.add_line(line, weights, drill.trusted)
    for pairing in track(list(plans.pairings())):
        builder.add_pairing(pairing)
    return builder
