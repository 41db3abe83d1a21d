"""An on-screen keyboard: Latin letters, both kana, and the kanji of shogi's moves.

Characters are taken by slices, because MicroPython keeps for ever each one taken by index.
"""

from micropython import const

from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import BODY, SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, Label, Widget, button_row, title_bar
from tenohira.ui.wrap import wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tenohira.ui.canvas import Canvas
    from tenohira.ui.host import Host
    from tenohira.ui.widgets import Action

_COLUMNS = const(10)
_ROWS = const(5)
_VOICE = "゛"  # this key turns the kana before the cursor into the next of its _FORMS
# In pairs, which one button steps through.
_PAGES = (
    "1234567890qwertyuiopasdfghjkl'zxcvbnm,.-!?:;()+=/*",
    '1234567890QWERTYUIOPASDFGHJKL"ZXCVBNM,.-!?#%&@_<>~',
    "あかさたなはまやらわいきしちにひみゆりを"
    "うくすつぬふむよるんえけせてねへめ、れーおこそとのほも。ろ゛",
    "アカサタナハマヤラワイキシチニヒミユリヲ"
    "ウクスツヌフムヨルンエケセテネヘメ・レーオコソトノホモ。ロ゛",
    "１２３４５６７８９▲一二三四五六七八九△"
    "歩香桂銀金角飛玉と馬龍成不打同右左上引寄先後手王詰好悪勝！？",
)  # fmt: skip
_FORMS = (
    " あぁ いぃ うぅ えぇ おぉ かが きぎ くぐ けげ こご さざ しじ すず せぜ そぞ ただ ちぢ つっづ"
    " てで とど はばぱ ひびぴ ふぶぷ へべぺ ほぼぽ やゃ ゆゅ よょ"
    " アァ イィ ウゥヴ エェ オォ カガ キギ クグ ケゲヶ コゴ サザ シジ スズ セゼ ソゾ タダ"
    " チヂ ツッヅ テデ トド ハバパ ヒビピ フブプ ヘベペ ホボポ ヤャ ユュ ヨョ "
)
_CURSOR = "|"


class Keys(Widget):
    """Scripts tap a key as `key-` and its character."""

    screen: "Keyboard"
    opaque = True
    _pressed = -1

    def set(self, page: str) -> None:
        self._keys = [page[at : at + 1] for at in range(len(page))]
        self.invalidate()

    def _corner(self, key: int) -> "tuple[int, int]":
        row, column = divmod(key, _COLUMNS)
        return column * (self.w // _COLUMNS), self.y + row * (self.h // _ROWS)

    def _press(self, key: int) -> None:
        for each in (self._pressed, key) if key != self._pressed else ():
            if each >= 0:
                x, y = self._corner(each)
                self.screen.invalidate(x, y, self.w // _COLUMNS, self.h // _ROWS)
        self._pressed = key

    def on_down(self, x: int, y: int) -> None:
        key = (y - self.y) * _ROWS // self.h * _COLUMNS + x * _COLUMNS // self.w
        self._press(key if self.contains(x, y) else -1)

    def on_drag(self, x: int, y: int) -> None:
        self.on_down(x, y)

    def on_up(self, x: int, y: int) -> None:
        key = self._pressed
        self._press(-1)
        if key >= 0 and self.contains(x, y):
            self.screen.type(self._keys[key])

    def draw(self, canvas: "Canvas") -> None:
        width, height = self.w // _COLUMNS, self.h // _ROWS
        canvas.fill(0, self.y, self.w, self.h, theme.BACKGROUND)
        for row in range(_ROWS):
            y = self.y + row * height
            for column in range(_COLUMNS if y < canvas.bottom and y + height > canvas.top else 0):
                x, key = column * width, row * _COLUMNS + column
                if canvas.left - width < x < canvas.right:
                    face = theme.PRESSED if key == self._pressed else theme.BUTTON
                    canvas.fill(x, y + 1, width - 1, height - 1, face)
                    top = y + (height - BODY.height >> 1)
                    text, font = self._keys[key], BODY
                    if text == _VOICE:
                        text, font = "小゛", SMALL
                    canvas.text(text, x + width // 2, top, theme.TEXT, font, CENTRE)

    def targets(self) -> "list[str]":
        return ["key-" + key for key in self._keys]

    def locate(self, name: str) -> "tuple[int, int] | None":
        if not name.startswith("key-") or name[4:] not in self._keys:
            return None
        x, y = self._corner(self._keys.index(name[4:]))
        return x + self.w // _COLUMNS // 2, y + self.h // _ROWS // 2


class Keyboard(Screen):
    """Edits a text of up to `limit` characters. Either callback is to close the screen."""

    name = "keyboard"

    def __init__(
        self,
        shell: "Host",
        title: str,
        text: str,
        limit: int,
        on_done: "Callable[[str], None]",
        on_cancel: "Action",
    ) -> None:
        super().__init__(shell)
        self._title, self._limit = title, limit
        self._on_done, self._on_cancel = on_done, on_cancel
        self.text = self._kept = text  # the second is what may be dropped without asking
        self._cursor = len(text)
        self._page = int(tr("0", "2"))

    def build(self) -> None:
        title_bar(self, self._title, self._cancel)
        done = Button(
            (self.width - 42, 0, 42, theme.BAR), "done", tr("OK", "決定"), self._done, True
        )
        self.add(done)
        height = _ROWS * (24 if self.width > self.height else 30)
        top = self.height - theme.BAR - height
        tops = range(theme.BAR + 4, top - BODY.height, BODY.height)
        self._lines = [self.add(Label((4, y, self.width - 8, BODY.height), "")) for y in tops]
        self._keys = self.add(Keys((0, top, self.width, height), "key"))
        self._keys.set(_PAGES[self._page])
        choices = (
            ("latin", "a A", lambda: self._turn(0)),
            ("kana", "あア", lambda: self._turn(2)),
            ("kanji", "歩", lambda: self._turn(4)),
            ("space", tr("Spc", "空白"), lambda: self.type(" ")),
            ("left", "←", lambda: self._edit(self.text, self._cursor - 1)),
            ("right", "→", lambda: self._edit(self.text, self._cursor + 1)),
            ("erase", tr("Del", "削除"), self._erase),
        )
        button_row(self, choices)
        self._edit(self.text, self._cursor)

    def _turn(self, page: int) -> None:
        self._page = min(page + (self._page == page), len(_PAGES) - 1)
        self._keys.set(_PAGES[self._page])

    def type(self, key: str) -> None:
        before, after = self.text[: self._cursor], self.text[self._cursor :]
        if key == _VOICE:
            at = _FORMS.find(before[-1:]) if before[-1:].strip() else -1
            if at < 0:
                return
            at = at + 1 if _FORMS[at + 1 : at + 2] != " " else _FORMS[:at].rfind(" ") + 1
            before, key = before[:-1], _FORMS[at : at + 1]
        elif len(self.text) >= self._limit:
            return self.shell.toast(tr("%d characters at most", "%d文字までです") % self._limit)
        self._edit(before + key + after, len(before) + 1)

    def _erase(self) -> None:
        at = self._cursor
        if at:
            self._edit(self.text[: at - 1] + self.text[at:], at - 1)

    def _edit(self, text: str, cursor: int) -> None:
        self.text, self._cursor = text, min(max(cursor, 0), len(text))
        before = text[: self._cursor].replace(_CURSOR, "¦")
        lines = wrap(before + _CURSOR + text[self._cursor :], BODY, self.width - 8)
        row = [_CURSOR in line for line in lines].index(True)
        lines = lines[max(row + 1 - len(self._lines), 0) :] + [""] * len(self._lines)
        for label, line in zip(self._lines, lines):
            label.set(line)

    def _done(self) -> None:
        self.shell.defer(lambda: self._on_done(self.text.strip()))

    def _cancel(self) -> None:
        if self.text == self._kept:
            self._on_cancel()
        else:
            self._kept = self.text
            self.shell.toast(tr("Tap again to discard", "もう一度タップで破棄します"))

    def state(self) -> "dict[str, object]":
        return {"text": self.text}
