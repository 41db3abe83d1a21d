"""The play screen's menu, and the questions that its entries ask."""

from tenohira.files import beside
from tenohira.games.shogi.match import PERSON
from tenohira.games.shogi.screens.relay import switch
from tenohira.games.shogi.screens.wording import result_text, side_name
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tenohira.games.shogi.screens.play import Play
    from tenohira.ui.widgets import Choice

_GUIDE = beside(__file__, "guide")


def show(play: "Play") -> None:
    shell, table = play.shell, play.table
    match = table.match
    playing = not match.game.outcome()
    may_resign = playing and PERSON in match.levels
    may_pause = playing and (match.clock.limited or PERSON not in match.levels)
    pause = tr("Go on", "再開") if play.turns.paused else tr("Pause", "一時停止")

    def opener(screen: str) -> "Callable[[], None]":
        return lambda: switch(table, screen)

    def study(screen: str) -> "Callable[[], None] | None":
        if not match.game.moves:
            return None
        return lambda: switch(table, screen, match.record())

    entries = (
        ("new-game", tr("New game", "新規対局"), opener("new_game")),
        ("resign", tr("Resign", "投了"), (lambda: _resign(play)) if may_resign else None),
        play.command("pause", pause) if may_pause else ("pause", pause, None),
        ("impasse", tr("Impasse", "持将棋・入玉"), lambda: _impasse(play)),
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


def _ending(play: "Play", end: "Callable[[], None]", plies: int = -1) -> "Callable[[], None]":
    """The game goes on under a dialog, so by the time of the answer it may have ended, or have
    left the position after `plies` moves that the question was about."""
    game = play.table.match.game

    def act() -> None:
        if not game.outcome() and plies in (-1, len(game.moves)):
            end()
            play.turns.drop_search()
            play.turns.changed()

    return act


def _resign(play: "Play") -> None:
    match = play.table.match
    person = match.person()
    side = match.game.position.side if person is None else person
    question = tr("Resign this game?", "投了しますか？")
    if person is None:
        question = tr("Does %s resign?", "%sが投了しますか？") % side_name(side, match.game.start)
    play.shell.confirm(
        question, tr("Resign", "投了"), _ending(play, lambda: match.game.resign(side))
    )


def _impasse(play: "Play") -> None:
    """Shows the points, and offers a count or a declaration where either is possible."""
    match = play.table.match
    game, plies = match.game, len(match.game.moves)
    points = (side_name(0, game.start), game.points(0), side_name(1, game.start), game.points(1))
    lines = [tr("%s %d, %s %d", "%s %d点　%s %d点") % points]
    choices: list[Choice] = []
    may_act = not game.outcome() and match.level_to_move() == PERSON
    if game.kings_entered():
        lines.append(tr("Counting now: %s", "点数計算：%s") % _verdict(play, game.impasse()))
        if may_act:
            choices.append(
                ("count", tr("Count", "持将棋"), _ending(play, game.agree_impasse, plies))
            )
    if game.declaration_points():
        claim = game.declaration_points(), _verdict(play, game.declaration())
        lines.append(tr("Declaring %d points: %s", "%d点で宣言：%s") % claim)
        if may_act:
            choices.append(("declare", tr("Declare", "宣言"), _ending(play, game.declare, plies)))
    elif not game.kings_entered():
        lines.append(
            tr(
                "Counting needs both kings in the far camp. Declaring needs yours there, out of "
                "check, with ten other pieces.",
                "持将棋には双方の入玉が必要です。宣言には、入玉して敵陣に駒が10枚以上あり、"
                "王手でないことが必要です。",
            )
        )
    choices.append(("close", tr("Close", "閉じる"), None))
    title = tr("%d-point rule", "%d点法") % game.points_rule
    play.shell.ask("\n".join(lines), choices, title)


def _verdict(play: "Play", outcome: "tuple[int | None, str]") -> str:
    match = play.table.match
    return result_text(outcome, match.game.start, match.person())[0]
