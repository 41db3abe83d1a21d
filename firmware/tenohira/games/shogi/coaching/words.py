"""The coach's sentences, in the language in use."""

from tenohira.games.shogi.coaching.findings import (
    ALLOWS_MATE,
    LOSES,
    MISSES_MATE,
    MISSES_RETAKING,
    UNEXPLAINED,
)
from tenohira.games.shogi.notation import PIECE_NAMES
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

SIGNS = ("?!", "?", "??")  # by grade


def grade_name(grade: int) -> str:
    return tr("Inaccuracy Mistake Blunder", "疑問手 悪手 大悪手").split()[grade]


def verdict(grade: int, why: "Sequence[int]", before: int, after: int) -> str:
    return tr("%s. %s.", "%s。%s。") % (grade_name(grade), why_text(why, before, after))


def why_text(why: "Sequence[int]", before: int, after: int) -> str:
    """With no reason proved, it gives only the mover's chances of winning."""
    reason, first, second = why
    if reason == MISSES_MATE:
        if first:
            return tr("Misses a mate in %d", "%d手詰を逃しました") % first
        return tr("Misses a mate", "詰みを逃しました")
    if reason == ALLOWS_MATE:
        if first:
            return tr("Allows a mate in %d", "自玉に%d手詰が生じます") % first
        return tr("Allows mate", "自玉に詰みが生じます")
    if reason == UNEXPLAINED:
        return tr("Winning chance: %d%% → %d%%", "勝率が%d%%から%d%%に低下") % (before, after)
    piece, given = _piece_name(first), _piece_name(second)
    if reason == LOSES:
        if second:
            return tr("Loses a %s for a %s", "%sと%sの交換で駒損です") % (piece, given)
        return tr("Loses a %s", "%sを損します") % piece
    if second:
        return tr("Misses winning a %s for a %s", "%sと%sの交換で駒得できました") % (piece, given)
    if reason == MISSES_RETAKING:
        return tr("Does not take back the %s", "%sを取り返せました") % piece
    return tr("Misses winning a %s", "%sを取る順を逃しました") % piece


def _piece_name(piece: int) -> str:
    names = (
        "king pawn lance knight silver bishop rook gold - tokin lance knight silver horse dragon"
    )
    return tr(names.split()[piece], "と金" if piece == 9 else PIECE_NAMES[piece])
