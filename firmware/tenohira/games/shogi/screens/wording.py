"""Players and results in words, in the language in use."""

from tenohira.games.shogi.screens.table import side_name as side_name
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.game import Outcome
    from tenohira.games.shogi.playing.match import Match


def level_name(level: int) -> str:
    return tr("Level %d", "レベル%d") % level if level else tr("Classic", "クラシック")


def result_text(outcome: "Outcome", start: str, person: "int | None" = None) -> "tuple[str, str]":
    """Who won, and why. The side given as `person` is spoken to."""
    winner, reason = outcome
    japanese = {
        "checkmate": "詰み",
        "no-legal-move": "指す手なし",
        "resignation": "投了",
        "repetition": "千日手",
        "perpetual-check": "連続王手の千日手",
        "declaration": "入玉宣言",
        "impasse": "持将棋",
        "time": "時間切れ",
        "foul": "反則",
        "move-limit": "手数制限",
        "interrupted": "中断",
    }
    why = tr("out of time" if reason == "time" else reason.replace("-", " "), japanese[reason])
    if winner is not None and person is not None:
        won = winner == person
        return tr("You win", "あなたの勝ち") if won else tr("You lose", "あなたの負け"), why
    if winner is not None:
        return tr("%s wins", "%sの勝ち") % side_name(winner, start), why
    return tr("No result", "勝負なし") if reason == "interrupted" else tr("Draw", "引き分け"), why


def result_line(match: "Match") -> str:
    outcome = match.game.outcome() or (None, "interrupted")
    return tr("%s: %s", "%s（%s）") % result_text(outcome, match.game.start, match.person())
