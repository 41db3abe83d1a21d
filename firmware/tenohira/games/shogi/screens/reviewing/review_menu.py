"""The review's menu, under each side's strategy and castle."""

from micropython import const

from tenohira.games.shogi.game import MAX_PLIES
from tenohira.ui import theme
from tenohira.ui.font import SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.reviewing.review import Review
    from tenohira.ui.widgets import Action, Choice

_COLUMNS = const(3)
_WIDTH = const(236)
_ROW = const(30)


class _Entry(Button):
    """It closes the menu, and acts when the menu's code is gone."""

    def on_tap(self, x: int, y: int) -> None:
        shell = self.screen.shell
        shell.pop()
        if self.action:
            shell.defer(self.action)


class ReviewMenu(Screen):
    name = "review-menu"
    overlay = True

    def __init__(self, review: "Review") -> None:
        super().__init__(review.shell)
        self.review = review

    def _choices(self) -> "list[Choice]":
        """One without an action is greyed out."""
        review, desk, study = self.review, self.review.desk, self.review.study
        playable = not study.game.outcome() and study.ply < MAX_PLIES
        goes_on, can_drop = study.ply < len(study.moves), desk.span and study.line > 0
        return [
            ("engine", tr("Engine", "検討"), self._open_engine),
            ("analysis", tr("Analysis", "棋譜解析"), desk.analyse),
            ("play", tr("Play on", "指し継ぐ"), review.play_from_here if playable else None),
            ("sente-name", tr("▲ Name", "▲名前"), self._renaming(0)),
            ("gote-name", tr("△ Name", "△名前"), self._renaming(1)),
            (
                "edit",
                tr("Edit note", "解説を書く"),
                desk.edit_note if desk.can_take_note() else None,
            ),
            ("first", tr("|◀ Start", "|◀ 最初"), review.go_to_start),
            ("autoplay", tr("Autoplay", "自動再生"), review.autoplay if goes_on else None),
            ("last", tr("End ▶|", "最後 ▶|"), review.go_to_end),
            ("flip", tr("Flip", "反転"), review.flip),
            ("drop", tr("Delete line", "変化を削除"), self._ask_to_drop if can_drop else None),
            ("practise", tr("Practise", "練習"), self._practise if desk.span else None),
            ("close", tr("Close", "閉じる"), review.show),
        ]

    def build(self) -> None:
        desk, choices = self.review.desk, self._choices()
        texts = [text for text in (self._shapes_of(0), self._shapes_of(1)) if text]
        if not desk.span:
            texts.append(
                tr(
                    "Only a game in the library can be edited",
                    "編集できるのは棋譜一覧の対局だけです",
                )
            )
        height = (len(choices) + _COLUMNS - 1) // _COLUMNS * _ROW + len(texts) * 15 + 10
        x, y = (self.width - _WIDTH) // 2, self.height - height
        self.box = x, y, _WIDTH, height
        for text in texts:
            text = SMALL.fit(text, _WIDTH - 12)
            self.add(Label((x + 6, y + 5, _WIDTH - 12, 15), text, SMALL, theme.ACCENT))
            y += 15
        width = (_WIDTH - 4) // _COLUMNS
        for index, (id, text, action) in enumerate(choices):
            row, column = divmod(index, _COLUMNS)
            columns = _COLUMNS - column if id == "close" else 1
            box = x + 2 + column * width, y + 6 + row * _ROW, columns * width, _ROW
            self.add((Button if id == "drop" else _Entry)(box, id, text, action))

    def _shapes_of(self, side: int) -> str:
        shapes, ply, latest = self.review.desk.shapes, self.review.study.main_ply(), ["", ""]
        for key in sorted(shapes):
            if key >> 2 <= ply and key >> 1 & 1 == side:
                latest[key & 1] = shapes[key]
        return latest[0] + tr(", ", "・") + latest[1][1:] if all(latest) else "".join(latest)

    def _open_engine(self) -> None:
        self.review.desk.show(self.review.desk.open_engine)

    def _practise(self) -> None:
        """As the side at the bottom of the board."""
        desk, relay = self.review.desk, self.review.desk.table.relay
        if desk.span:
            back = relay.link(relay.open_review, desk.span, desk.back, desk.study.main_ply())
            relay.switch(relay.open_practice, desk.span, back, int(desk.flipped))

    def _renaming(self, side: int) -> "Action | None":
        desk = self.review.desk
        return (lambda: desk.show(lambda: desk.open_keyboard(side))) if desk.span else None

    def _drop(self) -> None:
        self.review.desk.show(self.review.desk.drop_variation)

    def _ask_to_drop(self) -> None:
        for button in self.widgets:
            if isinstance(button, Button) and button.id == "drop":
                button.id, button.action = "yes", self._drop
                button.set(tr("Really?", "本当に削除"), theme.ACCENT)

    def on_outside(self) -> None:
        self.shell.pop()
