"""The first start: calibrate, choose the language, check the picture.

Calibration comes first, because no button can be hit on a panel whose axes are flipped.
"""

from tenohira.shell.calibration import Calibration
from tenohira.shell.picture_check import PictureCheck
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import BODY, LARGE
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.shell.shell import Shell


class LanguageChoice(Screen):
    name = "language"
    shell: "Shell"
    landscape = False

    def build(self) -> None:
        self.add(Label((0, 56, 240, 26), "Tenohira　手のひら", LARGE, theme.ACCENT, CENTRE))
        self.add(Label((0, 104, 240, 18), "Choose a language", BODY, theme.MUTED, CENTRE))
        self.add(Label((0, 122, 240, 18), "言語を選んでください", BODY, theme.MUTED, CENTRE))
        self.add(
            Button((32, 160, 176, 46), "en", "English", lambda: self._choose("en"), font=LARGE)
        )
        self.add(
            Button((32, 214, 176, 46), "ja", "日本語", lambda: self._choose("ja"), font=LARGE)
        )

    def _choose(self, language: str) -> None:
        self.shell.change("language", language)
        self.shell.replace(PictureCheck(self.shell, self._finish))

    def _finish(self) -> None:
        self.shell.change("set_up", True)
        self.shell.pop()


def create(shell: "Shell", required: bool = False) -> Screen:
    return Calibration(shell, lambda: shell.replace(LanguageChoice(shell)), required)
