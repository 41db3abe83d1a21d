"""The play screen's menu."""

from tenohira.files import beside
from tenohira.games.shogi.match import PERSON
from tenohira.games.shogi.screens.relay import switch
from tenohira.games.shogi.table import SCREENS
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tenohira.games.shogi.screens.play import Play

_GUIDE = beside(__file__, "guide")


def show(play: "Play") -> None:
    shell, table = play.shell, play.table
    match = table.match
    playing = not match.game.outcome()
    may_resign = playing and PERSON in match.levels
    may_pause = playing and (match.clock.limited or PERSON not in match.levels)
    pause = tr("Go on", "再開") if play.table.paused else tr("Pause", "一時停止")

    def opener(screen: str) -> "Callable[[], None]":
        return lambda: switch(table, screen)

    def asker(question: str) -> "Callable[[], None]":
        return lambda: shell.call(SCREENS + "questions", question, play)

    def study(screen: str) -> "Callable[[], None] | None":
        if not match.game.moves:
            return None
        return lambda: switch(table, screen, match.record())

    entries = (
        ("new-game", tr("New game", "新規対局"), opener("new_game")),
        ("resign", tr("Resign", "投了"), asker("resign") if may_resign else None),
        play.command("pause", pause) if may_pause else ("pause", pause, None),
        ("impasse", tr("Impasse", "持将棋・入玉"), asker("impasse")),
        play.command("flip", tr("Flip board", "盤の反転")),
        ("settings", tr("Settings", "設定"), opener("settings")),
        ("review", tr("Review", "棋譜再生"), study("review")),
        ("analysis", tr("Analysis", "棋譜解析"), study("analysis")),
        ("library", tr("Library", "棋譜一覧"), opener("library")),
        ("problems", tr("Mate problems", "詰将棋"), opener("problem_sets")),
        ("editor", tr("Edit position", "局面編集"), opener("editor")),
        ("results", tr("My record", "対戦成績"), opener("standing")),
        ("guide", tr("How to play", "ルール"), lambda: shell.help(tr("Shogi", "将棋"), _GUIDE)),
        ("home", tr("Other games", "ゲーム一覧"), shell.home),
    )
    shell.menu("", entries)
