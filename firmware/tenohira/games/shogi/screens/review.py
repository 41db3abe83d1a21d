"""Steps through a record. A move made on the board is followed if recorded, or else tried out."""

from array import array
from io import BytesIO

from tenohira.games.shogi.notation import last_move_text, move_text
from tenohira.games.shogi.save_format import dumps
from tenohira.games.shogi.screens.board_screen import WARNING
from tenohira.games.shogi.screens.relay import switch
from tenohira.games.shogi.screens.study_screen import StudyScreen
from tenohira.games.shogi.screens.study_words import ending_text, player_name
from tenohira.games.shogi.screens.wording import side_name
from tenohira.games.shogi.study import TRIAL, Study
from tenohira.games.shogi.table import SCREENS
from tenohira.paging import paged
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE, RIGHT
from tenohira.ui.font import BODY
from tenohira.ui.language import tr
from tenohira.ui.widgets import Label, button_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tenohira.games.shogi.record import Record
    from tenohira.games.shogi.table import Table
    from tenohira.shell.shell import Shell

    Source = Record | tuple[str, int, int]  # a record, or its path, offset and length
    Back = tuple[Any, ...]


class Review(StudyScreen):
    """`back` is the screen to return to and its arguments; by default, the game in play."""

    name = "review"

    @paged
    def __init__(
        self, shell: "Shell", table: "Table", source: "Source", back: "Back" = ()
    ) -> None:
        super().__init__(table)
        if isinstance(source, tuple):
            file = open(source[0], "rb")  # noqa: SIM115 (until close)
            file.seek(source[1])
            self.study = Study(file, source[2], self.position)
        else:
            text = dumps(source, True).encode()
            self.study = Study(BytesIO(text), len(text), self.position)
        self.back = back
        self.western = bool(table.preferences["western"])
        # The main line's analysis, as far as it has got. See shogi.analysis.
        self.scores, self.best = array("h"), array("H")
        self.mistakes: dict[int, int] = {}
        self.cover = ""  # a screen to open over this one at the next tick
        self.board.flipped = self.study.people == [False, True]

    @paged
    def build(self) -> None:
        first = (
            ("back", ""),
            ("menu", tr("More", "操作")),
            ("list", ""),
            ("comment", tr("Note", "解説")),
            ("previous", "◀"),
            ("next", "▶"),
        )
        second = (
            ("play", tr("Play", "対局")),
            ("close", tr("More", "操作")),
            ("analysis", tr("Eval", "解析")),
            ("flip", tr("Flip", "反転")),
            ("first", "|◀"),
            ("last", "▶|"),
        )
        self._buttons = self.add_board([self.command(*pair) for pair in first])
        others = [self.command(*pair) for pair in second]
        # A second row stands in for a menu, whose code would cost a Pico 7 KB more.
        self._others = button_row(self, others, self._buttons[0].y, self._buttons[0].h)
        self._others[1].primary = True
        self._show_row(False)
        for side, name in enumerate(self.study.names):
            # Under the plate's first line, and in the one font that has every common kanji.
            x, y, width, height = self.board.layout.plates[self.board.end_of(side)]
            box = x, y + height - 15, width - 2, 15
            name = BODY.fit(player_name(name), width - 2)
            self.add(Label(box, name, BODY, theme.TEXT, CENTRE if self.landscape else RIGHT))
        self.show()

    def _show_row(self, others: bool) -> None:
        for button in self._buttons + self._others:
            button.show((button in self._others) == others)

    @paged
    def obey(self, name: str) -> None:
        study = self.study
        if name in ("menu", "close"):
            self._show_row(name == "menu")
        elif name == "list":
            self.cover = "move_list"
        elif name == "analysis":
            self.cover = "graph"
        elif name == "comment":
            self.shell.open(SCREENS + "comment", self)
        elif name == "play":
            switch(self.table, "new_game", study.game)
        elif name == "flip":
            self.board.flip(not self.board.flipped)
            self.rebuild()
        elif name == "back":
            self._leave()
        else:
            ends = {"first": 0, "last": len(study.moves), "previous": study.ply - 1}
            self.go_to(ends.get(name, study.ply + 1))

    def go_to(self, ply: int) -> None:
        self.study.go_to(ply)
        self._show_row(False)
        self.show()

    def _play(self, move: int) -> None:
        self.study.play(move)
        self.shell.click()
        self.show()

    @paged
    def _leave(self) -> None:
        if self.study.line:
            self.study.leave()
            self.show()
        elif self.back:
            switch(self.table, *self.back)
        else:
            self.shell.pop()

    @paged
    def show(self) -> None:
        study = self.study
        game, ply = study.game, study.ply
        position = game.position
        checked = position.checked_king()
        self.board.set_position(position, game.last_move(), checked=checked)
        self.allow_moves(position, self._play)
        for side in (0, 1):
            self.plates[side].set(side_name(side, game.start), "", side == position.side)

        forked = bool(study.choices())
        back, _, moves, comment, previous, following = self._buttons
        back.set(tr("Main", "本譜") if study.line else tr("Back", "戻る"))
        moves.id = "variations" if forked else "list"
        text = tr("Alt.", "変化") if forked else tr("List", "棋譜")
        moves.set(text, theme.ACCENT if forked else theme.TEXT)
        comment.enable(study.has_comment(ply))
        comment.set(comment.text, theme.ACCENT)
        self._others[0].enable(not game.outcome())
        previous.enable(ply > 0)
        following.enable(ply < len(study.moves))
        left = tr("Start", "開始局面")
        if ply:
            left = tr("%d. %s", "%d手目 %s") % (ply, last_move_text(game, self.western))
        self.status.set(left, *self._remark())

    @paged
    def _remark(self) -> "tuple[str, int]":
        study = self.study
        game, ply, outcome = study.game, study.ply, study.outcome()
        if outcome:
            return tr("%s: %s", "%s（%s）") % ending_text(outcome, game.start), theme.ACCENT
        if study.line == TRIAL:
            return tr("Trying a line", "検討中"), theme.ACCENT
        if study.line:
            return tr("Variation", "変化手順"), theme.ACCENT
        if ply in self.mistakes:
            self.board.hint(self.best[ply])
            return self.correction(), WARNING
        if ply < len(self.scores):
            score = self.scores[ply]
            lead = tr("mates", "詰み") if abs(score) >= 9999 else "+%d" % abs(score)
            return "▲△"[score < 0] + " " + lead, theme.TEXT
        return tr("of %d", "全%d手") % len(study.moves), theme.MUTED

    @paged
    def correction(self) -> str:
        """The mistake that comes next, and the better move."""
        game, ply = self.study.game, self.study.ply
        played, better = [
            move_text(game.position, move, game.last_move(), self.western)
            for move in (self.study.moves[ply], self.best[ply])
        ]
        return "%s? → %s" % (played, better)

    def tick(self, now: int) -> None:
        if self.cover:
            screen, self.cover = self.cover, ""
            self.widgets, self._buttons, self._others = [], [], []  # to make room
            self.shell.open(SCREENS + screen, self)

    def close(self) -> None:
        self.study.stream.close()
        super().close()

    @paged
    def state(self) -> "dict[str, object]":
        study = self.study
        review = {"ply": study.ply, "line": study.line, "sfen": study.game.sfen()}
        return {"review": review}


create = Review
