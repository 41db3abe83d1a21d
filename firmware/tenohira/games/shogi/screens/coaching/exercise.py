"""Trying one's own mistakes again. Any move that is about as good as the best is right."""

from tenohira.games.shogi.coaching import exercises
from tenohira.games.shogi.coaching.exercises import Exercise, Exercises
from tenohira.games.shogi.coaching.trail import Trail
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.notation import MARKS, move_text
from tenohira.games.shogi.screens.board_view import board
from tenohira.games.shogi.screens.board_view.board_screen import WARNING
from tenohira.games.shogi.screens.board_view.study_screen import StudyScreen
from tenohira.ui import theme
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence

    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.screen import Screen, Ticks
    from tenohira.ui.widgets import Action

    Judging = Generator[None, None, tuple[bool, int, int]]


class ExerciseScreen(StudyScreen):
    """Of those that are saved, from the one at `first` on."""

    name = "exercise"
    _was_shown = False  # the answer, so that playing it solves nothing

    def __init__(self, table: "Table", back: "Action", saved: Exercises, first: int) -> None:
        super().__init__(table)
        self._back = back
        self._saved = saved
        self._first = first
        self._begin(max(self._saved.flags().find("0", self._first), self._first))

    def _begin(self, index: int) -> None:
        self._index = index
        self._exercise = Exercise(self._saved.rows[index][2:])
        self._trail = Trail(Game(self._exercise.sfen, position=self.position), ())
        self._side = self.position.side
        self._moves: tuple[int, ...] = ()  # the try, and the reply if it was wrong
        self._is_right = False
        self._work: Judging | None = None
        self._remark = tr("Played: %s", "実戦は%s") % self._named(self._exercise.played)
        self._verdict = tr("Find a better move", "もっと良い手は？"), theme.ACCENT

    def _named(self, move: int) -> str:
        western = bool(self.table.preferences["western"])
        return MARKS[self._side] + move_text(self._trail.go(0).position, move, 0, western)

    def build(self) -> None:
        choices = (
            ("back", tr("Back", "戻る"), self._back),
            ("undo", tr("Undo", "待った"), lambda: self._turn_to(0)),
            ("hint", tr("Show", "答え"), self._hint),
            ("previous", tr("Prev", "前問"), lambda: self._turn_to(-1)),
            ("next", tr("Next", "次問"), lambda: self._turn_to(1)),
        )
        self._next = self.add_board(choices)[-1]
        self._show()

    def _show(self) -> None:
        moves, side, flags = self._moves, self._side, self._saved.flags()[self._first :]
        position, number = self._trail.go(0, moves).position, self._index - self._first
        self.board.flip(bool(side))
        colour = board.RED if len(moves) == 1 else board.BLUE
        self.board.set_position(
            position, moves[-1] if moves else 0, colour, position.checked_king()
        )
        self.allow_moves(None if moves else position, self._play)
        solved = tr("Solved", "正解済") if flags[number] == "1" else ""
        self.plates[side].set(tr("You", "あなた"), solved, not moves, theme.GREEN)
        self.plates[1 - side].set(tr("Rival", "相手"), "%d / %d" % (number + 1, len(flags)))
        self.status.set(self._remark, *self._verdict)
        if self._next.primary != self._is_right:
            self._next.primary = self._is_right
            self._next.invalidate()

    def _play(self, move: int) -> None:
        exercise = self._exercise
        self.shell.click()
        self._remark, self._moves = self._named(move), (move,)
        if move == exercise.better:
            self._accept(tr("Right: the coach's move", "正解！ 推奨手です"))
        elif move == exercise.played:
            with self.shell.transient():
                from tenohira.games.shogi.coaching.words import why_text

                self._verdict = why_text(exercise.why, exercise.before, exercise.after), WARNING
        else:
            self._verdict = tr("Thinking…", "考え中…"), theme.MUTED
            self._work = self._judge(move)
        self._show()

    def _judge(self, move: int) -> "Judging":
        """Only the work holds its code, which therefore goes when it ends."""
        with self.shell.transient():
            from tenohira.games.shogi.coaching.judging import judge
            from tenohira.games.shogi.coaching.probes import Probes
            from tenohira.games.shogi.engine.mate import MateSolver

            probes = Probes(self._trail, self.table.lend_engine(), MateSolver(self.shell.buffers))
            return judge(probes, self._exercise, move)

    def _conclude(self, is_right: bool, left: int, reply: int) -> None:
        exercise, self._work = self._exercise, None
        if is_right:
            self._accept(
                tr("Right: as good as %s", "正解！ %sと並ぶ手") % self._named(exercise.better)
            )
        else:
            text = tr("Leaves %d%%; the best keeps %d%%", "勝率%d%%（最善は%d%%）")
            self._verdict = text % (left, exercise.before), WARNING
            if reply:
                self._moves += (reply,)
        self._show()

    def _accept(self, text: str) -> None:
        self._is_right, self._verdict = True, (text, theme.GREEN)
        if not self._was_shown:
            self._saved.mark_solved(self._index)
            self.shell.storage.save(exercises.FILE, exercises.VERSION, self._saved.text())

    def _hint(self) -> None:
        self._begin(self._index)
        self._was_shown = True
        self._verdict = (
            tr("Better: %s", "推奨は%s") % self._named(self._exercise.better),
            theme.GREEN,
        )
        self._show()
        self.board.hint(self._exercise.better)

    def _turn_to(self, step: int) -> None:
        count = len(self._saved.rows) - self._first
        self._was_shown = self._was_shown and not step
        self._begin(self._first + (self._index - self._first + step) % count)
        self._show()

    def tick(self, now: "Ticks") -> "int | None":
        if self._work:
            try:
                next(self._work)
                return 0
            except StopIteration as end:
                self._conclude(*end.value)
        return None

    def busy(self) -> bool:
        return self._work is not None

    def state(self) -> "dict[str, object]":
        exercise = {
            "index": self._index - self._first,
            "count": len(self._saved.rows) - self._first,
            "start": self._exercise.sfen,
            "solved": self._is_right,
            "failed": bool(self._moves) and not self._is_right and not self._work,
        }
        return {"exercise": exercise}


def offer(
    table: "Table", back: "Action", new: "Sequence[str]", show: "Callable[[Screen], None]"
) -> None:
    """The `new` exercises, which join the saved ones, or without any, all that are saved."""
    storage = table.shell.storage
    saved = storage.read(exercises.FILE, exercises.VERSION, Exercises) or Exercises()
    if new:
        saved.add(new)
        storage.save(exercises.FILE, exercises.VERSION, saved.text())
    if saved.rows:
        show(ExerciseScreen(table, back, saved, len(saved.rows) - len(new) if new else 0))
    else:
        text = tr(
            "Analyse a game and tap Try again. Its mistakes are then kept here.",
            "棋譜解析で「やり直す」を押すと、その対局の悪手がここに残ります。",
        )
        table.shell.notify(text)
        back()
