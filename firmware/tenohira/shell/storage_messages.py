"""What the player is told when a file cannot be saved or loaded. Rarely needed, so kept apart."""

from micropython import const

from tenohira.ui.language import tr

_ENOSPC = const(28)


def not_saved(error: OSError) -> str:
    if error.args and error.args[0] == _ENOSPC:
        return tr(
            "The flash is full, so this was not saved. Delete some games to make room.",
            "容量が足りず、保存できません。不要な棋譜を削除してください。",
        )
    return tr("Could not save: %s", "保存できません: %s") % error


def newer(path: str) -> str:
    message = tr(
        "%s is from a newer version. It is left alone, and changes are not saved.",
        "%s は新しい版のものです。そのまま残し、変更は保存しません。",
    )
    return message % path


def damaged(path: str) -> str:
    message = tr(
        "A saved file is damaged. It has been kept as %s.",
        "保存ファイルが壊れています。%s として残しました。",
    )
    return message % path
