"""What else can be done with the record under review."""

from tenohira.games.shogi.screens.relay import switch
from tenohira.ui.dialogs import Menu
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.review import Review
    from tenohira.shell.shell import Shell


def create(shell: "Shell", review: "Review") -> Menu:
    study, board = review.study, review.board

    def play_on() -> None:
        switch(review.table, "new_game", study.game)

    def flip() -> None:
        board.flip(not board.flipped)
        review.rebuild()

    def analyse() -> None:
        review.wants_analysis = True  # at its next tick, when this menu's code is free again

    choices = (
        ("first", tr("First move", "開始局面へ"), lambda: review.go_to(0)),
        ("last", tr("Last move", "最終手へ"), lambda: review.go_to(len(study.moves))),
        ("list", tr("Move list", "指し手一覧"), lambda: review.open("move_list", False)),
        ("analysis", tr("Analysis", "棋譜解析"), analyse),
        ("play", tr("Play from here", "ここから対局"), None if study.game.outcome() else play_on),
        ("flip", tr("Flip board", "盤の反転"), flip),
        ("close", tr("Close", "閉じる"), None),
    )
    return Menu(shell, "", choices, "")
