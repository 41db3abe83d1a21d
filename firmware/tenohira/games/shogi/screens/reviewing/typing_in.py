"""The keyboard on a review's note, or on a player's name."""

from micropython import const

from tenohira.games.shogi.notation import MARKS, last_move_text
from tenohira.games.shogi.screens.keyboard import Keyboard
from tenohira.games.shogi.screens.study_words import player_name
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.reviewing.desk import Desk

_LONGEST_NOTE = const(300)
_LONGEST_NAME = const(40)


def keyboard_for(desk: "Desk", side: "int | None") -> "Keyboard | None":
    """None, after a message, for a note that is too long to hold."""
    return _for_note(desk) if side is None else _for_name(desk, side)


def _for_note(desk: "Desk") -> "Keyboard | None":
    old = ""
    for piece in desk.study.comment():
        old += piece
        if len(old) > _LONGEST_NOTE:
            desk.shell.toast(tr("Too long to edit here", "長すぎて編集できません"))
            return None

    def go_back() -> None:
        desk.show(desk.open_comment)

    def store(text: str) -> None:
        with desk.shell.transient():
            from tenohira.games.shogi.screens.reviewing.editing import set_note

            is_stored = text == old or set_note(desk, text)
        if is_stored:
            go_back()

    title = last_move_text(desk.study.game, desk.western) or tr("Start", "開始局面")
    return Keyboard(desk.shell, title, old, _LONGEST_NOTE, store, go_back)


def _for_name(desk: "Desk", side: int) -> Keyboard:
    old = player_name(desk.study.names[side])[:_LONGEST_NAME]

    def store(text: str) -> None:
        with desk.shell.transient():
            from tenohira.games.shogi.screens.reviewing.editing import set_name

            is_stored = text == old or set_name(desk, side, text)
        if is_stored:
            desk.shell.pop_soon()

    title = tr("%s Name", "%sの名前") % MARKS[side]
    return Keyboard(desk.shell, title, old, _LONGEST_NAME, store, desk.shell.pop_soon)
