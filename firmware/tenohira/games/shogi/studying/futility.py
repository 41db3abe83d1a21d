"""Mates as composed problems count them, where a futile interposition is no defence.

An interposition is futile if the attacker can take it at once, with check, hand the piece back,
and still mate as soon as against the best other defence. That changes how long a mate is, but
never whether there is one. So the strict solver settles most positions, and this only the rest.
"""

from micropython import const

from tenohira.games.shogi.codes import KIND, is_drop, origin_of, target_of
from tenohira.games.shogi.engine import backend
from tenohira.games.shogi.engine.mate import LONGEST_MATE, MATE, UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import TypeAlias

    from tenohira.games.shogi.engine.mate import MateSolver
    from tenohira.games.shogi.position import Position

    # A task yields None to pause, or another task, whose result it is then sent. They are not
    # nested with `yield from`, since a board's stack would not hold that.
    Task: TypeAlias = Generator["Task | None", int, int]

SPARE_PLIES = const(14)  # for the pieces that can be thrown in the way of the farthest check
_VISIT_NODES = const(60)  # what a position costs here, in nodes of the solver


def interposes(position: "Position", defence: int) -> bool:
    is_king = origin_of(defence) == position.king(position.side)
    return not (is_king or position.board[target_of(defence)])


class LineSearch:
    """The quickest mate against the longest defence. Call step() while it returns True.

    `line` is then the moves, or None if no mate of up to `plies` was found with these `nodes`.
    The defender is to move if `plies` is even. Until the end, the position is in use.
    `thorough` goes on to look for a defence as long that leaves the attacker's hand empty.
    """

    def __init__(
        self,
        position: "Position",
        solver: "MateSolver",
        plies: int,
        nodes: int,
        thorough: bool = False,
    ) -> None:
        self.line: list[int] | None = None
        self._position, self._solver, self._nodes = position, solver, nodes
        self._thorough = thorough
        self._path: list[int] = []
        self._known: dict[int, int] = {}
        self._tasks = [self._attack(plies) if plies & 1 else self._defend(plies)]

    def step(self) -> bool:
        tasks, result = self._tasks, None
        while tasks:
            try:
                task = tasks[-1].send(result)  # type: ignore[arg-type]
            except StopIteration as end:
                tasks.pop()
                result = end.value
                continue
            if task is None:
                return True
            tasks.append(task)
            result = None
        return False

    def _attack(self, most: int) -> "Task":
        for plies in range(1, most + 1, 2):
            if check := (yield self._mating_check(plies)):
                return (yield self._follow(check, self._defend(plies - 1)))
        return False

    def _defend(self, most: int) -> "Task":
        """Follows the longest defences. Returns whether the search is over."""
        position, plies = self._position, 0
        while not (yield self._is_mated(plies)):
            plies += 2
            if plies > most:
                return False
        if not plies:
            is_tidy = not any(position.hands[8 - position.side * 8 : 16 - position.side * 8])
            if self.line is not None and not (is_tidy and len(self._path) == len(self.line)):
                return False
            self.line = self._path[:]
            return is_tidy or not self._thorough
        for defence in self._defences():
            if (yield self._fails(defence, plies - 2)) or self._nodes <= 0:
                continue
            # An interposition that is taken, and is not futile, costs its two plies after all.
            if (yield self._follow(defence, self._attack(plies + 1))):
                return True
        return False

    def _follow(self, move: int, task: "Task") -> "Task":
        self._path.append(move)
        captured = self._position.push(move)
        result = yield task
        self._position.pop(self._path.pop(), captured)
        return result

    def _mating_check(self, plies: int) -> "Task":
        position = self._position
        for move in position.legal_moves():
            captured = position.push(move)
            mates = position.in_check() and (yield self._is_mated(plies - 1))
            position.pop(move, captured)
            if mates:
                return move
        return 0

    def _is_mated(self, plies: int) -> "Task":
        """Whether every defence fails within so many plies. Once the nodes are spent, no."""
        key = self._position.key() + plies
        if key in self._known or self._nodes <= 0:
            return self._known.get(key, False)
        self._known[key] = False  # so that no defence is futile by going round in a circle
        self._nodes -= _VISIT_NODES
        yield None
        if plies:
            strictly = yield self._solve(plies)
            if strictly != UNKNOWN or (yield self._solve(plies + SPARE_PLIES)) != MATE:
                self._known[key] = strictly == MATE
                return strictly == MATE
        futile_square = 0
        for defence in self._defences():
            if is_drop(defence) and target_of(defence) == futile_square:
                continue  # the piece is handed back, so its kind makes no difference
            if is_drop(defence) and (yield self._is_futile(defence, plies)):
                futile_square = target_of(defence)
            elif not (yield self._fails(defence, plies)):
                return False
        self._known[key] = True
        return True

    def _defences(self) -> "list[int]":
        """Captures first and interpositions last, which is also the choice between equals."""
        position = self._position
        ranked = [
            (interposes(position, move), not position.board[target_of(move)], move & 127, move)
            for move in position.legal_moves()
        ]
        return [entry[-1] for entry in sorted(ranked)]

    def _fails(self, defence: int, plies: int) -> "Task":
        if interposes(self._position, defence) and (yield self._is_futile(defence, plies)):
            return True
        return plies and (yield self._follow(defence, self._mating_check(plies - 1)))

    def _is_futile(self, interposition: int, plies: int) -> "Task":
        position, mates = self._position, False
        defender = position.side
        position.push(interposition)
        for move in position.legal_moves():
            if not mates and move & 127 == interposition & 127:
                captured = position.push(move)
                self._hand_over(captured & KIND, defender)
                mates = position.in_check() and bool((yield self._is_mated(plies)))
                self._hand_over(captured & KIND, defender ^ 1)
                position.pop(move, captured)
        position.pop(interposition, 0)
        return mates

    def _hand_over(self, kind: int, side: int) -> None:
        hands = self._position.hands
        hands[side * 8 + kind] += 1
        hands[8 - side * 8 + kind] -= 1
        backend.rebuild(self._position.state, backend.MOVE_LIMIT)

    def _solve(self, plies: int) -> "Task":
        solver = self._solver
        solver.start(self._position, self._nodes // 8 + 1, min(plies, LONGEST_MATE), False, True)
        while solver.step():
            yield None
        self._nodes -= solver.nodes + _VISIT_NODES
        return solver.result
