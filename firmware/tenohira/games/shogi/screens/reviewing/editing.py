"""The changes that a review can make to its game in the library."""

from tenohira.games.shogi.studying import edits
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.reviewing.desk import Desk


def set_note(desk: "Desk", text: str) -> bool:
    return desk.amend(edits.set_comment(desk.study, text))


def set_name(desk: "Desk", side: int, name: str) -> bool:
    names = desk.study.names[:]
    names[side] = name
    return desk.amend(edits.set_names(desk.study, names), names)


def keep_trial(desk: "Desk") -> None:
    study, ply = desk.study, desk.study.ply
    try:
        edit = edits.keep_trial(study)
    except ValueError:
        desk.shell.notify(tr("This game has too many variations.", "変化が多すぎます。"))
        return
    if edit and desk.amend(edit):
        edits.keep_trial(study)  # which now finds every move in the record
        desk.shell.toast(tr("Kept as a variation", "変化として保存しました"))
    study.go_to(ply)


def drop_variation(desk: "Desk") -> None:
    if desk.span and desk.amend(edits.drop_variation(desk.study, desk.span[0])):
        desk.shell.toast(tr("The variation is deleted", "変化を削除しました"))
