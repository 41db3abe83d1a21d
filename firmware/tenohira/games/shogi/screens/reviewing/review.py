"""Steps through a record. A move made on the board is followed if recorded, or else tried out."""

from array import array
from io import BytesIO

from tenohira.games.shogi.game import MAX_PLIES
from tenohira.games.shogi.notation import last_move_text, move_text
from tenohira.games.shogi.records.save_format import dumps
from tenohira.games.shogi.screens.board_view.board_screen import WARNING
from tenohira.games.shogi.screens.board_view.study_screen import StudyScreen
from tenohira.games.shogi.screens.study_words import ending_text, player_name
from tenohira.games.shogi.screens.wording import side_name
from tenohira.games.shogi.studying.study import TRIAL, Study
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE, RIGHT
from tenohira.ui.font import BODY
from tenohira.ui.language import tr
from tenohira.ui.widgets import Label, button_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.records.record import Record
    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.host import Host
    from tenohira.ui.widgets import Action

    Source = Record | tuple[str, int, int]  # a record, or its path, offset and length


class Review(StudyScreen):
    """`back` leaves it, by default for the game in play."""

    name = "review"

    def __init__(
        self, shell: "Host", table: "Table", source: "Source", back: "Action | None" = None
    ) -> None:
        super().__init__(table)
        if isinstance(source, tuple):
            file = open(source[0], "rb")  # noqa: SIM115 (until close)
            file.seek(source[1])
            self.study = Study(file, source[2], self.position)
        else:
            text = dumps(source, True).encode()
            self.study = Study(BytesIO(text), len(text), self.position)
        self.back = back or shell.pop
        self.western = bool(table.preferences["western"])
        # The main line's analysis, as far as it has got. See shogi.analysis.
        self.scores, self.best = array("h"), array("H")
        self.mistakes: dict[int, int] = {}
        self._open_cover: Action | None = None  # a screen to open over this one at the next tick
        self.board.flipped = self.study.people == [False, True]

    def build(self) -> None:
        first = (
            ("back", "", self.leave),
            ("menu", tr("More", "操作"), self.swap_buttons),
            ("list", "", self.list_moves),
            ("comment", tr("Note", "解説"), self.open_comment),
            ("previous", "◀", self.step_back),
            ("next", "▶", self.step_on),
        )
        others = (
            ("play", tr("Play", "対局"), self.play_from_here),
            ("close", tr("More", "操作"), self.swap_buttons),
            ("analysis", tr("Eval", "解析"), self.analyse),
            ("flip", tr("Flip", "反転"), self.flip),
            ("first", "|◀", self.go_to_start),
            ("last", "▶|", self.go_to_end),
        )
        self._buttons = self.add_board(first)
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

    def swap_buttons(self) -> None:
        self._show_row(self._buttons[0].visible)

    def list_moves(self) -> None:
        self._open_cover = self._open_move_list

    def analyse(self) -> None:
        self._open_cover = self._open_analysis

    def _open_move_list(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.reviewing.move_list import MoveList

            show(MoveList(self.shell, self))

    def _open_analysis(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.reviewing.graph import Analysis

            show(Analysis(self.shell, self))

    def open_comment(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.reviewing.comment import Comment

            show(Comment(self.shell, self))

    def play_from_here(self) -> None:
        relay = self.table.relay
        relay.switch(relay.open_new_game, self.study.game)

    def flip(self) -> None:
        self.board.flip(not self.board.flipped)
        self.rebuild()

    def step_back(self) -> None:
        self.go_to(self.study.ply - 1)

    def step_on(self) -> None:
        self.go_to(self.study.ply + 1)

    def go_to_start(self) -> None:
        self.go_to(0)

    def go_to_end(self) -> None:
        self.go_to(len(self.study.moves))

    def go_to(self, ply: int) -> None:
        self.study.go_to(ply)
        self._show_row(False)
        self.show()

    def _play(self, move: int) -> None:
        self.study.play(move)
        self.shell.click()
        self.show()

    def leave(self) -> None:
        if self.study.line:
            self.study.leave()
            self.show()
        else:
            self.back()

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
        self._others[0].enable(not game.outcome() and ply < MAX_PLIES)
        previous.enable(ply > 0)
        following.enable(ply < len(study.moves))
        left = tr("Start", "開始局面")
        if ply:
            left = tr("%d. %s", "%d手目 %s") % (ply, last_move_text(game, self.western))
        self.status.set(left, *self._remark())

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

    def correction(self) -> str:
        """The mistake that comes next, and the better move."""
        game, ply = self.study.game, self.study.ply
        played, better = [
            move_text(game.position, move, game.last_move(), self.western)
            for move in (self.study.moves[ply], self.best[ply])
        ]
        return "%s? → %s" % (played, better)

    def tick(self, now: int) -> None:
        if self._open_cover:
            open_cover, self._open_cover = self._open_cover, None
            self.widgets, self._buttons, self._others = [], [], []  # to make room
            open_cover()

    def close(self) -> None:
        self.study.stream.close()
        super().close()

    def state(self) -> "dict[str, object]":
        study = self.study
        review = {"ply": study.ply, "line": study.line, "sfen": study.game.sfen()}
        return {"review": review}
