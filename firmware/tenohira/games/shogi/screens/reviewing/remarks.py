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
    if ply - 1 not in desk.marks:
        return ""
    with desk.shell.transient():
        from tenohira.games.shogi.coaching.chances import chance
        from tenohira.games.shogi.coaching.words import verdict

        sign = 1 - 2 * (desk.study.game.first_side ^ (ply - 1) & 1)
        grade, *why = desk.marks[ply - 1]
        return verdict(
            grade, why, chance(sign * desk.scores[ply - 1]), chance(sign * desk.scores[ply])
        )


def has_note(desk: "Desk", ply: int) -> bool:
    study = desk.study
    return study.has_comment(ply) or (not study.line and ply - 1 in desk.marks)


def tag(desk: "Desk", ply: int) -> str:
    """For the move list, a word on the move that leads to this ply of the main line."""
    names = tr("inaccuracy mistake blunder", "疑問手 悪手 大悪手").split()
    grade = desk.mistakes.get(ply - 1)  # the former analysis puts a loss of ten or more here
    return "" if grade is None else names[grade if grade < len(names) else 1]
