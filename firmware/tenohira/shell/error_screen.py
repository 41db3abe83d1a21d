"""What the player sees after an uncaught error, and the log that a bug report needs."""

import io
import sys

from micropython import const

from tenohira import files
from tenohira.ui import theme
from tenohira.ui.font import BODY, LARGE, SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, Label
from tenohira.ui.wrap import wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tenohira.shell.shell import Shell

LOG_LIMIT = const(4000)  # one block of the flash
_ENTRY_LIMIT = const(980)  # characters, so that even at four bytes each an entry fits
_SUMMARY_LIMIT = const(120)


def log(path: str, error: Exception, game: str) -> None:
    """Add a traceback to the log, dropping the oldest entries to keep within the limit."""
    try:
        trace = io.StringIO()
        sys.print_exception(error, trace)  # type: ignore[attr-defined, unused-ignore]
        # A build's tracebacks give no folders, and several games have a module `app`.
        heading = "In %s:\n" % (game or "the shell")
        entry = (heading + trace.getvalue()[-_ENTRY_LIMIT:]).encode() + b"\n"
        old = files.read(path, LOG_LIMIT) if files.exists(path) else b""
        while len(old) + len(entry) > LOG_LIMIT:
            end = old.find(b"\n\n")
            old = old[end + 2 :] if end >= 0 else b""
        files.make_folder(path[: path.rfind("/")])
        files.write_atomically(path, (old, entry))
    except (OSError, MemoryError):
        pass  # the screen still shows the error


class ErrorScreen(Screen):
    name = "error"
    landscape = False

    def __init__(self, shell: "Shell", error: Exception) -> None:
        super().__init__(shell)
        self._summary = ("%s: %s" % (type(error).__name__, error))[:_SUMMARY_LIMIT]
        self._log = shell.storage.path("errors")
        log(self._log, error, shell.settings["game"])

    def build(self) -> None:
        title = tr("Something went wrong", "エラーが起きました")
        self.add(Label((12, 20, 216, 26), title, LARGE, theme.ACCENT))
        advice = tr(
            "Your game is safe as it was last saved. For a bug report, the details are in %s.",
            "ゲームは最後に保存した状態で残っています。詳しい内容は %s に記録しました。",
        )
        # Labels, because Paragraph's module might not fit a heap that has just run out.
        y = 58
        for text, font in ((advice % self._log + "\n", BODY), (self._summary, SMALL)):
            for line in wrap(text, font, 216)[:8]:
                self.add(Label((12, y, 216, font.height), line, font))
                y += font.height
        home = tr("Back to the games", "ホームへ戻る")
        self.add(Button((8, 276, 224, 36), "ok", home, self.shell.home, True))

    def state(self) -> "dict[str, Any]":
        return {"error": self._summary}


create = ErrorScreen
