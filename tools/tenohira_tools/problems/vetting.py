"""Has the solver check a user's mate problem, and find its solution if none is given."""

from tenohira.games.shogi.codes import target_of
from tenohira.games.shogi.engine.driver import PICO_BUFFER_SIZES
from tenohira.games.shogi.engine.mate import LONGEST_MATE, MATE, NO_MATE, MateSolver
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.sfen import START_SFEN, ShogiError, format_move, format_sfen, parse_sfen
from tenohira.games.shogi.studying.futility import LineSearch, interposes
from tenohira.games.shogi.studying.problem_file import Problem
from tenohira_tools.records.diagram import give_the_rest

_TABLE_BYTES = 1 << 20
_NODES = 3_000_000  # about three seconds
_SEARCH_NODES = 400_000
_SMALL_TABLE_BYTES = 1 << 15  # for many small searches, each of which clears its table


class Vetter:
    def __init__(self) -> None:
        self._position = Position()
        self._solver, self._small_solver = (
            MateSolver([bytearray(), bytearray(PICO_BUFFER_SIZES[1]), bytearray(size)])
            for size in (_TABLE_BYTES, _SMALL_TABLE_BYTES)
        )

    def vet(self, sfen: str, moves: list[int], notes: list[str]) -> Problem:
        """The problem as a board will show it. A ShogiError says why it is a bad one.

        A defender who is given nothing in hand gets all other pieces, as is the custom.
        """
        board, hands, attacker, _ = parse_sfen(sfen)
        sfen = format_sfen(board, hands, attacker)
        if sfen == START_SFEN:
            raise ShogiError("this is a game from the first move, not a mate problem")
        self._go_to(sfen, [])
        if not self._position.king(attacker ^ 1):
            raise ShogiError("the side that is not to move has no king to mate")
        if not any(hands[8 - 8 * attacker : 16 - 8 * attacker]):
            give_the_rest(board, hands, attacker ^ 1)
        customary = format_sfen(board, hands, attacker)
        try:
            return self._solved(customary, moves, notes)
        except ShogiError:
            if customary == sfen:
                raise
        problem = self._solved(sfen, moves, notes)
        notes.append("it mates only if the defender has nothing in hand, and is added so")
        return problem

    def _solved(self, sfen: str, moves: list[int], notes: list[str]) -> Problem:
        line = self._checked(sfen, moves) if moves else []
        if not line:
            line = self._solution(sfen)
            if moves:
                notes.append("its solution stops short of the mate, so the solver's is used")
        elif len(line) > 1:
            self._go_to(sfen, [])
            if self._solve(_SEARCH_NODES, len(line) - 2, shortest=False) == MATE:
                rival = format_move(self._solver.line()[0])
                notes.append(f"there is a quicker mate than its solution, beginning {rival}")
        return Problem(sfen, line, True)

    def _checked(self, sfen: str, moves: list[int]) -> list[int]:
        """The given solution without futile interpositions, or nothing if it stops short."""
        if len(moves) > LONGEST_MATE:
            raise ShogiError(f"its solution is over {LONGEST_MATE} plies long")
        position = self._position
        self._go_to(sfen, [])
        for ply, move in enumerate(moves):
            which = f"move {ply + 1}, {format_move(move)},"
            if not position.is_legal(move):
                raise ShogiError(f"{which} is illegal")
            if ply % 2 and ply + 1 < len(moves) and self._is_thrown_away(*moves[ply : ply + 2]):
                rest = self._search((len(moves) - ply) // 2 * 2 - 2)
                if rest:  # the mate is quicker than the solution says, so this gained nothing
                    return moves[:ply] + rest
            position.push(move)
            if ply % 2 == 0:
                if not position.in_check():
                    raise ShogiError(f"{which} is not a check")
                if self._search(0) is not None:
                    return moves[: ply + 1]
                self._refute_defences(which, moves[ply + 1 : ply + 2])
        return []

    def _is_thrown_away(self, defence: int, answer: int) -> bool:
        return interposes(self._position, defence) and target_of(defence) == target_of(answer)

    def _refute_defences(self, which: str, followed: list[int]) -> None:
        """All but the one that the solution follows, so a long mate needs no long search."""
        position = self._position
        for defence in position.legal_moves():
            if defence not in followed:
                captured = position.push(defence)
                result = self._solve(_NODES, LONGEST_MATE, shortest=False)
                position.pop(defence, captured)
                if result != MATE:
                    found = "there is no mate" if result == NO_MATE else "the solver finds no mate"
                    raise ShogiError(f"{which} fails: after {format_move(defence)} {found}")

    def _solution(self, sfen: str) -> list[int]:
        self._go_to(sfen, [])
        result = self._solve(_NODES, LONGEST_MATE, shortest=True)
        if result == NO_MATE:
            raise ShogiError("there is no mate by checks")
        if result != MATE:
            raise ShogiError(f"the solver finds no mate in {_NODES:,} nodes")
        strict = self._solver.line()
        return self._search(len(strict)) or self._without_futile_end(sfen, strict)

    def _without_futile_end(self, sfen: str, line: list[int]) -> list[int]:
        for plies in range(1, len(line), 2):
            self._go_to(sfen, line[:plies])
            if self._search(0) is not None:
                return line[:plies]
        return line

    def _go_to(self, sfen: str, moves: list[int]) -> None:
        self._position.load(*parse_sfen(sfen)[:3])
        for move in moves:
            self._position.push(move)

    def _solve(self, nodes: int, plies: int, shortest: bool) -> int:
        self._solver.start(self._position, nodes, plies, shortest)
        while self._solver.step():
            pass
        return int(self._solver.result)

    def _search(self, plies: int) -> list[int] | None:
        search = LineSearch(self._position, self._small_solver, plies, _SEARCH_NODES, True)
        while search.step():
            pass
        return search.line
