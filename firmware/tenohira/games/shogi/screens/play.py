"""The play screen: shows the game in play, and offers what can be done with it."""

from tenohira.games.shogi.game import SIDE_NAMES
from tenohira.games.shogi.match import PERSON
from tenohira.games.shogi.notation import last_move_text
from tenohira.games.shogi.screens import board
from tenohira.games.shogi.screens.board_screen import WARNING, BoardScreen
from tenohira.games.shogi.screens.turns import Turns
from tenohira.games.shogi.screens.wording import result_text, side_name
from tenohira.games.shogi.sfen import format_move
from tenohira.games.shogi.table import SCREENS
from tenohira.ui import theme
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.table import Table
    from tenohira.ui.widgets import Choice, Widget


class Play(BoardScreen):
    name = "shogi"
    ticks_under_overlay = True

    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self.turns = Turns(table, self)
        self.banner: Widget | None = None

    def build(self) -> None:
        menu = (
            "menu",
            tr("Menu", "メニュー"),
            lambda: self.shell.call(SCREENS + "menu", "show", self),
        )
        undo = "undo", tr("Undo", "待った"), self.turns.undo
        self._buttons = self.add_board((menu, undo) + self._changing_buttons())
        self.show()

    def _changing_buttons(self) -> "tuple[Choice, Choice]":
        match, turns = self.table.match, self.turns
        if match.game.outcome():
            third = "new-game", tr("New", "新規"), self.new_game
        elif turns.paused:
            third = "continue", tr("Go on", "再開"), turns.toggle_pause
        elif match.level_to_move() != PERSON:
            third = "move-now", tr("Hurry", "すぐ指す"), turns.hurry
        else:
            third = "hint", tr("Hint", "ヒント"), turns.hint
        if match.undone and not match.game.outcome():
            return third, ("redo", tr("Redo", "進む"), turns.redo)
        return third, ("flip", tr("Flip", "反転"), self.flip)

    def new_game(self) -> None:
        self.shell.open(SCREENS + "new_game", self.table)

    def flip(self) -> None:
        self.table.match.flipped = not self.table.match.flipped
        self.board.flip(self.table.match.flipped)
        self.turns.unsaved = True

    def show(self) -> None:
        """Brings the whole picture up to date. Only what differs is repainted."""
        match = self.table.match
        game, computers_turn = match.game, match.level_to_move() != PERSON
        position = game.position
        colour = board.RED if computers_turn and match.person() is not None else board.BLUE
        checked = position.king(position.side) if position.in_check() else 0
        if self.banner:
            self.banner.show(False)
            self.banner = None
        self.board.flip(bool(match.flipped))
        self.board.show(position, game.last_move(), colour, checked)
        self.allow_moves(None if computers_turn or game.outcome() else position, self.turns.play)
        for button, (name, text, action) in zip(self._buttons[2:], self._changing_buttons()):
            button.id, button.action = name, action
            button.set(text)
        self._show_status(checked)
        self.show_clocks()

    def _show_status(self, checked: int) -> None:
        match = self.table.match
        game, outcome = match.game, match.game.outcome()
        left = last_move_text(game, bool(self.table.preferences["western"]))
        left = "%d %s" % (len(game.moves), left) if left else ""
        colour = theme.ACCENT
        if outcome:
            right = tr("%s: %s", "%s（%s）") % result_text(outcome, game.start, match.person())
        elif self.turns.paused:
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
            else:
                name = ("Lv%d" if self.landscape else "CPU Lv%d") % level if level else "Classic"
            if clock.limited:
                seconds = (clock.shown_ms(side, mover) + 999) // 1000
                detail = "%d:%02d" % divmod(seconds, 60)
                if clock.byoyomi and clock.main_ms(side, mover) <= 0:
                    detail = tr("%d s", "%d秒") % seconds
                colour = WARNING if side == mover and clock.is_low(mover) else 0
            active = side == mover and not game.outcome()
            self.plates[side].set(name, "" if detail == name else detail, active, colour)

    def tick(self, now: int) -> "int | None":
        return self.turns.tick()

    def busy(self) -> bool:
        return self.turns.busy()

    def suspend(self) -> None:
        self.turns.suspend()

    def resume(self) -> None:
        self.turns.resume()

    def close(self) -> None:
        self.table.pieces.close()

    def state(self) -> "dict[str, object]":
        match = self.table.match
        game, clock = match.game, match.clock
        winner, reason = game.outcome() or (None, None)
        return {
            "over": reason is not None,
            "sfen": game.sfen(),
            "moves": [format_move(move) for move in game.moves],
            "winner": None if winner is None else SIDE_NAMES[winner],
            "reason": reason,
            "paused": self.turns.paused,
            "clock_ms": [clock.shown_ms(side, game.position.side) for side in (0, 1)],
        }
