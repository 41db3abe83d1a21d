"""The editor's starting points, and its ways of putting pieces back."""

from tenohira.games.shogi.sfen import START_SFEN
from tenohira.games.shogi.studying.draft import Draft
from tenohira.ui.dialogs import Menu
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.editing.editor import Editor
    from tenohira.ui.host import Host

_LONE_KING = "4k4/9/9/9/9/9/9/9/9 b 2r2b4g4s4n4l18p 1"


def create(shell: "Host", editor: "Editor") -> Menu:
    def begin(sfen: str) -> None:
        editor.draft = Draft(sfen)
        editor.show()

    def kings() -> None:
        editor.draft.restore_kings()
        editor.show()

    def spares() -> None:
        editor.draft.give_spares(1 - editor.draft.side)
        editor.show()

    playing = editor.table.lent_from  # the game's own Position holds the draft
    choices = (
        ("even", tr("Even game", "平手の初期配置"), lambda: begin(START_SFEN)),
        ("game", tr("The game in play", "対局中の局面"), lambda: begin(playing)),
        ("problem", tr("Empty mate problem", "詰将棋用（玉のみ）"), lambda: begin(_LONE_KING)),
        ("kings", tr("Put the kings back", "玉を盤に戻す"), kings),
        ("spares", tr("Spare pieces to defender", "残りの駒を受け方へ"), spares),
        ("close", tr("Close", "閉じる"), None),
    )
    return Menu(shell, "", choices, "")
