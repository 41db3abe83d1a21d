"""Composes proper mate problems: diagrams are changed at random, and lengthened backwards."""

import heapq
import random
import struct
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from tenohira.games.shogi import codes
from tenohira.games.shogi.engine import mate
from tenohira.games.shogi.position import Position, PositionError
from tenohira.games.shogi.sfen import format_move
from tenohira.games.shogi.studying import problem_file, problems
from tenohira.games.shogi.studying.futility import LineSearch
from tenohira_tools.problems.checker import flaw_of
from tenohira_tools.problems.diagram import Diagram, random_diagram
from tenohira_tools.problems.likeness import Catalogue, Mark, ideas_of
from tenohira_tools.problems.probe import Probe
from tenohira_tools.problems.retraction import lured, retractions

_BUFFER_SIZES = (0, 24_000, 24_000)  # its own, so that retuning a board changes no problem
_SOLVING_NODES = 4000
_CUSTOMARY_NODES = 400_000
_REFUTING_NODES = 3000  # so a board, too, soon finds the answer to a wrong check
_FROM_ONE_MOVE = 0.1  # the share of diagrams in which a mate in one is wanted, to grow from
_FUTILE_PLIES = 4  # a mate in one may have futile interpositions
_FAMILY_PLIES = 5  # drafts of one length that end alike are a family, of which few can be used
_LARGEST_FAMILY = 6
# By length, the chance of varying a finished problem in place of drawing a diagram.
_REVISITS = {1: 0, 3: 0.5, 5: 0.5, 7: 0.5, 9: 0.1, 11: 0.05}
_CHANGES = 20  # tried on a diagram, for each ply of its mate
_LONGEST_PURE = 7  # plies; up to here, the first move takes nothing
_FEWEST_CHECKS = 2  # to choose from at the first move, and one more in a mate in one


@dataclass(frozen=True)
class Composition:
    diagram: Diagram
    line: list[int]
    difficulty: int  # the nodes that the solver took


class Composer:
    """A *draft* is a sound problem with an idea that is new. The longest is worked on first."""

    def __init__(self, seed: int) -> None:
        self._chance = random.Random(seed)
        self._position = Position()
        self._solver = mate.MateSolver(list(map(bytearray, _BUFFER_SIZES)))
        self._probe = Probe()
        self._wanted = 0  # the length that is being composed
        self._taken = Catalogue()
        self._drafted: set[Mark] = set()
        self._families: Counter[tuple[int, ...]] = Counter()
        self._unworked: list[tuple[int, int, Diagram, list[int]]] = []
        self._models: dict[int, list[tuple[Diagram, list[int]]]] = {}
        self._drafts: dict[int, list[tuple[Diagram, list[int]]]] = {}

    def avoid(self, compositions: Iterable[Composition]) -> None:
        """Compose nothing like these, though others may grow from them."""
        for composition in compositions:
            self._take(composition.diagram, composition.line)

    def compose(self, counts: Sequence[int]) -> Iterator[Composition]:
        """Yields so many problems of each length. The long ones leave drafts for the short."""
        for plies, count in reversed(list(zip(problems.LENGTHS, counts))):
            drafts = self._drafts.setdefault(plies, [])
            self._wanted = plies
            while count:
                if not drafts:
                    self._work()
                elif found := self._accept(*drafts.pop(self._chance.randrange(len(drafts)))):
                    count -= 1
                    yield found

    def _work(self) -> None:
        longest, models = self._wanted, self._models.get(self._wanted)
        if self._unworked:
            _, _, diagram, line = heapq.heappop(self._unworked)
            if self._taken.has_one_like(diagram, line):
                return  # and so would most that grow from it
            if len(line) < longest:
                self._lengthen(diagram, line)
            if _LONGEST_PURE < len(line) < longest:
                self._add_a_lure(diagram, line)
        elif models and self._chance.random() < _REVISITS[longest]:
            self._vary(*self._chance.choice(models))
        else:
            diagram = random_diagram(self._chance)
            from_one = longest <= 3 or self._chance.random() < _FROM_ONE_MOVE
            if line := self._solution(diagram, 1 if from_one else 3, min(longest, 7)):
                diagram, line = self._trimmed(diagram, line)
                if len(line) > 1 or longest == 1:
                    self._consider(diagram, line)
                elif self._is_sound(diagram, line):
                    self._lengthen(diagram, line)  # new or not: mates in one have few ideas

    def _vary(self, diagram: Diagram, line: list[int]) -> None:
        """A walk of changes that leave the mate as long, and a piece given away."""
        for _ in range(_CHANGES * len(line) if _sacrifices(line) else 0):
            changed = diagram.changed(self._chance)
            other = self._solution(changed, len(line), len(line))
            if other == line:
                if changed.attackers() == diagram.attackers():
                    diagram = changed  # a piece that is idle now may matter after the next change
            elif _sacrifices(other):
                changed, other = self._trimmed(changed, other)
                if len(other) >= len(line):
                    if self._consider(changed, other):
                        return
                    diagram, line = changed, other

    def _consider(self, diagram: Diagram, line: list[int]) -> bool:
        is_draft = not ideas_of(diagram, line) <= self._drafted and self._is_sound(diagram, line)
        if is_draft:
            self._draft(diagram, line)
        return is_draft

    def _add_a_lure(self, diagram: Diagram, line: list[int]) -> None:
        """Lengthen it by a sacrifice that draws a new defender out of the way."""
        for guarded, square in lured(diagram):
            if self._follows(guarded, line) and self._probe.may_take(guarded, 1, len(line)):
                self._lengthen(guarded, line, square)

    def _follows(self, diagram: Diagram, line: list[int]) -> bool:
        """Whether the line can be played, and ends in mate."""
        if not (diagram.fits() and self._load(diagram)):
            return False
        for move in line:
            if not self._position.is_legal(move):
                return False
            self._position.push(move)
        return not self._position.has_legal_move()

    def _lengthen(self, diagram: Diagram, line: list[int], only: int = 0) -> None:
        plies, position = len(line) + 2, self._position
        family = plies, *line[-_FAMILY_PLIES:]
        for earlier, check, answer in retractions(diagram, only):
            longer = [check, answer, *line]
            if plies > _FAMILY_PLIES and self._families[family] >= _LARGEST_FAMILY:
                return
            if _sacrifices(longer) < _fewest_sacrifices(plies):
                continue
            if plies == self._wanted <= _LONGEST_PURE and _begins_by_taking(earlier, longer):
                continue
            if not self._probe.may_take(earlier, plies, plies) or not self._load(earlier):
                continue
            if ideas_of(earlier, longer) <= self._drafted or not position.is_legal(check):
                continue
            captured = position.push(check)
            if position.in_check() and position.is_legal(answer):
                position.pop(check, captured)
                if not self._has_rival(check) and (not only or self._is_sound(earlier, longer)):
                    self._draft(earlier, longer)
                    self._families[family] += 1

    def _draft(self, diagram: Diagram, line: list[int]) -> None:
        self._drafted |= ideas_of(diagram, line)
        self._drafts.setdefault(len(line), []).append((diagram, line))
        heapq.heappush(self._unworked, (-len(line), len(self._drafted), diagram, line))

    def _load(self, diagram: Diagram) -> bool:
        try:
            self._position.load(*problems.set_up(*diagram.packed()))
        except PositionError:
            return False
        return True

    def _solve(self, nodes: int, plies: int, defending: bool = False) -> None:
        self._solver.start(self._position, nodes, plies, not defending, defending)
        while self._solver.step():
            pass

    def _solution(self, diagram: Diagram, fewest: int, most: int) -> list[int]:
        spare = _FUTILE_PLIES if self._wanted == 1 else 0
        if not (self._probe.may_take(diagram, fewest, most + spare) and self._load(diagram)):
            return []
        if spare:
            return self._customary_line(most)
        self._solve(_SOLVING_NODES, most)
        return self._solver.line() if self._solver.shortest else []

    def _customary_line(self, most: int) -> list[int]:
        search = LineSearch(self._position, self._solver, most, _CUSTOMARY_NODES)
        while search.step():
            pass
        return search.line or []

    def _trimmed(self, diagram: Diagram, line: list[int]) -> tuple[Diagram, list[int]]:
        """Without the attacker's pieces that the mate can spare."""
        for smaller, attackers in diagram.reductions():
            if attackers and (other := self._solution(smaller, 1, len(line))):
                return self._trimmed(smaller, other)
        return diagram, line

    def _accept(self, diagram: Diagram, line: list[int]) -> Composition | None:
        if self._taken.has_one_like(diagram, line) or not self._is_worth_solving(diagram, line):
            return None
        for smaller, _ in diagram.reductions():
            other = self._solution(smaller, len(line), len(line))
            if other and self._is_sound(smaller, other):
                return self._accept(smaller, other)
        self._load(diagram)
        self._solve(10 * _SOLVING_NODES, len(line))
        found = Composition(diagram, line, self._solver.nodes)
        if flaw_of(diagram.sfen(), list(map(format_move, line)), self._solver):
            return None
        if len(self._customary_line(len(line))) != len(line):
            return None  # a futile interposition pads it
        self._take(diagram, line)
        return found

    def _take(self, diagram: Diagram, line: list[int]) -> None:
        self._taken.add(diagram, line)
        self._drafted |= ideas_of(diagram, line)
        self._models.setdefault(len(line), []).append((diagram, line))

    def _is_worth_solving(self, diagram: Diagram, line: list[int]) -> bool:
        """It gives pieces away and takes few, and its first move needs finding."""
        self._load(diagram)
        checks = len(list(self._checks()))
        taken = [bool(self._position.push(move)) for move in line][::2]
        return (
            _sacrifices(line) >= _fewest_sacrifices(len(line))
            and sum(taken) <= max((len(line) - 5) // 2, 1)
            and not (taken[0] and len(line) <= _LONGEST_PURE)
            and checks >= _FEWEST_CHECKS + (len(line) == 1)
        )

    def _is_sound(self, diagram: Diagram, line: list[int]) -> bool:
        """Whether the line empties the hand, meets no dropped piece, and has no rival."""
        position = self._position
        self._load(diagram)
        captures = [position.push(move) for move in line]
        if any(position.hands[:8]) or any(map(codes.is_drop, line[1::2])):
            return False
        for ply in reversed(range(len(line))):
            position.pop(line[ply], captures[ply])
            if ply % 2 == 0 and ply < max(len(line) - 1, 1) and self._has_rival(line[ply]):
                return False
        return True

    def _checks(self) -> Iterator[int]:
        position = self._position
        for move in position.legal_moves():
            captured = position.push(move)
            checks = position.in_check()
            position.pop(move, captured)
            if checks:
                yield move

    def _has_rival(self, solution: int) -> bool:
        """Whether any other check is not proved to fail, however long the attacker goes on."""
        for move in self._checks():
            if move != solution:
                captured = self._position.push(move)
                self._solve(_REFUTING_NODES, mate.LONGEST_MATE, defending=True)
                self._position.pop(move, captured)
                if self._solver.result != mate.NO_MATE:
                    return True
        return False


def _fewest_sacrifices(plies: int) -> int:
    return (plies > 1) + (plies > 7)


def _begins_by_taking(diagram: Diagram, line: list[int]) -> bool:
    return codes.target_of(line[0]) in dict(diagram.pieces)


def _sacrifices(line: list[int]) -> int:
    """How often the checking piece is taken."""
    targets = list(map(codes.target_of, line))
    return sum(check == reply for check, reply in zip(targets[::2], targets[1::2]))


def file_bytes(compositions: list[Composition]) -> bytes:
    """The problems by length, and then by difficulty. Equals keep their order."""
    lengths = [len(composition.line) for composition in compositions]
    parts = [
        problems.HEADER,
        struct.pack(problem_file.COUNTS, *map(lengths.count, problems.LENGTHS)),
    ]
    for it in sorted(compositions, key=lambda it: (len(it.line), it.difficulty)):
        parts.append(
            struct.pack(problem_file.RECORD % len(it.line), *it.diagram.packed(), *it.line)
        )
    return b"".join(parts)


def read_compositions(path: str) -> list[Composition]:
    """A file's problems. As the easiest of all, they keep their numbers when more are added."""
    stored = (
        problems.load(plies, index, path)
        for plies in problems.LENGTHS
        for index in range(problems.count(plies, path))
    )
    return [Composition(Diagram.of(problem.sfen), problem.line, 0) for problem in stored]
