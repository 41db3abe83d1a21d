"""What storage does when a file cannot be saved or loaded. Rarely needed, so kept apart."""

from micropython import const

from tenohira import files
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.shell.storage import Storage

_ENOSPC = const(28)


def explain(storage: "Storage", error: OSError) -> None:
    if error.args and error.args[0] == _ENOSPC:
        message = tr(
            "The flash is full, so this was not saved. Delete some games to make room.",
            "容量が足りず、保存できません。不要な棋譜を削除してください。",
        )
    else:
        message = tr("Could not save: %s", "保存できません: %s") % error
    storage.notify(message)


def leave_alone(storage: "Storage", name: str) -> None:
    storage.left_alone.append(name)
    message = tr(
        "%s is from a newer version. It is left alone, and changes are not saved.",
        "%s は新しい版のものです。そのまま残し、変更は保存しません。",
    )
    storage.notify(message % storage.path(name))


def set_aside(storage: "Storage", name: str) -> None:
    path = storage.path(name)
    try:
        path = files.set_aside(path)
    except OSError:
        storage.left_alone.append(name)
    message = tr(
        "A saved file is damaged. It has been kept as %s.",
        "保存ファイルが壊れています。%s として残しました。",
    )
    storage.notify(message % path)
