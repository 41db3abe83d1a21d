"""The questions that can end a game: resigning, counting an impasse, and declaring."""

from tenohira.games.shogi.playing.match import PERSON
from tenohira.games.shogi.screens.table import side_name
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tenohira.games.shogi.screens.playing.play import Play
    from tenohira.ui.widgets import Choice


def _ending(
    play: "Play", end: "Callable[..., None]", plies: int, *arguments: int
) -> "Callable[[], None]":
    """The game goes on under a dialog, so by the time of the answer it may have ended, or have
    left the position after `plies` moves that the question was about. -1 is any."""
    game = play.table.match.game

    def act() -> None:
        if not game.outcome() and plies in (-1, len(game.moves)):
            end(*arguments)
            play.turns.drop_search()
            play.turns.changed()

    return act


def resign(play: "Play") -> None:
    match = play.table.match
    person = match.person()
    side = match.game.position.side if person is None else person
    question = tr("Resign this game?", "投了しますか？")
    if person is None:
        question = tr("Does %s resign?", "%sが投了しますか？") % side_name(side, match.game.start)
    play.shell.confirm(question, tr("Resign", "投了"), _ending(play, match.game.resign, -1, side))


def impasse(play: "Play") -> None:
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
    from tenohira.games.shogi.screens.wording import result_text

    match = play.table.match
    return result_text(outcome, match.game.start, match.person())[0]
