"""The engine on the position under review: three lines, an arrow, and a threat of mate.

Moves can be tried on its board, and a tap on a line follows that.
"""

from micropython import const

from tenohira.games.shogi import codes
from tenohira.games.shogi.notation import MARKS, move_text
from tenohira.games.shogi.screens.board_view.arrow import Arrow
from tenohira.games.shogi.screens.reviewing.diagram_screen import DiagramScreen
from tenohira.games.shogi.screens.study_words import ending_text
from tenohira.games.shogi.studying.insight import LINES, Insight
from tenohira.games.shogi.studying.study import TRIAL
from tenohira.ui import theme
from tenohira.ui.canvas import LEFT, RIGHT
from tenohira.ui.font import BODY, SMALL
from tenohira.ui.language import tr
from tenohira.ui.widgets import Label, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tenohira.games.shogi.screens.reviewing.desk import Desk
    from tenohira.ui.canvas import Canvas

_WARNING = theme.rgb(0xFF6A50)
_HEAD = const(18)  # a line's first row


class LineView(Widget):
    """A first move and its score, over as much of what follows as fits."""

    screen: "EngineView"
    opaque = True
    moves: "list[int]"
    shown: "tuple[str, ...]" = ()

    def set(self, shown: "tuple[str, ...]") -> None:
        self.interactive = bool(shown)
        if shown != self.shown:
            self.shown = shown
            self.invalidate()

    def draw(self, canvas: "Canvas") -> None:
        x, y, shown = self.x, self.y, self.shown
        canvas.fill(x, y, self.w, self.h, theme.BACKGROUND)
        if shown:
            canvas.fill(x, y, self.w, self.h - 1, theme.BUTTON)
            canvas.text(shown[0], x + 2, y, theme.TEXT)
            canvas.text(shown[1], x + self.w - 2, y + 2, theme.ACCENT, SMALL, RIGHT)
        for row in range(2, len(shown)):
            canvas.text(shown[row], x + 2, y + _HEAD + (row - 2) * 13 - 1, theme.MUTED, SMALL)

    def on_tap(self, x: int, y: int) -> None:
        self.screen.follow(self.moves)


class EngineView(DiagramScreen):
    name = "engine"

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self.board.interactive, self.board.on_place = True, self._tap
        self.insight = Insight(desk.table.lend_engine(), desk.shell.buffers)
        self._work: Iterator[bool] | None = None
        self._moves: list[int] = []  # of the selected piece, or the two that a promotion parts

    def build(self) -> None:
        x, y, width, height = self.add_diagram()
        self.arrow = self.add(Arrow(self.board))
        if self.width > self.height:
            box, align, y, height = (x, y, width, 14), LEFT, y + 16, height - 16
        else:
            box, align = (x + width - 124, y - 15, 124, 14), RIGHT
        self.verdict = self.add(Label(box, "", SMALL, theme.MUTED, align))
        height //= LINES
        self.views = [
            self.add(LineView((x, y + n * height, width, height), "line-%d" % n))
            for n in range(LINES)
        ]
        self.show()

    def show(self) -> None:
        self._moves = []
        self.show_position()
        self._work = self.insight.look(self.study.game)
        self._show_news()
        self._offer()

    def _offer(self) -> None:
        study = self.study
        keep = self._keep if study.line == TRIAL and self.desk.span else None
        self.show_buttons(
            (
                ("back", tr("Close", "閉じる"), self.shell.pop_soon),
                ("main", tr("Main", "本譜"), self._leave if study.line else None),
                ("keep", tr("Keep", "保存"), keep),
            )
        )

    def _show_news(self) -> None:
        lines = self.insight.lines
        for n, view in enumerate(self.views):
            if n < len(lines):
                view.moves = lines[n][2]
            view.set(self._spell(view, *lines[n]) if n < len(lines) else ())
        self.arrow.set(lines[0][2][0] if lines else 0)
        self._show_verdict()

    def _show_verdict(self) -> None:
        game, insight, colour = self.study.game, self.insight, _WARNING
        if outcome := game.outcome():
            text = tr("%s: %s", "%s（%s）") % ending_text(outcome, game.start)
        elif insight.threat:
            text = tr("%s threatens mate", "%sの詰めろ") % MARKS[game.position.side ^ 1]
        elif game.position.in_check():
            text = tr("Check", "王手")
        else:
            text = tr("Thinking… %d%%", "思考中… %d%%") % (insight.percent // 10 * 10)
            text, colour = text if self._work else "", theme.MUTED
        if self._work and colour == _WARNING:
            text += "…"
        self.verdict.set(SMALL.fit(text, self.verdict.w), colour)

    def _spell(
        self, view: LineView, score: int, mate_in: int, moves: "list[int]"
    ) -> "tuple[str, ...]":
        position, previous = self.study.game.position, self.study.game.last_move()
        leader = MARKS[position.side ^ (score < 0)]
        value = "%s +%d" % (leader, abs(score)) if score else "0"
        if mate_in:
            value = tr("%s wins in %d", "%s%d手で勝ち") % (leader, abs(mate_in))
        rows, width = [""], view.w - 4
        played: list[tuple[int, int]] = []
        for move in moves:
            word = MARKS[position.side] + move_text(position, move, previous, self.desk.western)
            word = word.replace("　", "")  # or 同　玉 would read as the end of one move
            if not played:
                rows[:0] = [BODY.fit(word, width - SMALL.width(value)), value]
            elif SMALL.width(rows[-1] + word) <= width:
                rows[-1] += word + " "
            elif _HEAD + (len(rows) - 1) * 13 <= view.h:
                rows.append(word + " ")
            else:
                break
            played.append((move, position.push(move)))
            previous = move
        for move, captured in reversed(played):
            position.pop(move, captured)
        return tuple(rows)

    def follow(self, moves: "list[int]") -> None:
        self.study.try_line(moves, tr("Engine's line", "読み筋"))
        self.step_on()

    def _tap(self, place: int) -> None:
        game = self.study.game
        position, moves = game.position, [each for each in self._moves if each & 127 == place]
        if len(moves) == 1:
            return self._play(moves[0])
        origin = place & 7 if place >> 3 == position.side else place * (place >= 16)
        if (
            not moves
            and origin
            and not (self._moves and codes.origin_of(self._moves[0]) == origin)
        ):
            self._moves = list(position.legal_moves_from(origin))
        else:
            self._moves = moves
        targets = [move & 127 for move in self._moves]
        self.board.set_position(position, game.last_move(), targets + [place] * bool(targets))
        if not moves:
            return self._offer()
        self.show_buttons(
            (
                ("cancel", tr("Cancel", "やめる"), lambda: self._tap(0)),
                ("no-promote", tr("Stay", "不成"), lambda: self._play(min(moves))),
                ("promote", tr("Prom.", "成る"), lambda: self._play(max(moves))),
            )
        )

    def _play(self, move: int) -> None:
        self.study.play(move)
        self.shell.click()
        self.show()

    def _leave(self) -> None:
        self.study.leave()
        self.show()

    def _keep(self) -> None:
        self.desk.keep_trial(self.desk.open_engine)

    def tick(self, now: int) -> "int | None":
        if not self._work:
            return None
        tenths, threat = self.insight.percent // 10, self.insight.threat
        for has_news in self._work:
            if has_news:
                self._show_news()
            elif tenths != self.insight.percent // 10 or threat != self.insight.threat:
                self._show_verdict()
            return 0
        self._work = None
        self._show_verdict()
        return None

    def busy(self) -> bool:
        return self._work is not None

    def locate(self, name: str) -> "tuple[int, int] | None":
        with self.shell.transient():
            from tenohira.games.shogi.screens.scripting import locate

            return locate(self.board, name) or super().locate(name)

    def state(self) -> "dict[str, object]":
        from tenohira.games.shogi.sfen import format_move

        sign, lines = 1 - 2 * self.study.game.position.side, self.insight.lines
        return {
            "engine": {
                "scores": [sign * line[0] for line in lines],
                "lines": [list(map(format_move, line[2])) for line in lines],
                "threat": list(map(format_move, self.insight.threat)),
            }
        }
