"""The device's settings. Each takes effect, and is saved, as it is changed."""

from micropython import const

from tenohira.shell.settings import BRIGHTNESSES, SLEEP_MINUTES
from tenohira.ui import theme
from tenohira.ui.controls import Option
from tenohira.ui.language import LANGUAGES, tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, title_bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tenohira.shell.shell import Shell

_MARGIN = const(8)
_ROW = const(32)
_PITCH = const(36)


class SettingsScreen(Screen):
    name = "settings"
    shell: "Shell"

    def build(self) -> None:
        title_bar(self, tr("Settings", "設定"))
        self._y = theme.BAR + _MARGIN
        self._option("language", tr("Language", "言語"), LANGUAGES, ("English", "日本語"))
        percents = ["%d%%" % percent for percent in BRIGHTNESSES]
        self._option("brightness", tr("Brightness", "明るさ"), BRIGHTNESSES, percents)
        never = tr("Never", "しない")
        waits = [tr("After %d min", "%d分後") % each if each else never for each in SLEEP_MINUTES]
        self._option("sleep", tr("Sleep", "スリープ"), SLEEP_MINUTES, waits)
        if self.shell.board.speaker:
            sounds = (tr("On", "オン"), tr("Muted", "オフ"))
            self._option("sound", tr("Sound", "駒音"), (True, False), sounds)
        ways = (tr("Upright", "通常"), tr("Turned over", "上下逆さ"))
        self._option("turned", tr("Screen", "画面の向き"), (False, True), ways)
        self._y = self.height - 2 * _PITCH - 4
        calibrate = tr("Calibrate the touch screen", "タッチ位置の調整")
        self.add(Button(self._next_box(), "calibrate", calibrate, self._calibrate))
        check = tr("Check the colours", "色と向きの確認")
        self.add(Button(self._next_box(), "colours", check, self._check_picture))

    def _next_box(self) -> "tuple[int, int, int, int]":
        self._y += _PITCH
        return _MARGIN, self._y - _PITCH, self.width - 2 * _MARGIN, _ROW

    def _option(
        self, setting: str, label: str, values: "tuple[object, ...]", names: "Sequence[str]"
    ) -> None:
        def change(index: int) -> None:
            self.shell.change(setting, values[index])
            if setting in ("language", "turned"):
                self.shell.relayout()

        index = values.index(self.shell.settings[setting])
        self.add(Option(self._next_box(), setting, label, names, index, change))

    def _calibrate(self) -> None:
        with self.shell.opening() as show:
            from tenohira.shell.calibration import Calibration

            show(Calibration(self.shell, self.shell.pop))

    def _check_picture(self) -> None:
        with self.shell.opening() as show:
            from tenohira.shell.picture_check import PictureCheck

            show(PictureCheck(self.shell, self.shell.pop))


create = SettingsScreen
