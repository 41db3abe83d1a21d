"""Following a plan whatever the opponent does, and the plans that a beginner knows.

A plan is one side's steps in order, seen from sente's seat: a piece and a USI move, as in "K5i4h".
A step with a ! comes first once the opponent's rook pawn is on the fifth rank. What is done is
read from the board alone, so a plan needs no memory and survives an undo.
"""

from micropython import const

from ..codes import FIRST_SQUARE, KIND, LAST_SQUARE, NO_MOVE, PAWN, PROMOTES, ROW, new_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..game import Game
    from ..position import Position

PLAN_PLIES = const(44)  # by then a plan is done, or overtaken by the fight

# How to tell that a plan has been begun, and its steps.
_BEGINNERS = (
    (b"R5h R6h R7h R8h K4h K3h K2h", b"K5i4h K4h3h K3h2h S3i3h G6i5h !B8h7g S7i7h P1g1f S7h6g"),
    (b"S7h", b"K5i6h K6h7i G4i5h S3i4h !B8h7g K7i8h P2g2f P5g5f P2f2e"),
    (b"G7h", b"S7i6h K5i6i G4i5h !S6h7g K6i7i S3i4h P6g6f G5h6g P2g2f P5g5f K7i8h"),
    (b"K6h K7h", b"K6h7h S3i4h G4i5h P2g2f P5g5f P2f2e P9g9f P3g3f"),
    (b"P6f", b"R2h6h K5i4h"),
)
_FIRST_STEPS = (
    b"P7g7f P6g6f",
    b"P7g7f S7i7h",
    b"P7g7f G6i7h",
    b"P7g7f K5i6h",
    b"P2g2f G6i7h",
    b"P7g7f P6g6f",
)


def _square(position: "Position", word: bytes, at: int) -> int:
    square = word[at + 1] * 10 - word[at] - 892  # square_at, of two letters
    return FIRST_SQUARE + LAST_SQUARE - square if position.side else square


def stands(position: "Position", words: bytes) -> bool:
    """Whether any of these does: "K5i" is the mover's king, and "p8e" the opponent's pawn."""
    for word in words.split():
        index = b"KPLNSBRGkplnsbrg".find(word[:1])
        piece = index & KIND | 16 << (position.side ^ index >> 3)
        if position.board[_square(position, word, 1)] == piece:
            return True
    return False


def next_step(position: "Position", plan: bytes) -> int:
    """The first step that can be made now, or NO_MOVE. Only one that promotes may capture."""
    steps = plan.split()
    if steps and stands(position, b"p8e"):
        steps = [step for step in steps if step.startswith(b"!")] + steps
    for step in steps:
        step = step.lstrip(b"!")
        if stands(position, step):
            target, promotes = _square(position, step, 3), step.endswith(b"+")
            move = new_move(_square(position, step, 1), target) | PROMOTES * promotes
            if bool(position.board[target]) == promotes and position.is_legal(move):
                return move
    return NO_MOVE


def is_calm(game: "Game") -> bool:
    """Nothing has just been taken, and no pawn of the mover's is in contact."""
    board, ahead = game.position.board, (2 * game.position.side - 1) * ROW
    own = 16 << game.position.side
    for square in range(FIRST_SQUARE, LAST_SQUARE + 1):
        if (
            board[square] == PAWN | own
            and board[square + ahead]
            and not board[square + ahead] & own
        ):
            return False
    return not (game.captures and game.captures[-1])


def beginners_plan(position: "Position", seed: int) -> bytes:
    for signs, plan in _BEGINNERS:
        if stands(position, signs):
            return plan
    return _FIRST_STEPS[seed % len(_FIRST_STEPS)]
