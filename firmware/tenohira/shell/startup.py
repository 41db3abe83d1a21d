"""What the shell does once, at power on. It is released afterwards."""

from tenohira.shell import modules
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tenohira.shell.shell import Shell


def start(
    shell: "Shell", game: "str | None", options: "dict[str, Any] | None", calibrated: bool
) -> None:
    """See `Shell.start`."""
    shell.storage.mend()
    shell.call("tenohira.shell.settings", "load", shell)
    if not shell.all_native:
        shell.notify(
            tr(
                "There was no room for native code, so this board will run slowly.",
                "ネイティブコード用のメモリが足りないため、動作が遅くなります。",
            )
        )
    if game:
        if not modules.has_game(game):
            raise ValueError("there is no game called %s" % game)
        shell.launch(game, options)
    try:
        if not game:
            last_game = shell.settings["game"]
            if last_game and modules.has_game(last_game):
                shell.launch(last_game)
            else:
                shell.home()
        if not (calibrated or shell.settings["set_up"]):
            shell.open("tenohira.shell.setup", True)
        shell.work()
    except Exception as error:
        shell.recover(error)
