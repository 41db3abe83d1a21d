"""The castles and strategies of the game under review, in the language in use."""

from tenohira.games.shogi.notation import MARKS
from tenohira.games.shogi.studying.names import Namer
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.studying.study import Study

    Shapes = dict[int, str]  # by 4 * ply + 2 * side, plus 1 for a castle


def name_shapes(study: "Study") -> "Shapes":
    """Of the line being read. Of two names of a kind at one move, the later is the finer."""
    try:
        namer = Namer()
    except MemoryError:  # on a scattered heap, a review without names is better than none
        return {}
    numbers = {
        4 * ply + 2 * side + (number < namer.castles): number
        for ply, side, number in namer.find(study.game.start, study.moves)
    }
    shapes = {}
    for number, label in enumerate(namer.labels() if numbers else ()):
        for key in numbers:
            if numbers[key] == number:
                shapes[key] = MARKS[key >> 1 & 1] + tr(label[1], label[2])
    return shapes
