"""The notes of a record, a page at a time, beside the position that each is about."""

from tenohira.games.shogi.screens.reviewing.diagram_screen import DiagramScreen
from tenohira.games.shogi.screens.reviewing.remarks import explanation, has_note
from tenohira.ui.font import BODY
from tenohira.ui.language import tr
from tenohira.ui.widgets import Label
from tenohira.ui.wrap import wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tenohira.ui.widgets import Choice


class Comment(DiagramScreen):
    """One button reads on: to the next page, and then to the next move with a note."""

    name = "comment"

    def build(self) -> None:
        x, y, width, height = self.add_diagram()
        tops = range(y, y + height - BODY.height + 1, BODY.height)
        self.lines = [self.add(Label((x, top, width, BODY.height), "")) for top in tops]
        self.show()

    def show(self) -> None:
        study, desk = self.study, self.desk
        self.show_position()
        self._pieces: Iterator[str] = study.comment()
        self._text = "" if study.line else explanation(desk, study.ply)  # what is not yet read
        self._text += "\n" * bool(self._text)
        self._next_note = study.ply + 1
        while self._next_note <= len(study.moves) and not has_note(desk, self._next_note):
            self._next_note += 1
        self._turn_page()

    def _turn_page(self) -> None:
        lines = self._read_page()
        for label, line in zip(self.lines, lines + [""] * len(self.lines)):
            label.set(line)
            self._text = self._text[self._text.find(line) + len(line) :]
        self._text = self._text.lstrip()
        more: Choice = "more", tr("More", "続き"), self._turn_page
        if not self._text:
            has_next = self._next_note <= len(self.study.moves)
            more = "more", tr("Next", "次へ"), self._read_next if has_next else None
        edit = self.desk.edit_note if self.desk.can_take_note() else None
        self.show_buttons(
            (
                ("close", tr("Close", "閉じる"), self.on_outside),
                ("edit", tr("Edit", "編集"), edit),
                more,
            )
        )

    def _read_page(self) -> "list[str]":
        """Only a little more than a page is held, since a comment may be of any length."""
        while True:
            lines = wrap(self._text.rstrip(), BODY, self.lines[0].w)
            piece = None if len(lines) > len(self.lines) else next(self._pieces, None)
            if piece is None:
                return lines[: len(self.lines)]
            self._text = (self._text + piece).lstrip()

    def _read_next(self) -> None:
        self.go_to(self._next_note)

    def on_outside(self) -> None:
        self.shell.pop_soon()
