"""The play screen of noughts and crosses."""

import time

from micropython import const

from tenohira.checks import refuse_options
from tenohira.files import beside
from tenohira.games.marubatsu import TITLE, rules
from tenohira.games.marubatsu.grid_view import STROKES, GridView
from tenohira.games.marubatsu.match import (
    DEFAULT_LEVEL,
    SAVE_VERSION,
    TWO_PEOPLE,
    Match,
    format_match,
    parse_match,
)
from tenohira.games.marubatsu.names import opponent_names
from tenohira.games.marubatsu.teaching import lessons
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import BODY, LARGE, SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.sprites import Sheet
from tenohira.ui.widgets import Label, Widget, button_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tenohira.ui.canvas import Canvas
    from tenohira.ui.host import Host

_STROKE_MS = const(40)
_THINK_MS = const(350)
_TEACHING_THINK_MS = const(1500)  # long enough to read the computer's scores


class Tally(Widget):
    """A name and a count. A player's also has a badge, and is outlined on their turn."""

    def __init__(self, x: int, w: int, name: str, badges: Sheet, badge: int = -1) -> None:
        super().__init__((x, 3, w, 40))
        self._name = name
        self._badges = badges
        self._badge = badge
        self._shown = 0, False

    def set(self, count: int, to_move: bool = False) -> None:
        if (count, to_move) != self._shown:
            self._shown = count, to_move
            self.invalidate()

    def draw(self, canvas: "Canvas") -> None:
        count, to_move = self._shown
        middle = self.x + self.w // 2
        colour = theme.MUTED
        if self._badge >= 0:
            face = theme.BUTTON if to_move else theme.PANEL
            canvas.rounded(self.x, self.y, self.w, self.h, theme.ACCENT if to_move else face, 5)
            canvas.rounded(self.x + 1, self.y + 1, self.w - 2, self.h - 2, face, 5)
            canvas.sprite(self._badges, self._badge, self.x + 5, self.y + 10)
            middle += 11
            colour = theme.TEXT
        canvas.text(self._name, middle, self.y + 2, theme.MUTED, SMALL, CENTRE)
        canvas.text(str(count), middle, self.y + 15, colour, LARGE, CENTRE)


class PlayScreen(Screen):
    name = "marubatsu"

    def __init__(self, shell: "Host", match: Match, unsaved: bool) -> None:
        super().__init__(shell)
        self.match = match
        self._unsaved = unsaved
        self._marks = Sheet(beside(__file__, "marks.spr"))
        self._badges = Sheet(beside(__file__, "badges.spr"))
        self._badges.load(shell.buffers[1])
        self._strokes = STROKES  # of the newest mark
        self._since = time.ticks_ms()

    def build(self) -> None:
        match = self.match
        names = tr("You", "あなた"), opponent_names()[match.level]
        if match.level == TWO_PEOPLE:
            names = tr("Noughts", "先手"), tr("Crosses", "後手")
        badge = int(match.side == rules.CROSS)
        self._player = self.add(Tally(3, 94, names[0], self._badges, badge))
        self._draws = self.add(Tally(97, 46, tr("Draws", "引分"), self._badges))
        self._rival = self.add(Tally(143, 94, names[1], self._badges, 1 - badge))
        self._grid = self.add(GridView(self._marks, self._tap_square))
        self._grid.teacher = match.level
        self._status = self.add(Label((0, 266, 240, 26), "", BODY, theme.TEXT, CENTRE))
        _, self._teach, self._again = button_row(
            self,
            (
                ("menu", tr("Menu", "メニュー"), self._open_menu),
                ("teach", tr("Teach", "点数表示"), self._switch_teaching),
                ("again", tr("New round", "もう一回"), self._next_round),
            ),
        )
        self._show()

    def _show(self) -> None:
        match, grid = self.match, self.match.grid
        self._grid.set(grid, match.teaching, match.moves[-1] if match.moves else -1, self._strokes)
        over = rules.is_over(grid)
        self._grid.enabled = not over and not match.computer_to_move()
        if self._strokes < STROKES:
            return
        own_turn = rules.to_move(grid) == match.side
        self._player.set(match.wins, own_turn and not over)
        self._draws.set(match.draws)
        self._rival.set(match.losses, not own_turn and not over)
        self._status.set(self._verdict(), theme.ACCENT if over else theme.TEXT)
        for button, lit in ((self._teach, match.teaching), (self._again, over)):
            if button.primary != lit:
                button.primary = lit
                button.invalidate()

    def _verdict(self) -> str:
        match = self.match
        winner = rules.winner(match.grid)
        if not winner and rules.is_over(match.grid):
            return tr("A draw", "引き分け")
        mark = winner or rules.to_move(match.grid)
        if match.level == TWO_PEOPLE:
            name = "○" if mark == rules.NOUGHT else "×"
        elif mark == match.side:
            if match.teaching and not winner:
                text = tr("Your turn, as %s sees it", "あなたの番（「%s」の見方）")
                return text % opponent_names()[match.level]
            return tr("You win!", "あなたの勝ち！") if winner else tr("Your turn", "あなたの番")
        else:
            name = tr("%s", "「%s」") % opponent_names()[match.level]
        return (tr("%s wins", "%sの勝ち") if winner else tr("%s to move", "%sの番")) % name

    def _tap_square(self, square: int) -> None:
        if self.match.grid[square] == rules.EMPTY:
            self._play(square)

    def _play(self, square: int) -> None:
        self.match.play(square)
        self.shell.click()
        self._strokes = 1
        self._changed()

    def _changed(self) -> None:
        self._unsaved = True
        self._since = time.ticks_ms()
        self._show()

    def tick(self, now: int) -> int | None:
        waited = time.ticks_diff(now, self._since)
        if self._strokes < STROKES:
            if waited >= self._strokes * _STROKE_MS:
                self._strokes += 1
                self._show()
            return _STROKE_MS
        self.suspend()
        if not self.match.computer_to_move():
            return None
        delay = (_TEACHING_THINK_MS if self.match.teaching else _THINK_MS) - waited
        if delay > 0:
            return delay
        self._play(self.match.computer_move())
        return _STROKE_MS

    def busy(self) -> bool:
        return self._strokes < STROKES or self._unsaved or self.match.computer_to_move()

    def suspend(self) -> None:
        if self._unsaved:
            self._unsaved = False
            self.shell.storage.save("marubatsu", SAVE_VERSION, format_match(self.match))

    def close(self) -> None:
        self._marks.close()

    def _switch_teaching(self) -> None:
        self.match.teaching = not self.match.teaching
        self._changed()

    def _next_round(self) -> None:
        self.match.next_round()
        self._strokes = STROKES
        self._changed()

    def _arrange(self, level: int, side: str) -> None:
        self.match.arrange(level, side)
        self._next_round()
        self.rebuild()

    def _clear_score(self) -> None:
        self.match.clear_score()
        self._changed()

    def _open_menu(self) -> None:
        shell, title = self.shell, tr(*TITLE)

        def set_up() -> None:
            with shell.opening() as show:
                from tenohira.games.marubatsu.setup_screen import SetupScreen

                show(SetupScreen(shell, self.match, self._arrange))

        def clear() -> None:
            question = tr("Set the score back to zero?", "成績を0に戻しますか？")
            shell.confirm(question, tr("Clear", "消す"), self._clear_score)

        shell.menu(
            title,
            (
                ("new-game", tr("Opponent and side", "相手と手番を選ぶ"), set_up),
                ("clear", tr("Clear the score", "成績を消す"), clear),
                (
                    "help",
                    tr("Help", "遊び方"),
                    lambda: shell.help(title, beside(__file__, "help")),
                ),
                ("home", tr("Other games", "ゲーム一覧"), shell.home),
            ),
        )

    def state(self) -> "dict[str, Any]":
        match, grid = self.match, self.match.grid
        over = rules.is_over(grid)
        scores = reasons = lit = None
        if match.teaching and not over:
            taught = lessons(grid, match.level)
            scores = [taught[at][0] if at in taught else None for at in range(9)]
            reasons = [taught[at][1] or None if at in taught else None for at in range(9)]
            lit = [at for at in range(9) if at in taught and taught[at][2]]
        game = {
            "grid": grid,
            "moves": list(match.moves),
            "turn": None if over else rules.to_move(grid),
            "winner": rules.winner(grid),
            "lines": [list(line) for line in rules.winning_lines(grid)],
            "level": match.level,
            "side": match.side,
            "wins": match.wins,
            "draws": match.draws,
            "losses": match.losses,
            "scores": scores,
            "reasons": reasons,
            "lit": lit,
        }
        return {"over": over, "game": game}


def create(shell: "Host", options: "dict[str, Any]") -> PlayScreen:
    refuse_options(options, "seed", "level", "opponent")
    level = options.get("level", str(DEFAULT_LEVEL))
    if level not in ("1", "2", "3", "4"):
        raise ValueError("marubatsu's levels are 1 to 4")
    # Read even when options replace it, so that a file from a newer version is left alone.
    saved = shell.storage.read("marubatsu", SAVE_VERSION, parse_match)
    if saved and not options:
        return PlayScreen(shell, saved, False)
    seed = options["seed"] if "seed" in options else shell.new_seed()
    level = TWO_PEOPLE if options.get("opponent") == "human" else int(level)
    return PlayScreen(shell, Match(seed, level), True)
