"""Composes proper mate problems: random diagrams, changed until the solver finds no flaw."""

import random
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tenohira.games.shogi import codes
from tenohira.games.shogi.engine import mate
from tenohira.games.shogi.position import Position, PositionError
from tenohira.games.shogi.sfen import format_move
from tenohira.games.shogi.studying import problems
from tenohira_tools.problems.checker import flaw_of
from tenohira_tools.problems.diagram import Diagram, offset_from, random_diagram

_LONGEST = max(problems.LENGTHS)
_BUFFER_SIZES = (0, 24_000, 24_000)  # its own, so that retuning a board changes no problem
_SOLVING_NODES = 1200
_REFUTING_NODES = 5000
_CHANGES = 150  # tried on a diagram that has a mate, before another is drawn


@dataclass(frozen=True)
class Composition:
    diagram: Diagram
    line: list[int]
    difficulty: int  # the nodes that the solver took


class Composer:
    def __init__(self, seed: int) -> None:
        self._chance = random.Random(seed)
        self._position = Position()
        self._solver = mate.MateSolver(list(map(bytearray, _BUFFER_SIZES)))
        self._seen: set[tuple[object, ...]] = set()

    def compose(self, counts: Sequence[int]) -> Iterator[Composition]:
        """Yields so many problems of each length. No two grow from one random diagram."""
        wanted = dict(zip(problems.LENGTHS, counts))
        while any(wanted.values()):
            if found := self._develop(random_diagram(self._chance), wanted):
                wanted[len(found.line)] -= 1
                yield found

    def _develop(self, diagram: Diagram, wanted: dict[int, int]) -> Composition | None:
        """Keeps each change that leaves a mate no shorter, and stops at a proper problem."""
        length = 0
        candidate = diagram
        for _ in range(_CHANGES):
            line = self._solution(candidate)
            if line and len(line) >= length and (not length or _gives_up_a_piece(line)):
                trimmed, line = self._trimmed(candidate, line)
                if len(line) >= length and (trimmed != diagram or not length):
                    diagram, length = trimmed, len(line)
                    if wanted[length] and (found := self._accept(diagram, line)):
                        return found
            if not length:
                return None
            candidate = diagram.changed(self._chance)
        return None

    def _solve(self, nodes: int, plies: int, defending: bool = False) -> None:
        self._solver.start(self._position, nodes, plies, not defending, defending)
        while self._solver.step():
            pass

    def _solution(self, diagram: Diagram, plies: int = _LONGEST) -> list[int]:
        """Leaves the diagram in the position, if it is a legal one."""
        if not diagram.fits():
            return []
        try:
            self._position.load(*problems.set_up(*diagram.packed()))
        except PositionError:
            return []
        self._solve(_SOLVING_NODES, plies)
        return self._solver.line() if self._solver.shortest else []

    def _trimmed(self, diagram: Diagram, line: list[int]) -> tuple[Diagram, list[int]]:
        """Without the attacker's pieces that the mate can spare."""
        for smaller, attackers in diagram.reductions():
            if attackers and (other := self._solution(smaller, len(line))):
                return self._trimmed(smaller, other)
        return diagram, line

    def _accept(self, diagram: Diagram, line: list[int]) -> Composition | None:
        marks = {diagram.shape(), _idea(diagram, line)}
        if marks & self._seen or not _gives_up_a_piece(line):
            return None
        if not self._is_sound(diagram, line):
            return None
        for smaller, attackers in diagram.reductions():
            same = not attackers and self._solution(smaller, len(line)) == line
            if same and self._is_sound(smaller, line):
                return self._accept(smaller, line)
        self._solution(diagram)
        difficulty = self._solver.nodes
        if flaw_of(diagram.sfen(), list(map(format_move, line))):
            return None
        self._seen |= marks
        return Composition(diagram, line, difficulty)

    def _is_sound(self, diagram: Diagram, line: list[int]) -> bool:
        """Whether the line empties the hand, meets no dropped piece, and has no rival."""
        position = self._position
        position.load(*problems.set_up(*diagram.packed()))
        captures = [position.push(move) for move in line]
        if any(position.hands[:8]) or any(map(codes.is_drop, line[1::2])):
            return False
        for ply in reversed(range(len(line))):
            position.pop(line[ply], captures[ply])
            if ply % 2 == 0 and ply < max(len(line) - 1, 1) and self._has_rival(line[ply]):
                return False
        return True

    def _has_rival(self, solution: int) -> bool:
        """Whether any other check is not proved to fail, however long the attacker goes on."""
        position = self._position
        for move in position.legal_moves():
            if move != solution:
                captured = position.push(move)
                self._solve(_REFUTING_NODES, mate.LONGEST_MATE, defending=True)
                position.pop(move, captured)
                if self._solver.result != mate.NO_MATE:
                    return True
        return False


def _gives_up_a_piece(line: list[int]) -> bool:
    """Whether a checking piece is taken, as in most problems worth solving. One ply need not."""
    targets = list(map(codes.target_of, line))
    exchanges = zip(targets[::2], targets[1::2])
    return len(line) == 1 or any(check == reply for check, reply in exchanges)


def _idea(diagram: Diagram, line: list[int]) -> tuple[object, ...]:
    """The solution as seen from the king: two problems with one idea are too alike."""
    king = diagram.pieces[0][0]
    lone_mover = dict(diagram.pieces).get(codes.origin_of(line[0]), 0) if len(line) == 1 else 0
    views = (
        [
            (
                offset_from(king, codes.target_of(move), mirror),
                (codes.origin_of(move),)
                if codes.is_drop(move)
                else offset_from(king, codes.origin_of(move), mirror),
            )
            for move in line
        ]
        for mirror in (1, -1)
    )
    return lone_mover, *min(views)


def file_bytes(compositions: list[Composition]) -> bytes:
    lengths = [len(composition.line) for composition in compositions]
    parts = [problems.HEADER, bytes(map(lengths.count, problems.LENGTHS))]
    for composition in sorted(compositions, key=lambda it: (len(it.line), it.difficulty)):
        moves = composition.line + [codes.NO_MOVE] * (_LONGEST - len(composition.line))
        parts.append(struct.pack(problems.LAYOUT, *composition.diagram.packed(), *moves))
    return b"".join(parts)
