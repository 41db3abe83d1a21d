"""A game under analysis on the board. At a mark, its two lines can be stepped through."""

from tenohira.games.shogi.coaching.chances import chance
from tenohira.games.shogi.codes import is_drop, origin_of, target_of
from tenohira.games.shogi.notation import MARKS, last_move_text
from tenohira.games.shogi.screens.board_view.board_screen import BoardScreen
from tenohira.games.shogi.screens.coaching.grades import GRADE_COLOURS
from tenohira.games.shogi.screens.table import side_name
from tenohira.ui import theme
from tenohira.ui.font import SMALL
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.coaching.coach import Coach
    from tenohira.ui.screen import Ticks
    from tenohira.ui.widgets import Choice


class Lines(BoardScreen):
    """It stands after `coach.ply` moves of the game, and `_depth` moves of `_line`."""

    name = "lines"

    def __init__(self, coach: "Coach") -> None:
        super().__init__(coach.table)
        self._coach = coach
        self._line: tuple[int, ...] = ()
        self._depth = 0
        self._words: tuple[str, ...] = ()  # of the mark here, if there is one
        self.board.flipped = coach.people == [False, True]

    def build(self) -> None:
        self._buttons = self.add_board(self._choices())
        for button in self._buttons[:4]:
            button.font = SMALL
        self._go_to(self._coach.ply)

    def _choices(self) -> "tuple[Choice, ...]":
        coach, line, depth = self._coach, self._line, self._depth
        may_go_on = depth < len(line) if line else coach.ply < coach.findings.plies
        return (
            ("back", tr("Back", "戻る"), self._leave),
            ("refutation", tr("Why", "理由"), self._refute if self._words else None),
            ("better", tr("Better", "代案"), self._improve if self._words else None),
            (
                "next-mark",
                tr("Next ?", "次の?"),
                self._next_mark if coach.findings.marks else None,
            ),
            ("previous", "◀", self._step_back if depth or coach.ply else None),
            ("next", "▶", self._step_on if may_go_on else None),
        )

    def _go_to(self, ply: int) -> None:
        self._coach.ply, self._line, self._depth, self._words = ply, (), 0, ()
        if ply in self._coach.findings.marks:
            with self.shell.transient():
                from tenohira.games.shogi.screens.coaching.telling import mark_words

                self._words = mark_words(self._coach, ply)
        self._show()

    def _leave(self) -> None:
        if self._line:
            self._go_to(self._coach.ply)
        else:
            self.shell.pop_soon()

    def _refute(self) -> None:
        coach = self._coach
        played = coach.trail.moves[coach.ply]
        self._line, self._depth = (played,) + coach.findings.mark(coach.ply).refutation, 1
        self._show()

    def _improve(self) -> None:
        self._line, self._depth = self._coach.findings.mark(self._coach.ply).better, 1
        self._show()

    def _next_mark(self) -> None:
        """From a mark, in the order of the list."""
        plies, ply = self._coach.own_first(), self._coach.ply
        later = (
            plies[plies.index(ply) + 1 :]
            if ply in plies
            else sorted([at for at in plies if at > ply])
        )
        self._go_to((later or plies)[0])

    def _step_back(self) -> None:
        if self._depth > 1:
            self._depth -= 1
            self._show()
        else:
            self._go_to(self._coach.ply - 1 + self._depth)

    def _step_on(self) -> None:
        if self._line:
            self._depth += 1
            self._show()
        else:
            self._go_to(self._coach.ply + 1)

    def _show(self) -> None:
        coach, line, depth = self._coach, self._line, self._depth
        ply, trail = coach.ply, coach.trail
        game = trail.go(ply, line[:depth])
        position, grade = game.position, coach.findings.grade(ply) if self._words else 0
        self.board.set_position(position, game.last_move(), checked=position.checked_king())
        is_played = bool(line) and line[0] == trail.moves[ply]
        left = tr("Start", "開始局面")
        if game.moves:
            left = "%d %s" % (
                ply + depth,
                last_move_text(game, bool(self.table.preferences["western"])),
            )
        right, colour, details = "", GRADE_COLOURS[grade], ["", ""]
        if self._words:
            title, _, details[trail.mover(ply)], right = self._words
            left = left if depth > is_played else title
        if line and not is_played:
            right, colour, details = tr("The better line", "代案の手順"), theme.GREEN, ["", ""]
        elif not self._words:
            right, colour = self._outlook(), theme.TEXT
        self.status.set(left, right, colour)
        for side, plate in enumerate(self.plates):
            word = details[side] if SMALL.width(details[side]) <= plate.w else ""
            plate.set(side_name(side, game.start), word, side == position.side, colour)
        if self._words and not line:
            played = trail.moves[ply]
            self.board.hint(coach.findings.mark(ply).better[0])
            origin = origin_of(played) + 8 * position.side * is_drop(played)
            self.board.select(origin, (), target_of(played))
        for button, (id, text, action) in zip(self._buttons, self._choices()):
            button.action = action
            button.text = ""
            button.set(
                text,
                theme.ACCENT if line and id == ("better", "refutation")[is_played] else theme.TEXT,
            )
            button.enable(action is not None)

    def _outlook(self) -> str:
        scores, ply = self._coach.findings.scores, self._coach.ply
        if ply >= len(scores):
            return tr("Analysing…", "解析中…") if self.busy() else ""
        side = int(scores[ply] < 0)
        return tr("%s wins %d%%", "%s勝率 %d%%") % (MARKS[side], chance(abs(scores[ply])))

    def tick(self, now: "Ticks") -> "int | None":
        coach = self._coach
        if not coach.is_running:
            return None
        if coach.advance() and not self._words:
            findings, ply = coach.findings, coach.ply
            if ply in (len(findings.scores) - 1, findings.waiting) or ply in findings.marks:
                self._go_to(ply)
            self._buttons[3].action = self._next_mark
            self._buttons[3].enable(bool(findings.marks))
        return 0

    def busy(self) -> bool:
        return self._coach.is_running

    def state(self) -> "dict[str, object]":
        ply = self._coach.ply
        sfen = self._coach.trail.go(ply, self._line[: self._depth]).sfen()
        return {"review": {"ply": ply + self._depth, "line": -bool(self._line), "sfen": sfen}}
