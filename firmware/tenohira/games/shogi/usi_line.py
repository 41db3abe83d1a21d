"""A whole game on one line, as USI's `position` command writes it."""

from .game import Game
from .sfen import START_SFEN, MoveError, SfenError, format_move, parse_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .position import Position


def parse_position(text: str, position: "Position | None" = None) -> Game:
    """Read "[position] (startpos | [sfen] SFEN) [moves ...]". Any fault raises a ShogiError."""
    start, words = split_position(text)
    moves: list[int] = []
    for word in words:
        if word == "pass":
            raise MoveError("move %d is 'pass', but shogi allows no pass" % (len(moves) + 1))
        try:
            moves.append(parse_move(word))
        except MoveError as error:
            raise MoveError("move %d: %s" % (len(moves) + 1, error))
    return Game(start, moves, position=position)


def split_position(text: str) -> tuple[str, list[str]]:
    """The SFEN and the moves of a position line, neither of them checked."""
    words = text.split()
    if words and words[0] == "position":
        del words[0]
    split = words.index("moves") if "moves" in words else len(words)
    start = words[:split]
    if start and start[0] == "sfen":
        sfen = " ".join(start[1:])
    elif start == ["startpos"]:
        sfen = START_SFEN
    elif start and "/" in start[0]:
        sfen = " ".join(start)
    else:
        raise SfenError("expected 'startpos' or 'sfen SFEN', then 'moves' and the moves")
    return sfen, words[split + 1 :]


def format_position(game: Game) -> str:
    return format_line(game.start, game.moves)


def format_line(start: str, moves: "Iterable[int]") -> str:
    text = "position " + ("startpos" if start == START_SFEN else "sfen " + start)
    played = " ".join([format_move(move) for move in moves])
    return text + " moves " + played if played else text
