"""Solving mate problems, one set at a time."""

import time

from micropython import const

from tenohira.games.shogi.screens.board_view import board
from tenohira.games.shogi.screens.board_view.board_screen import WARNING, BoardScreen
from tenohira.games.shogi.sfen import format_move
from tenohira.games.shogi.studying import problems
from tenohira.games.shogi.studying.problem_progress import MINE
from tenohira.ui import theme
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.solving.problem_sets import ProblemSets
    from tenohira.ui.host import Host
    from tenohira.ui.screen import Ticks

_REPLY_MS = const(400)  # the player's move shows alone for this long


class ProblemScreen(BoardScreen):
    name = "problem"

    def __init__(self, shell: "Host", sets: "ProblemSets", length: int) -> None:
        super().__init__(sets.table)
        self._sets = sets
        self._length = length
        self._reply_due: Ticks | None = None
        self._begin(max(sets.progress.flags(length).find("0"), 0))

    def _begin(self, index: int) -> None:
        self._index = index
        self._problem = self._sets.progress.problem(self._length, index)
        self._attempt = problems.Attempt(self._problem, self._sets.solver, self.table.position)
        self._attacker = self._attempt.position.side
        self._reply_due = None

    def build(self) -> None:
        buttons = self.add_board(
            (
                ("back", tr("Back", "戻る"), self.shell.pop),
                ("undo", tr("Undo", "待った"), self._undo),
                ("hint", tr("Hint", "ヒント"), self._hint),
                ("previous", tr("Prev", "前問"), lambda: self._turn_to(-1)),
                ("next", tr("Next", "次問"), lambda: self._turn_to(1)),
            )
        )
        self._next = buttons[-1]
        self._show()

    def _show(self) -> None:
        attempt, flags = self._attempt, self._sets.progress.flags(self._length)
        position, moves = attempt.position, attempt.moves
        defending = position.side != self._attacker
        checked = position.checked_king()
        self.board.flip(bool(self._attacker))
        last = moves[-1] if moves else 0
        self.board.set_position(position, last, board.RED if defending else board.BLUE, checked)
        self.allow_moves(position if attempt.state == problems.SOLVING else None, self._play)
        number = tr("(%d of %d)", "第%d問／%d") % (self._index + 1, len(flags))
        solved = tr("Solved", "正解済") if flags[self._index] == "1" else ""
        self.plates[self._attacker].set(tr("You", "攻方"), solved, not defending, theme.GREEN)
        self.plates[1 - self._attacker].set(tr("King", "玉方"))
        title = tr("Mate in %d", "%d手詰") % self._problem.plies
        self.status.set(title + "  " + number, *self._verdict())
        self.status.progress(0, 0)
        self._next.primary = attempt.state == problems.SOLVED
        self._next.invalidate()

    def _verdict(self) -> "tuple[str, int]":
        attempt = self._attempt
        if attempt.state == problems.SOLVED:
            return tr("Mate. Correct!", "詰み。正解！"), theme.GREEN
        if attempt.state != problems.FAILED and attempt.moves:
            return tr("Good. Go on", "その調子"), theme.ACCENT
        if attempt.state == problems.SOLVING:
            mine = self._length == MINE
            return tr("You had a mate here", "詰みがありました") if mine else "", theme.ACCENT
        if attempt.fault == "not-check":
            return tr("Not a check", "王手ではありません"), WARNING
        return tr("The king escapes", "詰みません"), WARNING

    def _play(self, move: int) -> None:
        """The attempt may answer at once, so the move is first shown by itself."""
        position = self._attempt.position
        captured = position.push(move)
        self.board.set_position(position, move, board.RED)
        position.pop(move, captured)
        self.allow_moves(None)
        self.shell.click()
        self._attempt.play(move)
        pause = 0 if self._attempt.state == problems.SOLVED else _REPLY_MS
        self._reply_due = time.ticks_add(time.ticks_ms(), pause)

    def tick(self, now: "Ticks") -> "int | None":
        if self._reply_due is None:
            return None
        if self._attempt.step():
            self.status.progress(self._sets.solver.nodes, self._sets.solver.node_budget)
            return 0
        wait = time.ticks_diff(self._reply_due, now)
        if wait > 0:
            return wait
        self._reply_due = None
        if self._attempt.state == problems.SOLVED:
            self._sets.progress.mark_solved(self._length, self._index)
            self._sets.save()
        self._show()
        return None

    def busy(self) -> bool:
        return self._reply_due is not None

    def _undo(self) -> None:
        if self._attempt.moves and not self.busy():
            self._attempt.undo()
            self._show()

    def _hint(self) -> None:
        if self._attempt.state == problems.FAILED:
            self._undo()
        if self._attempt.state == problems.SOLVING and not self.busy():
            self.board.hint(self._attempt.hint())

    def _turn_to(self, step: int) -> None:
        self._begin((self._index + step) % self._sets.progress.count(self._length))
        self._show()

    def state(self) -> "dict[str, object]":
        attempt = self._attempt
        problem = {
            "index": self._index,
            "start": self._problem.sfen,
            "moves": [format_move(move) for move in attempt.moves],
            "solved": attempt.state == problems.SOLVED,
            "failed": attempt.state == problems.FAILED,
        }
        return {"problem": problem}


create = ProblemScreen
