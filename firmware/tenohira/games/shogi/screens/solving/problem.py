"""Solving mate problems, one set at a time."""

import time

from micropython import const

from tenohira.games.shogi.codes import KIND, WALL
from tenohira.games.shogi.screens.board_view import board
from tenohira.games.shogi.screens.board_view.board_screen import WARNING, BoardScreen
from tenohira.games.shogi.sfen import format_move
from tenohira.games.shogi.studying import problems
from tenohira.games.shogi.studying.problem_progress import (
    FAILED,
    FIRST_COLLECTION,
    HINTED,
    MINE,
    SOLVED,
    UNTRIED,
)
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.language import tr
from tenohira.ui.widgets import Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tenohira.games.shogi.position import Position
    from tenohira.games.shogi.screens.solving.problem_sets import ProblemSets
    from tenohira.ui.host import Host
    from tenohira.ui.screen import Ticks
    from tenohira.ui.widgets import Choice

_REPLY_MS = const(400)  # the player's move shows alone for this long
_SHIPPED_NODES = const(6000)  # twice what the composer allows for refuting a wrong check
_PIECES_BUT_KINGS = const(38)


def _has_every_piece(position: "Position") -> bool:
    on_board = [1 for piece in position.board if piece & KIND and piece != WALL]
    return len(on_board) + sum(position.hands) == _PIECES_BUT_KINGS


class ProblemScreen(BoardScreen):
    """A try is marked by what comes first: a wrong move, a hint or the mate."""

    name = "problem"
    _unsaved = False

    def __init__(self, shell: "Host", sets: "ProblemSets", length: int, index: int = -1) -> None:
        """With no index, it goes on after the last one solved before the first untried."""
        super().__init__(sets.table)
        self.sets = sets
        if index < 0:
            marks = sets.progress.marks(length)
            untried = marks.find(UNTRIED)
            index = marks.rfind(SOLVED, 0, untried) + 1
            if untried < 0:
                index = max(sets.progress.flags(length).find(UNTRIED), 0)
        self.begin(length, index)

    def begin(self, length: int, index: int) -> None:
        progress = self.sets.progress
        marks = progress.marks(length)
        self._problem = progress.problem(length, index)
        self.length, self.index, self._count, self._mark = length, index, len(marks), marks[index]
        self._attempt = problems.Attempt(self._problem, self.sets.solver, self.table.position)
        if MINE < length < FIRST_COLLECTION:
            self._attempt.judging_nodes = _SHIPPED_NODES
        position = self._attempt.position
        self._attacker = position.side
        has_the_rest = self._problem.composed and _has_every_piece(position)
        self.board.hidden_hand = 1 - self._attacker if has_the_rest else -1
        self.result = ""
        self._reply_due: Ticks | None = None

    def choices(self) -> "Sequence[Choice]":
        return (
            ("back", tr("Back", "戻る"), self.shell.pop_soon),
            ("undo", tr("Undo", "待った"), self._undo),
            ("hint", tr("Hint", "ヒント"), self._hint),
            ("previous", tr("Prev", "前問"), lambda: self.turn(-1)),
            ("next", tr("Next", "次問"), lambda: self.turn(1)),
        )

    def build(self) -> None:
        self._next = self.add_board(self.choices())[-1]
        if self.board.layout.landscape:
            self._rest = [
                self.add(Label((0, 50 + 18 * row, 41, 18), word, align=CENTRE))
                for row, word in enumerate(tr("All the rest", "残り 全部").split())
            ]
        else:
            self._rest = [self.add(Label((6, 3, 150, 20), tr("All the rest", "残り全部")))]
        if self._reply_due is None:  # else the position is being searched
            self.show()

    def show(self) -> None:
        attempt = self._attempt
        position, moves = attempt.position, attempt.moves
        defending = position.side != self._attacker
        checked = position.checked_king()
        self.board.flip(bool(self._attacker))
        last = moves[-1] if moves else 0
        self.board.set_position(position, last, board.RED if defending else board.BLUE, checked)
        if self._rest[0].visible != (self.board.hidden_hand >= 0):
            self.board.lay_out(self.board.layout, self.width)
            self.board.invalidate()
            for label in self._rest:
                label.show(not label.visible)
        self.allow_moves(position if attempt.state == problems.SOLVING else None, self._play)
        self.plates[1 - self._attacker].set(tr("King", "玉方"))
        self.show_standing(self._attacker, not defending)
        title = tr("Mate in %d", "%d手詰") % self._problem.plies
        self.status.set(title + "  " + self.caption(), *self._verdict())
        self.status.progress(0, 0)
        self._next.primary = attempt.state == problems.SOLVED
        self._next.invalidate()

    def caption(self) -> str:
        return tr("(%d of %d)", "第%d問／%d") % (self.index + 1, self._count)

    def show_standing(self, side: int, to_move: bool) -> None:
        text, colour = "", 0
        if self._mark == SOLVED:
            text, colour = tr("Solved", "正解済"), theme.GREEN
        elif self._mark == HINTED:
            text, colour = tr("Hinted", "ヒント"), theme.ACCENT
        elif self._mark == FAILED:
            text, colour = tr("Failed", "不正解"), WARNING
        self.plates[side].set(tr("You", "攻方"), text, to_move, colour)

    def _verdict(self) -> "tuple[str, int]":
        attempt = self._attempt
        if attempt.state == problems.SOLVED:
            if self.result == SOLVED:
                return tr("Mate. Correct!", "詰み。正解！"), theme.GREEN
            return tr("Mate. It will return", "詰み。あとで復習"), theme.ACCENT
        if attempt.state != problems.FAILED and attempt.moves:
            return tr("Good. Go on", "その調子"), theme.ACCENT
        if attempt.state == problems.SOLVING:
            mine = self.length == MINE
            return tr("You had a mate here", "詰みがありました") if mine else "", theme.ACCENT
        if attempt.fault == "not-check":
            return tr("Not a check", "王手ではありません"), WARNING
        if len(attempt.moves) & 1:
            return tr("No mate found", "詰みが見えません"), WARNING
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
            self.suspend()
            return None
        if self._attempt.step():
            self.status.progress(self.sets.solver.nodes, self._attempt.judging_nodes)
            return 0
        wait = time.ticks_diff(self._reply_due, now)
        if wait > 0:
            return wait
        self._reply_due = None
        if self._attempt.state != problems.SOLVING:
            self.conclude(SOLVED if self._attempt.state == problems.SOLVED else FAILED)
        self.show()
        return 0

    def conclude(self, mark: str) -> None:
        if not self.result:
            self.result = self._mark = mark
            self.sets.progress.mark(self.length, self.index, mark)
            self._unsaved = True  # until the next tick, so that the player sees the answer first

    def suspend(self) -> None:
        if self._unsaved:
            self._unsaved = False
            self.sets.save()

    def close(self) -> None:
        self.suspend()

    def busy(self) -> bool:
        return self._reply_due is not None or self._unsaved

    def _undo(self) -> None:
        if self._attempt.moves and not self.busy():
            self._attempt.undo()
            self.show()

    def _hint(self) -> None:
        if self._attempt.state == problems.FAILED:
            self._undo()
        if self._attempt.state == problems.SOLVING and not self.busy():
            self.conclude(HINTED)
            self.show_standing(self._attacker, True)
            self.board.hint(self._attempt.hint())

    def turn(self, step: int) -> None:
        if self.result and self.sets.progress.has_just_come_back():
            self.shell.toast(tr("A problem is back under Again", "「復習」に問題が戻りました"))
        self.go_to(self.length, (self.index + step) % self._count)

    def go_to(self, length: int, index: int) -> None:
        try:
            self.begin(length, index)
        except (ValueError, OSError):
            self.shell.pop_soon()
            self.sets.report_damage()
        else:
            self.show()

    def state(self) -> "dict[str, object]":
        attempt = self._attempt
        problem = {
            "index": self.index,
            "start": self._problem.sfen,
            "plies": self._problem.plies,
            "moves": [format_move(move) for move in attempt.moves],
            "solved": attempt.state == problems.SOLVED,
            "failed": attempt.state == problems.FAILED,
            "mark": {SOLVED: "solved", HINTED: "hinted", FAILED: "failed"}.get(self._mark),
        }
        return {"problem": problem}


create = ProblemScreen
