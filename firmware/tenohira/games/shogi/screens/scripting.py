"""What the simulator's scripts ask of a board screen. On a real board it is never loaded."""

from tenohira.games.shogi.codes import square_at
from tenohira.games.shogi.game import SIDE_NAMES
from tenohira.games.shogi.sfen import format_move
from tenohira.games.shogi.studying.names import Namer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.board_view.arrow import Board
    from tenohira.games.shogi.screens.table import Table


def locate(board: "Board", name: str) -> "tuple[int, int] | None":
    """Finds a square ("7g"), or a piece in the hand of the side to move ("P*")."""
    box = None
    if len(name) == 2 and name[0] in "123456789" and name[1] in "abcdefghi":
        box = board.box_of(square_at(int(name[0]), ord(name[1]) - 96))
    elif len(name) == 2 and name[0] in "PLNSBRG" and name[1] == "*":
        box = board.box_of(board.side * 8 + "KPLNSBRG".index(name[0]))
    return (box[0] + min(box[2] // 2, 12), box[1] + box[3] // 2) if box else None


def describe(table: "Table") -> "dict[str, object]":
    game, clock = table.match.game, table.match.clock
    winner, reason = game.outcome() or (None, None)
    state: dict[str, object] = {
        "over": reason is not None,
        "sfen": table.lent_from or game.sfen(),
        "moves": [format_move(move) for move in game.moves],
        "winner": None if winner is None else SIDE_NAMES[winner],
        "reason": reason,
        "paused": table.paused,
        "refusal": getattr(getattr(table.shell.top, "board", None), "refusal", None),
    }
    namer = Namer()
    state.update(namer.ids(namer.find(game.start, game.moves)))
    if clock.limited:
        mover = game.first_side ^ len(game.moves) & 1  # another screen may have the Position
        state["clock_ms"] = [clock.shown_ms(side, mover) for side in (0, 1)]
    return state
