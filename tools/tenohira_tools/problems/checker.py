"""Checks a mate problem by exhaustive search over cshogi's legal moves, without the engine."""

from tenohira_tools.match.referee import import_cshogi

_KING = 8
_WHITE = 16
_HAND_OF_TYPE = {1: 0, 2: 1, 3: 2, 4: 3, 7: 4, 5: 5, 6: 6}
_FULL_SET = [18, 4, 4, 4, 4, 2, 2]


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


def flaw_of(sfen: str, line: list[str]) -> str | None:
    """What keeps this from being a proper problem with this solution, if anything does."""
    return flaw_of_line(sfen, line) or _idle_piece(sfen, len(line))


def flaw_of_line(sfen: str, line: list[str]) -> str | None:
    cshogi = import_cshogi()
    search = Exhaustive(sfen)
    board = search.board
    totals = [sum(pair) for pair in zip(*board.pieces_in_hand)]
    for piece in board.pieces:
        if piece % _KING:
            totals[_HAND_OF_TYPE[piece % _KING]] += 1
    if totals != _FULL_SET:
        return "the defender does not hold all other pieces"
    if not search.is_unique(len(line)):
        return "no solution, or more than one"
    for ply, text in enumerate(line):
        left = len(line) - ply
        move = board.move_from_usi(text)
        if ply % 2 == 0 and not (search.takes(left) and move in search.mating_moves(left)):
            return f"not the quickest mate against the longest defence, at {text}"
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


def _idle_piece(sfen: str, plies: int) -> str | None:
    """The mate must need each attacker. Without a defender it must be another problem."""
    cshogi = import_cshogi()
    board = cshogi.Board(sfen)
    for square, piece in enumerate(board.pieces):
        if piece % _KING:
            pieces, hands = board.pieces, board.pieces_in_hand
            pieces[square] = 0
            hands[1][_HAND_OF_TYPE[piece % _KING]] += 1
            smaller = cshogi.Board(sfen)
            smaller.set_pieces(pieces, hands)
            if cshogi.Board(smaller.sfen().replace(" b ", " w ")).is_check():
                continue  # it shields the king
            search = Exhaustive(smaller.sfen())
            if search.has_mate(plies) and (
                piece < _WHITE or (search.takes(plies) and search.is_unique(plies))
            ):
                return f"the piece on {cshogi.SQUARE_NAMES[square]} is idle"
    return None
