"""The play screen: shows the game in play, and offers what can be done with it."""

from tenohira.games.shogi.notation import last_move_text
from tenohira.games.shogi.playing.match import PERSON
from tenohira.games.shogi.screens.board_view import board
from tenohira.games.shogi.screens.board_view.board_screen import WARNING, BoardScreen
from tenohira.games.shogi.screens.playing.turns import Turns
from tenohira.games.shogi.screens.table import side_name
from tenohira.ui import theme
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.learning.welcome import Welcome
    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.host import Host
    from tenohira.ui.screen import Ticks
    from tenohira.ui.widgets import Choice, Widget


class Play(BoardScreen):
    name = "shogi"
    ticks_under_overlay = True

    def __init__(self, shell: "Host", table: "Table") -> None:
        super().__init__(table)
        self.turns = Turns(table, self)
        self.banner: Widget | None = None
        self.welcome: Welcome | None = None

    def build(self) -> None:
        self._buttons = self.add_board(self._choices())
        self.show()
        if self.table.newcomer:
            self._greet()

    def _greet(self) -> None:
        with self.shell.transient():
            from tenohira.games.shogi.screens.learning.welcome import Welcome

            self.welcome = Welcome(self)

    def _choices(self) -> "tuple[Choice, ...]":
        match, turns, relay = self.table.match, self.turns, self.table.relay
        over = match.game.outcome()
        third: Choice = "hint", tr("Hint", "ヒント"), turns.hint
        if over:
            third = "new-game", tr("New", "新規"), relay.link(relay.open_new_game)
        elif self.table.paused:
            third = "pause", tr("Go on", "再開"), turns.pause
        elif match.level_to_move() != PERSON:
            third = "move-now", tr("Hurry", "すぐ指す"), turns.hurry
        fourth: Choice = "flip", tr("Flip", "反転"), self.flip
        if match.undone and not over:
            fourth = "redo", tr("Redo", "進む"), turns.redo
        menu = "menu", tr("Menu", "メニュー"), self.open_menu
        return menu, ("undo", tr("Undo", "待った"), turns.undo), third, fourth

    def open_menu(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.playing.menu import Menu

            show(Menu(self.shell, self))

    def flip(self) -> None:
        match = self.table.match
        match.flipped = not match.flipped
        self.board.flip(match.flipped)
        self.table.unsaved = True

    def resign(self) -> None:
        with self.shell.transient():
            from tenohira.games.shogi.screens.playing import questions

            questions.resign(self)

    def impasse(self) -> None:
        with self.shell.transient():
            from tenohira.games.shogi.screens.playing import questions

            questions.impasse(self)

    def announce(self) -> None:
        with self.shell.transient():
            from tenohira.games.shogi.screens.playing.ending import announce

            announce(self)

    def show(self) -> None:
        """Brings the whole picture up to date. Only what differs is repainted."""
        match = self.table.match
        game, computers_turn = match.game, match.level_to_move() != PERSON
        position = game.position
        colour = board.RED if computers_turn and match.person() is not None else board.BLUE
        checked = position.checked_king()
        if self.banner:
            self.banner.show(False)
            self.banner = None
        self.board.flip(match.flipped)
        self.board.set_position(position, game.last_move(), colour, checked)
        may_move = not (computers_turn or game.outcome())
        self.allow_moves(position if may_move else None, self.turns.play)
        if may_move and self.table.preferences.get("hanging", 0) & 1:
            self._mark_hanging()
        for button, (id, text, action) in zip(self._buttons, self._choices()):
            button.id, button.action = id, action
            button.set(text)
        self._show_status(checked)
        self.show_clocks()

    def _mark_hanging(self) -> None:
        with self.shell.transient():
            from tenohira.games.shogi.playing.hanging import hanging_pieces

            self.board.warn(hanging_pieces(self.table.position))

    def _show_status(self, checked: int) -> None:
        match = self.table.match
        game, outcome = match.game, match.game.outcome()
        left = last_move_text(game, bool(self.table.preferences["western"]))
        left = (
            tr("%d. %s", "%d手目 %s") % (len(game.moves), left) if left else tr("Move 1", "初手")
        )
        colour = theme.ACCENT
        if outcome:
            with self.shell.transient():
                from tenohira.games.shogi.screens.wording import result_line

                right = result_line(match)
        elif self.table.paused:
            right = tr("Paused", "一時停止中")
        elif checked:
            right, colour = tr("Check!", "王手！"), WARNING
        elif match.level_to_move() != PERSON:
            right, colour = tr("Thinking…", "考え中…"), theme.MUTED
        elif match.person() is None:
            right = tr("%s to move", "%sの番") % side_name(game.position.side, game.start)
        else:
            right = tr("Your move", "あなたの番")
        if game.kings_entered() and not outcome:
            right = "▲%d △%d  %s" % (game.points(0), game.points(1), right)
        self.status.set(left, right, colour)
        self.status.progress(0, 0)

    def show_clocks(self) -> None:
        match = self.table.match
        game, clock = match.game, match.clock
        mover = game.position.side
        for side, level in enumerate(match.levels):
            detail, colour = side_name(side, game.start), 0
            if level == PERSON:
                name = detail if match.person() is None else tr("You", "あなた")
            elif self.landscape:  # where a plate is three kana wide
                name = "Lv%d" % level if level else "Classic"
            else:
                name = tr("CPU Lv%d", "レベル%d") % level if level else tr("Classic", "クラシック")
            if clock.limited:
                seconds = (clock.shown_ms(side, mover) + 999) // 1000
                detail = "%d:%02d" % divmod(seconds, 60)
                if clock.byoyomi and clock.main_ms(side, mover) <= 0:
                    detail = tr("%d s", "%d秒") % seconds
                colour = WARNING if side == mover and clock.is_low(mover) else 0
            active = side == mover and not game.outcome()
            self.plates[side].set(name, "" if detail == name else detail, active, colour)

    def tick(self, now: "Ticks") -> "int | None":
        if self.welcome and self.shell.stylus.down:
            self.welcome.watch()
        return self.turns.tick()

    def busy(self) -> bool:
        return self.turns.busy()

    def resume(self) -> None:
        self.turns.resume()

    def close(self) -> None:
        self.table.opponent = None
