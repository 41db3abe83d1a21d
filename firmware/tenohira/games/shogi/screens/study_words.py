"""A stored record's players and ending, in the language in use."""

from tenohira.games.shogi.screens.wording import level_name, result_text
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.game import Outcome


def player_name(name: str) -> str:
    """The names that the play screen stores are English, whatever the language."""
    if name == "You":
        return tr("You", "あなた")
    if name == "Classic":
        return level_name(0)
    if name.startswith("Level ") and name[6:].isdigit():
        return level_name(int(name[6:]))
    return name


def ending_text(ending: "Outcome", start: str) -> "tuple[str, str]":
    """As result_text, with the endings that only a record can have."""
    if ending[1] == "adjourned":
        return tr("No result", "勝負なし"), tr("adjourned", "封じ手")
    if ending[1] == "no-mate":
        return tr("No result", "勝負なし"), tr("no mate", "不詰")
    return result_text(ending, start)
