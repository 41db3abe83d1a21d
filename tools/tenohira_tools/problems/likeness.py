"""Two problems are too alike if they share an idea, or one passes through the other's diagram.

An *idea* is seven plies running, or a shorter solution. Five plies running, such as a well-known
finish, may serve two problems. Mirror images and shifts count as the same.
"""

from collections import Counter

from tenohira.games.shogi import codes
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.studying.problem_file import set_up
from tenohira_tools.problems.diagram import Diagram, offset_from

Mark = tuple[object, ...]

_IDEA, _PHRASE = 7, 5  # plies
_USES_OF_A_PHRASE = 2


class Catalogue:
    def __init__(self) -> None:
        self._ideas: set[Mark] = set()
        self._phrases: Counter[Mark] = Counter()
        self._starts: set[Mark] = set()
        self._passed: set[Mark] = set()
        self._position = Position()

    def add(self, diagram: Diagram, line: list[int]) -> None:
        self._ideas |= ideas_of(diagram, line)
        self._phrases.update(_runs(diagram, line, _PHRASE))
        self._starts.add(diagram.shape())
        self._passed |= self._shapes_along(diagram, line)

    def has_one_like(self, diagram: Diagram, line: list[int]) -> bool:
        if ideas_of(diagram, line) & self._ideas or diagram.shape() in self._passed:
            return True
        if any(self._phrases[run] >= _USES_OF_A_PHRASE for run in _runs(diagram, line, _PHRASE)):
            return True
        return bool(self._shapes_along(diagram, line) & self._starts)

    def _shapes_along(self, diagram: Diagram, line: list[int]) -> set[Mark]:
        self._position.load(*set_up(*diagram.packed()))
        shapes = set()
        for ply, move in enumerate(line):
            if ply % 2 == 0:
                shapes.add(Diagram.of(self._position.sfen()).shape())
            self._position.push(move)
        return shapes


def ideas_of(diagram: Diagram, line: list[int]) -> set[Mark]:
    return _runs(diagram, line, _IDEA)


def _runs(diagram: Diagram, line: list[int], plies: int) -> set[Mark]:
    """Each run of so many plies from a check on, or a shorter solution, as seen from the king."""
    king = diagram.pieces[0][0]
    lone_mover = dict(diagram.pieces).get(codes.origin_of(line[0]), 0) if len(line) == 1 else 0
    runs: set[Mark] = set()
    for start in range(0, max(len(line) - plies, 0) + 1, 2):
        run = line[start : start + plies]
        views = ([_seen_from(king, move, mirror) for move in run] for mirror in (1, -1))
        runs.add((lone_mover, *min(views)))
        if len(run) > 1 and codes.origin_of(run[1]) == king:
            king = codes.target_of(run[1])
    return runs


def _seen_from(king: int, move: int, mirror: int) -> tuple[tuple[int, ...], ...]:
    origin = codes.origin_of(move)
    source = (origin,) if codes.is_drop(move) else offset_from(king, origin, mirror)
    return offset_from(king, codes.target_of(move), mirror), source
