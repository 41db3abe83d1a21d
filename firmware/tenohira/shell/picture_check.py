"""A test card, with switches for the ways in which look-alike panels differ."""

from micropython import const

from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import BODY, LARGE
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.shell.shell import Shell
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.widgets import Action

_MARGIN = const(8)
_SWATCH = const(56)
_SWATCH_Y = const(66)
_COLOURS = (theme.WHITE, theme.rgb(0xFF0000), theme.rgb(0x00C000), theme.rgb(0x0040FF))


class PictureCheck(Screen):
    name = "picture-check"
    shell: "Shell"
    landscape = False

    def __init__(self, shell: "Shell", on_done: "Action") -> None:
        super().__init__(shell)
        self._on_done = on_done

    def build(self) -> None:
        self.add(Label((0, 4, 240, 24), tr("↑ Top ↑", "↑ 上 ↑"), LARGE, theme.ACCENT, CENTRE))
        question = tr("Do the colours match their names?", "色と名前は合っていますか？")
        self.add(Label((0, 38, 240, 20), question, align=CENTRE))
        names = (tr("White", "白"), tr("Red", "赤"), tr("Green", "緑"), tr("Blue", "青"))
        for index, name in enumerate(names):
            box = (_MARGIN + index * _SWATCH, _SWATCH_Y + 48, _SWATCH, 20)
            self.add(Label(box, name, BODY, theme.TEXT, CENTRE))
        buttons = (
            ("invert", tr("White looks black", "白が黒く見える"), lambda: self._flip("inverted")),
            (
                "swap",
                tr("Red and blue are swapped", "赤と青が逆になっている"),
                lambda: self._flip("swapped"),
            ),
            ("turn", tr("It is upside down", "上下が逆になっている"), self.shell.turn_over),
        )
        for row, (id, text, action) in enumerate(buttons):
            self.add(Button((_MARGIN, 150 + 36 * row, 224, 32), id, text, action))
        self.add(
            Button(
                (_MARGIN, 276, 224, 36),
                "done",
                tr("All correct", "これでよい"),
                self._on_done,
                True,
            )
        )

    def _flip(self, setting: str) -> None:
        self.shell.change(setting, not self.shell.settings[setting])
        self.invalidate()

    def draw(self, canvas: "Canvas") -> None:
        for index, colour in enumerate(_COLOURS):
            canvas.rounded(_MARGIN + index * _SWATCH + 3, _SWATCH_Y, _SWATCH - 6, 46, colour, 6)


create = PictureCheck
