"""Steps through a record. A move made on the board is followed if recorded, or else tried out."""

import time

from tenohira.games.shogi.notation import last_move_text
from tenohira.games.shogi.screens.board_view.arrow import Arrow
from tenohira.games.shogi.screens.board_view.board_screen import BoardScreen
from tenohira.games.shogi.screens.reviewing.remarks import has_note, remark
from tenohira.games.shogi.screens.study_words import ending_text, player_name
from tenohira.games.shogi.screens.wording import side_name
from tenohira.games.shogi.studying.study import TRIAL
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE, RIGHT
from tenohira.ui.font import BODY
from tenohira.ui.language import tr
from tenohira.ui.widgets import Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.reviewing.desk import Desk
    from tenohira.ui.screen import Ticks
    from tenohira.ui.widgets import Choice


class Review(BoardScreen):
    name = "review"

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk.table)
        self.desk = desk
        self.study = desk.study
        self.board.flipped = desk.flipped
        self._playing = False  # by itself
        self._pace = 2  # in seconds
        self._due: Ticks = None

    def build(self) -> None:
        self._buttons = self.add_board(self._choices())
        self.arrow = self.add(Arrow(self.board))
        for side, name in enumerate(self.study.names):
            # Under the plate's first line, and in the one font that has every common kanji.
            x, y, width, height = self.board.layout.plates[self.board.end_of(side)]
            box = x, y + height - 15, width - 2, 15
            name = BODY.fit(player_name(name), width - 2)
            self.add(Label(box, name, BODY, theme.TEXT, CENTRE if self.landscape else RIGHT))
        self.show()

    def _choices(self) -> "tuple[Choice, ...]":
        """One without an action is greyed out."""
        study, desk, ply = self.study, self.desk, self.study.ply
        moves: Choice = "list", tr("List", "棋譜"), desk.list_moves
        note: Choice = (
            "comment",
            tr("Note", "解説"),
            self.open_comment if has_note(desk, ply) else None,
        )
        step: Choice = "next", "▶", self.step_on if ply < len(study.moves) else None
        if self._playing:
            moves = "pace", tr("%d s", "%d秒") % self._pace, self._change_pace
            step = "stop", "■", self._stop
        elif study.choices():
            moves = "variations", tr("Alt.", "変化"), desk.list_moves
        if study.line == TRIAL and desk.span:
            note = "keep", tr("Keep", "保存"), desk.keep_trial
        return (
            ("back", tr("Main", "本譜") if study.line else tr("Back", "戻る"), self.leave),
            ("menu", tr("More", "操作"), self.open_menu),
            moves,
            note,
            ("previous", "◀", self.step_back if ply else None),
            step,
        )

    def _show_buttons(self) -> None:
        for button, (id, text, action) in zip(self._buttons, self._choices()):
            button.id, button.action = id, action
            button.set(
                text,
                theme.ACCENT if id in ("variations", "comment", "keep", "stop") else theme.TEXT,
            )
            button.enable(action is not None)

    def open_menu(self) -> None:
        self._stop()
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.reviewing.review_menu import ReviewMenu

            show(ReviewMenu(self))

    def open_comment(self) -> None:
        self.desk.show(self.desk.open_comment)

    def autoplay(self) -> None:
        self._playing, self._due = True, None
        self._show_buttons()

    def _change_pace(self) -> None:
        self._pace = self._pace * 2 % 15  # 1, 2, 4, 8
        self.autoplay()

    def _stop(self) -> None:
        self._playing = False
        self._show_buttons()

    def play_from_here(self) -> None:
        relay = self.table.relay
        relay.switch(relay.open_new_game, self.study.game)

    def flip(self) -> None:
        self.desk.flipped = not self.desk.flipped
        self.board.flip(self.desk.flipped)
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
        self._playing = False
        self.show()

    def _play(self, move: int) -> None:
        self.study.play(move)
        self._playing = False
        self.shell.click()
        self.show()

    def leave(self) -> None:
        if self.study.line:
            self.study.leave()
            self._playing = False
            self.show()
        else:
            self.desk.back()

    def show(self) -> None:
        study = self.study
        game, ply = study.game, study.ply
        position = game.position
        checked = position.checked_king()
        self.board.set_position(position, game.last_move(), checked=checked)
        self.allow_moves(position, self._play)
        for side in (0, 1):
            self.plates[side].set(side_name(side, game.start), "", side == position.side)
        self._show_buttons()
        left = tr("Start", "開始局面")
        if ply:
            left = tr("%d. %s", "%d手目 %s") % (ply, last_move_text(game, self.desk.western))
        text, colour, move = self._remark()
        self.status.set(left, text, colour)
        self.arrow.set(move)

    def _remark(self) -> "tuple[str, int, int]":
        study = self.study
        if outcome := study.outcome():
            text = tr("%s: %s", "%s（%s）") % ending_text(outcome, study.game.start)
            return text, theme.ACCENT, 0
        if study.line == TRIAL:
            return study.title or tr("Trying a line", "検討中"), theme.ACCENT, 0
        if study.line:
            return tr("Variation", "変化手順"), theme.ACCENT, 0
        said, shape = remark(self.desk), self.desk.shape_at(study.ply)
        if shape and not (said and said[2]):
            return shape, theme.ACCENT, 0
        return said or (tr("of %d", "全%d手") % len(study.moves), theme.MUTED, 0)

    def tick(self, now: "Ticks") -> "int | None":
        if not self._playing:
            return None
        if self._due is None or time.ticks_diff(self._due, now) <= 0:
            if self._due is not None:
                self.study.go_to(self.study.ply + 1)
                self._playing = self.study.ply < len(self.study.moves)
                self.shell.keep_awake()
                self.show()
            self._due = time.ticks_add(now, 1000 * self._pace)
        return time.ticks_diff(self._due, now)
