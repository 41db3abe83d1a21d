"""Checks a mate problem by exhaustive search over cshogi's legal moves, without the engine.

That takes too long for a long problem, so the solver may be given the deeper questions.
"""

from tenohira.games.shogi.engine.mate import LONGEST_MATE, MATE, MateSolver
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.sfen import parse_sfen
from tenohira_tools.match.referee import import_cshogi

_KING = 8
_WHITE = 16
_HAND_OF_TYPE = {1: 0, 2: 1, 3: 2, 4: 3, 7: 4, 5: 5, 6: 6}
_FULL_SET = [18, 4, 4, 4, 4, 2, 2]
_LONGEST_UNASSISTED = 3
_LONGEST_WITHOUT_DUALS = 7  # in a longer problem, a side line may be mated in several ways
_SOLVER_NODES = 50_000
_RIVAL_NODES = 5000


class Exhaustive:
    """Mates by checks, counting every interposition as a defence."""

    def __init__(self, sfen: str) -> None:
        self._cshogi = import_cshogi()
        self.board = self._cshogi.Board(sfen)
        self._known: dict[tuple[int, int], bool] = {}

    def mating_moves(self, plies: int) -> list[int]:
        return [move for move in self.board.legal_moves if self._mates(move, plies)]

    def has_mate(self, plies: int) -> bool:
        """For the attacker to move, within this many plies."""
        key = self.board.zobrist_hash(), plies
        if key not in self._known:
            moves = self.board.legal_moves if plies > 0 else ()
            self._known[key] = any(self._mates(move, plies) for move in moves)
        return self._known[key]

    def takes(self, plies: int) -> bool:
        return not self.has_mate(plies - 2) and self.has_mate(plies)

    def is_unique(self, plies: int) -> bool:
        """Whether the attacker has one move at each turn but the last, in every longest line."""
        moves = self.mating_moves(plies)
        if len(moves) != 1 or plies <= 3:
            return len(moves) == 1
        unique = True
        self.board.push(moves[0])
        for reply in self.board.legal_moves:
            self.board.push(reply)
            unique = unique and (self.has_mate(plies - 4) or self.is_unique(plies - 2))
            self.board.pop()
        self.board.pop()
        return unique

    def is_as_sound(self, line: list[str]) -> bool:
        """Whether the mate is as long as this one, and has no rival."""
        return self.takes(len(line)) and self.is_unique(len(line))

    def _mates(self, move: int, plies: int) -> bool:
        board = self.board
        board.push(move)
        mates = board.is_check()
        for reply in board.legal_moves if mates else ():
            board.push(reply)
            mates = self.has_mate(plies - 2)
            board.pop()
            if not mates:
                break
        board.pop()
        return bool(mates)


class Customary(Exhaustive):
    """A futile interposition is no defence: the rule of `futility.py`, written out plainly."""

    def _mates(self, move: int, plies: int) -> bool:
        self.board.push(move)
        mates = self.board.is_check() and self._is_mated(plies - 1)
        self.board.pop()
        return bool(mates)

    def _is_mated(self, plies: int) -> bool:
        key = self.board.zobrist_hash(), plies
        if key not in self._known:
            self._known[key] = False
            replies = list(self.board.legal_moves)
            self._known[key] = all(self._fails(reply, plies) for reply in replies)
        return self._known[key]

    def _fails(self, reply: int, plies: int) -> bool:
        cshogi, board = self._cshogi, self.board
        target, defender = cshogi.move_to(reply), board.turn
        is_empty = not board.piece(target)
        board.push(reply)
        fails = self.has_mate(plies - 1)
        if is_empty and board.king_square(defender) != target:
            captures = [move for move in board.legal_moves if cshogi.move_to(move) == target]
            fails = fails or any(self._mates_without_the_piece(it, plies) for it in captures)
        board.pop()
        return fails

    def _mates_without_the_piece(self, capture: int, plies: int) -> bool:
        board = self.board
        kind = _HAND_OF_TYPE[board.piece(self._cshogi.move_to(capture)) % _KING]
        board.push(capture)
        hands = board.pieces_in_hand
        hands[board.turn][kind] += 1
        hands[1 - board.turn][kind] -= 1
        changed = board.copy()
        changed.set_pieces(board.pieces, hands)
        self.board = self._cshogi.Board(changed.sfen())
        mates = self.board.is_check() and self._is_mated(plies)
        self.board = board
        board.pop()
        return bool(mates)


class Assisted(Exhaustive):
    """The solver says whether there is a mate. Running out of nodes raises _UndecidedError."""

    def __init__(self, sfen: str, solver: MateSolver) -> None:
        super().__init__(sfen)
        self._solver = solver
        self._position = Position(sfen)

    def has_mate(self, plies: int) -> bool:
        if plies <= 1:
            return super().has_mate(plies)
        mates = self._solve(_SOLVER_NODES, plies, False)
        if not mates and self._solver.nodes >= _SOLVER_NODES:
            raise _UndecidedError
        return mates

    def is_as_sound(self, line: list[str]) -> bool:
        """A slower mate is a rival too."""
        if not super().is_as_sound(line):
            return False
        for text in line[:-1]:
            moves = {self._cshogi.move_to_usi(move): move for move in self.board.legal_moves}
            if text not in moves:
                break
            rivals = [moves[it] for it in moves if it != text and not self.board.turn]
            if any(map(self._is_proved_to_mate, rivals)):
                return False
            self.board.push(moves[text])
        return True

    def _is_proved_to_mate(self, move: int) -> bool:
        self.board.push(move)
        mates = self.board.is_check() and self._solve(_RIVAL_NODES, LONGEST_MATE, True)
        self.board.pop()
        return bool(mates)

    def _solve(self, nodes: int, plies: int, defending: bool) -> bool:
        self._position.load(*parse_sfen(self.board.sfen())[:3])
        self._solver.start(self._position, nodes, plies, False, defending)
        while self._solver.step():
            pass
        return bool(self._solver.result == MATE)


class _UndecidedError(Exception):
    pass


def flaw_of(sfen: str, line: list[str], solver: MateSolver | None = None) -> str | None:
    """What keeps this from being a proper problem with this solution, if anything does."""
    solver = solver if len(line) > _LONGEST_UNASSISTED else None
    try:
        return flaw_of_line(sfen, line, solver) or _idle_piece(sfen, line, solver)
    except _UndecidedError:
        return "too hard for the solver"


def _search(sfen: str, solver: MateSolver | None) -> Exhaustive:
    return Assisted(sfen, solver) if solver else Customary(sfen)


def flaw_of_line(sfen: str, line: list[str], solver: MateSolver | None = None) -> str | None:
    cshogi = import_cshogi()
    search = _search(sfen, solver)
    board = search.board
    totals = [sum(pair) for pair in zip(*board.pieces_in_hand)]
    for piece in board.pieces:
        if piece % _KING:
            totals[_HAND_OF_TYPE[piece % _KING]] += 1
    if totals != _FULL_SET:
        return "the defender does not hold all other pieces"
    if len(line) <= _LONGEST_WITHOUT_DUALS and not search.is_unique(len(line)):
        return "no solution, or more than one"
    for ply, text in enumerate(line):
        left = len(line) - ply
        move = board.move_from_usi(text)
        if ply % 2 == 0:
            mating = search.mating_moves(left)
            if move not in mating or search.has_mate(left - 2):
                return f"not the quickest mate against the longest defence, at {text}"
            if left > 1 and len(mating) > 1:
                return f"more than one solution, at {text}"
        if ply % 2 and (move not in board.legal_moves or cshogi.move_is_drop(move)):
            return f"{text} is illegal, or an interposition that may be futile"
        board.push(move)
    board.pop()
    for last in search.mating_moves(1):
        board.push(last)
        if any(board.pieces_in_hand[0]):
            return "a piece is left in hand"
        board.pop()
    return None


def _idle_piece(sfen: str, line: list[str], solver: MateSolver | None) -> str | None:
    """The mate must need each attacker. Without a defender it must be another problem."""
    cshogi = import_cshogi()
    board, plies = cshogi.Board(sfen), len(line)
    for square, piece in enumerate(board.pieces):
        if piece % _KING:
            pieces, hands = board.pieces, board.pieces_in_hand
            pieces[square] = 0
            hands[1][_HAND_OF_TYPE[piece % _KING]] += 1
            smaller = cshogi.Board(sfen)
            smaller.set_pieces(pieces, hands)
            if cshogi.Board(smaller.sfen().replace(" b ", " w ")).is_check():
                continue  # it shields the king
            search = _search(smaller.sfen(), solver)
            if search.has_mate(plies) and (piece < _WHITE or search.is_as_sound(line)):
                return f"the piece on {cshogi.SQUARE_NAMES[square]} is idle"
    return None
