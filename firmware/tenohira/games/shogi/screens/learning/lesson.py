"""One lesson: its pages and tasks, played on the board under the teacher's words."""

import time

from micropython import const

from tenohira.games.shogi import codes
from tenohira.games.shogi.screens.board_view import board
from tenohira.games.shogi.screens.board_view.study_screen import StudyScreen
from tenohira.games.shogi.screens.learning.layout import LessonLayout
from tenohira.games.shogi.screens.learning.widgets import Dots, Stars, Words
from tenohira.games.shogi.studying.lessons import Course, load_progress, record_task
from tenohira.ui import theme
from tenohira.ui.language import tr
from tenohira.ui.widgets import Button

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.screen import Ticks

_REPLY_MS = const(600)
_TAKE_BACK_MS = const(900)
_PRAISE = theme.rgb(0x1E5A2A)


class LessonScreen(StudyScreen):
    name = "lesson"

    def __init__(self, table: "Table", lesson: int) -> None:
        super().__init__(table)
        table.pieces.close()
        table.open_pieces("-short")
        self._leave = table.relay.link(table.relay.open_lessons, lesson)
        self._course = Course(int(tr("0", "1")))
        self._course.keep_only(lesson)
        self._id, self._tasks = self._course.outline(0)
        flags, marks = load_progress(self.shell.storage).flags(self._id, sum(self._tasks)), ""
        for is_task in self._tasks:
            marks, flags = (marks + flags[:1], flags[1:]) if is_task else (marks + "-", flags)
        self._marks = marks  # for each step: "-" for a page, else "1" if it is done and "0" if not
        self._unsaved = -1  # a task just done
        self._begin(max(marks.find("0"), 0) if "1" in marks else 0)

    def _begin(self, index: int) -> None:
        self._index = index
        self._step = self._course.step(0, index)
        self._step.set_up(self.position)
        self._turn = self._last_move = self._reply = 0
        self._solved = False
        self._advice = ""  # while a wrong move is on show
        self._due: Ticks | None = None

    def build(self) -> None:
        layout, view = LessonLayout(self.width > self.height), self.board
        view.lay_out(layout, self.width)
        view.h, view.opaque = layout.row + layout.trays[0][3], False
        self.add(view)
        self._stars = self.add(Stars(view, self.position))
        self._words = self.add(Words(layout))
        self._dots = self.add(Dots(layout.dots))
        view.on_remark = self._say
        left, y, width, height = layout.buttons
        x = left
        for end, id, text, action in (
            (24, "back", tr("List", "一覧"), self._leave),
            (41, "previous", "‹", lambda: self._turn_to(self._index - 1)),
            (71, "hint", tr("Hint", "ヒント"), self._hint),
            (100, "next", tr("Next", "次へ"), lambda: self._turn_to(self._index + 1)),
        ):
            right = left + width * end // 100  # `end` is in percent
            self.add(Button((x, y, right - x, height), id, text, action))
            x = right
        self._show()

    def _show(self) -> None:
        step, position, view = self._step, self.position, self.board
        colour = board.RED if position.side or not self._reply else board.BLUE
        view.set_position(position, self._last_move, colour, position.checked_king())
        asking = step.is_task and not self._solved
        self.allow_moves(position if asking and self._due is None else None, self._play)
        view.on_place = None if step.is_task else self._leave_alone
        if step.shown:
            with self.shell.transient():
                from tenohira.games.shogi.reach import reach

                squares = reach(bytes(position.board), step.shown)
            view.select(step.shown, [at for at in squares if not position.board[at]])
        self._stars.set(step.stars)
        self._dots.set(self._marks, self._index)
        previous, hint, following = self.widgets[-3:]
        previous.enable(self._index > 0)
        hint.enable(asking)
        if isinstance(following, Button) and following.primary == asking:
            following.primary = not asking
            following.invalidate()
        self._say("")

    def _leave_alone(self, place: int) -> None:
        """A tap on a page would otherwise clear its picture of a piece's moves."""

    def _say(self, remark: str) -> None:
        """A remark of the board's takes the place of the task until the next stroke."""
        if remark:
            self._words.say(remark, board.VIOLET)
        elif self._solved:
            self._words.say(self._step.right or tr("Well done!", "正解です！"), _PRAISE)
        else:
            self._words.say(self._step.text, theme.PANEL)

    def _play(self, move: int) -> None:
        step, position = self._step, self.position
        answer = step.answer(self._turn, move)
        self.shell.click()
        taken = position.push(move)
        if not answer:
            self.board.set_position(position, move, board.RED)
            position.pop(move, taken)
            self.allow_moves(None)
            self._advice = self._advise(move)
            self.board.remark(self._advice)
            self._due = time.ticks_add(time.ticks_ms(), _TAKE_BACK_MS)
            return
        self._last_move, (self._reply, self._turn) = move, answer
        if self._reply:
            self._due = time.ticks_add(time.ticks_ms(), _REPLY_MS)
            self._show()
        else:
            self._go_on()

    def _advise(self, move: int) -> str:
        step, turn = self._step, self._turn
        slip = step.slip(turn, move)
        if (slip and not turn) or not step.answer(turn, move ^ codes.PROMOTES):
            return slip or step.advice()
        if move & codes.PROMOTES:
            return tr(
                "The right square, but do not promote.", "場所は正解。ここは「成らず」です。"
            )
        return tr("The right square. This time, promote.", "場所は正解。ここは成りましょう。")

    def _go_on(self) -> None:
        position = self.position
        self._solved = not self._turn
        if position.side and not self._solved:  # the other side stands still
            position.load(position.board, position.hands, codes.SENTE)
        marks, index = self._marks, self._index
        if self._solved and marks[index] != "1":
            self._marks = marks[:index] + "1" + marks[index + 1 :]
            self._unsaved = sum(self._tasks[:index])
        self._show()

    def tick(self, now: "Ticks") -> "int | None":
        self.suspend()  # here, so that the praise is painted before the flash is written
        if self._due is None:
            return None
        wait = time.ticks_diff(self._due, now)
        if wait > 0:
            return wait
        self._due = None
        if self._advice:
            self._show()
            self.board.remark(self._advice)
            self._advice = ""
        else:
            self.position.push(self._reply)
            self._last_move = self._reply
            self.shell.click()
            self._go_on()
        return 0

    def suspend(self) -> None:
        if self._unsaved >= 0:
            record_task(self.shell.storage, self._id, self._unsaved)
            self._unsaved = -1

    def busy(self) -> bool:
        return self._due is not None or self._unsaved >= 0

    def _hint(self) -> None:
        if self._due is None:
            self.board.remark("")
            self.board.hint(self._step.hint(self._turn))

    def _turn_to(self, index: int) -> None:
        if index < len(self._tasks):
            self._begin(index)
            self._show()
        else:
            self._leave()

    def close(self) -> None:
        super().close()
        self.table.pieces.close()
        self.table.open_pieces()

    def state(self) -> "dict[str, object]":
        lesson = {
            "id": self._id,
            "step": self._index,
            "task": self._step.is_task,
            "solved": self._solved,
            "sfen": self.position.sfen(),
            "text": self._words.text,
        }
        return {"lesson": lesson}
