"""What the analysis has to say, wherever a review shows it."""

from tenohira.ui import theme
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.reviewing.desk import Desk

_WARNING = theme.rgb(0xFF6A50)


def remark(desk: "Desk") -> "tuple[str, int, int] | None":
    """For the status line, where the main line stands: a text, its colour, and a better move."""
    ply = desk.study.ply
    if ply in desk.mistakes:
        return desk.correction(), _WARNING, desk.best[ply]
    if ply < len(desk.scores):
        score = desk.scores[ply]
        lead = tr("mates", "詰み") if abs(score) >= 9999 else "+%d" % abs(score)
        return "▲△"[score < 0] + " " + lead, theme.TEXT, 0
    return None


def explanation(desk: "Desk", ply: int) -> str:
    """Sentences on the main line after so many moves, to be read before the record's comment."""
    return ""


def tag(desk: "Desk", ply: int) -> str:
    """For the move list, a word on the move that leads to this ply of the main line."""
    return tr("mistake", "悪手") if ply - 1 in desk.mistakes else ""
