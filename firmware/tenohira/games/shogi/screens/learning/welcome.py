"""What a newcomer is offered: the lessons and, in English, the letter pieces.

The card lies over the far half of the board and blocks no first move. A stroke elsewhere ends it.
"""

from micropython import const

from tenohira.files import beside
from tenohira.games.shogi import codes
from tenohira.ui import theme
from tenohira.ui.font import BODY, SMALL
from tenohira.ui.language import tr
from tenohira.ui.sprites import Sheet
from tenohira.ui.widgets import Button, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.playing.play import Play
    from tenohira.ui.canvas import Canvas

_WIDTH = const(224)
_SAMPLE = const(24)
_SAMPLES = (codes.ROOK, codes.GOLD, codes.SILVER)


class Welcome(Widget):
    interactive = True

    def __init__(self, play: "Play") -> None:
        in_english = tr("en", "") != ""
        height = 100 if in_english else 46
        x, bottom, width, _ = play.board.layout.cell(4, 5)
        x, y = x + (width - _WIDTH) // 2, bottom - 4 - height
        super().__init__((x, y, _WIDTH, height))
        self._play = play
        self._pressed = False
        self._samples = _letter_samples(play) if in_english else []
        self._question = tr("New to shogi?", "はじめての方へ")
        play.add(self)
        relay = play.table.relay
        box = x + 114, y + height - 39, 102, 32
        lessons = Button(box, "lessons", tr("Lessons", "レッスン"), relay.link(relay.open_lessons))
        lessons.primary = True
        self._buttons = [play.add(lessons)]
        if in_english:
            box = x + 114, y + 24, 102, 32
            self._buttons.append(play.add(Button(box, "letters", self._offer(), self._swap)))

    def _offer(self) -> str:
        return "Back to kanji" if self._play.table.preferences["letters"] else "Use these"

    def _swap(self) -> None:
        table = self._play.table
        letters = int(not table.preferences["letters"])
        table.preferences.update({"letters": letters, "western": letters})  # moves too have kanji
        table.save_preferences()
        self._buttons[1].set(self._offer())
        self._play.board.invalidate()

    def draw(self, canvas: "Canvas") -> None:
        x, y = self.x, self.y
        canvas.rounded(x, y, _WIDTH, self.h, theme.ACCENT, 6)
        canvas.rounded(x + 1, y + 1, _WIDTH - 2, self.h - 2, theme.PANEL, 6)
        canvas.text(self._question, x + 10, y + self.h - 32, theme.TEXT, BODY)
        if self._samples:
            canvas.text("Letter pieces show their own moves.", x + 10, y + 7, theme.TEXT, SMALL)
        for sample in self._samples:
            canvas.image(sample, x + 10, y + 28, _SAMPLE, _SAMPLE)
            x += _SAMPLE + 8

    def on_down(self, x: int, y: int) -> None:
        self._pressed = True

    def on_up(self, x: int, y: int) -> None:
        self._pressed = False

    def on_tap(self, x: int, y: int) -> None:
        self._withdraw()

    def watch(self) -> None:
        """Call while the stylus is down."""
        if not (self._pressed or any([button.pressed for button in self._buttons])):
            self._withdraw()

    def _withdraw(self) -> None:
        play = self._play
        play.table.newcomer, play.welcome = False, None
        self.invalidate()
        play.widgets = [
            each for each in play.widgets if each is not self and each not in self._buttons
        ]


def _letter_samples(play: "Play") -> "list[bytearray]":
    """As pixels, so that no second sheet stays open."""
    sheet = Sheet(beside(beside(__file__, "")[:-1], "art/letters.spr"))
    samples = []
    for kind in _SAMPLES:
        samples.append(bytearray(2 * _SAMPLE * _SAMPLE))
        play.shell.canvas.compose(sheet, kind, theme.WOOD, samples[-1])
    sheet.close()
    return samples
