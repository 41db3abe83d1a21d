"""Playing one side of a book line or of a record, and being corrected on leaving it."""

import time

from micropython import const

from tenohira.games.shogi.notation import last_move_text, move_text
from tenohira.games.shogi.screens.board_view import board
from tenohira.games.shogi.screens.board_view.board_screen import WARNING
from tenohira.games.shogi.screens.board_view.study_screen import StudyScreen
from tenohira.games.shogi.screens.naming import show_new_names
from tenohira.games.shogi.screens.table import side_name
from tenohira.games.shogi.studying.drill import Drill
from tenohira.games.shogi.studying.study import Study
from tenohira.ui import theme
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.records.shelf import Span
    from tenohira.games.shogi.screens.table import Table
    from tenohira.games.shogi.studying.names import Progress
    from tenohira.ui.screen import Ticks
    from tenohira.ui.widgets import Action

_REPLY_MS = const(400)  # the player's move shows alone for this long


class Practice(StudyScreen):
    name = "practice"

    def __init__(self, table: "Table", span: "Span", back: "Action", side: int) -> None:
        super().__init__(table)
        file = open(span[0], "rb")  # noqa: SIM115 (until close)
        file.seek(span[1])
        self.study = Study(file, span[2], self.position)
        self.drill = Drill(self.study, side)
        self._back = back
        self._named: Progress | None = None
        self._western = bool(table.preferences["western"])
        self._reply_due: Ticks | None = None

    def build(self) -> None:
        self._buttons = self.add_board(
            (
                ("back", tr("Back", "戻る"), self._back),
                ("side", tr("Swap", "先後"), self._swap),
                ("hint", tr("Hint", "ヒント"), self._hint),
                ("play", tr("Play", "対局"), self._play_on),
                ("again", tr("Again", "最初へ"), self._again),
            )
        )
        self._show()

    def _show(self) -> None:
        drill, game = self.drill, self.study.game
        position, over, mine = game.position, drill.is_over(), drill.is_my_turn()
        self.board.flip(bool(drill.side))
        colour = board.BLUE if mine else board.RED
        self.board.set_position(position, game.last_move(), colour, position.checked_king())
        self.allow_moves(position if mine and not over else None, self._play)
        for side, plate in enumerate(self.plates):
            name = tr("You", "あなた") if side == drill.side else tr("Line", "手本")
            plate.set(name, side_name(side, game.start), side == position.side and not over)
        self._buttons[2].enable(not over)
        self._buttons[3].enable(not game.outcome())
        self._buttons[4].primary = over
        self._buttons[4].invalidate()
        left = tr("Move 1", "初手")
        if game.moves:
            left = tr("%d. %s", "%d手目 %s") % (
                self.study.ply,
                last_move_text(game, self._western),
            )
        self._reply_due = None
        if not over:
            self.status.set(left, tr("Your move", "あなたの番") if mine else "", theme.ACCENT)
            if not mine:
                self._reply_due = time.ticks_add(time.ticks_ms(), _REPLY_MS)
        elif drill.slips:
            slips = tr("The end. Slips: %d", "終了　ミス%d回") % drill.slips
            self.status.set(left, slips, theme.ACCENT)
        else:
            self.status.set(left, tr("The end. No slips!", "終了　全問正解！"), theme.GREEN)

    def _play(self, move: int) -> None:
        if self.drill.play(move):
            self.shell.click()
            self._show()
        else:
            self._reveal(tr("Not %s", "%sではなく") % self._text(move), WARNING)

    def _hint(self) -> None:
        if not self.busy():
            self._reveal("", theme.ACCENT)

    def _reveal(self, left: str, colour: int) -> None:
        move = self.drill.reveal()
        self._show()
        self.board.hint(move)
        right = tr("The line is %s", "手本は%s") % self._text(move)
        self.status.set(left or self.status.shown[0], right, colour)

    def _text(self, move: int) -> str:
        return move_text(self.position, move, self.study.game.last_move(), self._western)

    def _again(self) -> None:
        self.drill.restart(self.drill.side)
        self._show()

    def _swap(self) -> None:
        self.drill.restart(1 - self.drill.side)
        self._show()

    def _play_on(self) -> None:
        relay = self.table.relay
        relay.switch(relay.open_new_game, self.study.game, self.drill.side)

    def tick(self, now: "Ticks") -> "int | None":
        if self._reply_due is None:
            return None
        wait = time.ticks_diff(self._reply_due, now)
        if wait > 0:
            return wait
        self.drill.reply()
        self.shell.click()
        self._show()
        if not self.drill.is_over():
            self._named = show_new_names(self.status, self.study.game, self._named)
        return None

    def busy(self) -> bool:
        return self._reply_due is not None

    def close(self) -> None:
        self.study.stream.close()
        super().close()

    def state(self) -> "dict[str, object]":
        drill, study = self.drill, self.study
        facts = {
            "sfen": study.game.sfen(),
            "ply": study.ply,
            "line": study.line,
            "side": drill.side,
            "slips": drill.slips,
            "over": drill.is_over(),
        }
        return {"practice": facts}
