"""A move's comment, a page at a time, over the half of the board where the move is not."""

from micropython import const

from tenohira.games.shogi.codes import target_of
from tenohira.ui import theme
from tenohira.ui.font import BODY
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, Label
from tenohira.ui.wrap import wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.reviewing.review import Review
    from tenohira.ui.host import Host

_PAD = const(6)


class Comment(Screen):
    """Its one button reads on: to the next page, and then to the next move with a comment."""

    name = "comment"
    overlay = True

    def __init__(self, shell: "Host", review: "Review") -> None:
        super().__init__(shell)
        self.review = review
        self._pieces = review.study.comment()
        self.text = ""  # this page, and the start of the next

    def build(self) -> None:
        study, board = self.review.study, self.review.board
        count = 4 if self.width > self.height else 6
        height, width = count * BODY.height + theme.BAR + 2 * _PAD, self.width - 4
        move = study.game.last_move()
        square = board.box_of(target_of(move)) if move else None
        bottom = board.layout.status_top
        y = 0 if square and square[1] + 12 > bottom // 2 else bottom - height
        self.box = 2, y, width, height
        lines = self._read_page(count, width - 2 * _PAD)
        self._rest = self.text
        for line in lines:
            self.add(Label((2 + _PAD, y + _PAD, width - 2 * _PAD, BODY.height), line))
            self._rest = self._rest[self._rest.find(line) + len(line) :]
            y += BODY.height
        self._rest = self._rest.lstrip()
        self.ply = study.ply + 1
        while self.ply <= len(study.moves) and not study.has_comment(self.ply):
            self.ply += 1
        y = self.box[1] + height - theme.BAR - 4
        more = self._read_on if self._rest or self.ply <= len(study.moves) else None
        text = tr("More", "続き") if self._rest else tr("Next note", "次の解説")
        self.add(Button((_PAD, y, 80, theme.BAR), "close", tr("Close", "閉じる"), self.on_outside))
        self.add(Button((width - 82, y, 80, theme.BAR), "more", text, more))

    def _read_page(self, count: int, width: int) -> "list[str]":
        """Only a little more than a page is held, since a comment may be of any length."""
        while True:
            lines = wrap(self.text.rstrip(), BODY, width)
            piece = None if len(lines) > count else next(self._pieces, None)
            if piece is None:
                return lines[:count]
            self.text = (self.text + piece).lstrip()

    def _read_on(self) -> None:
        self.text = self._rest
        if not self.text:
            self.review.go_to(self.ply)
            self._pieces = self.review.study.comment()
        self.rebuild()

    def on_outside(self) -> None:
        self.shell.pop()


create = Comment
