"""The swap puzzle's play screen: its clock, its saves and its menu."""

import time

from micropython import const

from tenohira.checks import refuse_options
from tenohira.files import beside
from tenohira.games.swap import TITLE, animation, high_scores
from tenohira.games.swap.field import CELLS
from tenohira.games.swap.field_view import LEFT, SPAN, TILES_SIZE, TOP, FieldView
from tenohira.games.swap.game import (
    DEAL_BONUS,
    SAVE_VERSION,
    TOP_LEVEL,
    Game,
    describe,
    format_game,
    parse_game,
)
from tenohira.games.swap.gauges import Banner, Gauges
from tenohira.games.swap.high_scores import HighScores
from tenohira.ui import theme
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import button_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tenohira.games.swap.animation import Frames
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.host import Host

_CLOCK_MS = const(100)
_HINT_MS = const(6000)
_BANNER_MS = const(1100)
# The clock is saved once it is this far below the last save, so a power cut gives back no more.
# Running a full bar down costs six writes, and a player who keeps moving costs none.
_UNSAVED_MS = const(9000)


class PlayScreen(Screen):
    """The game is always settled. While `frames` runs, the widgets are catching up with it."""

    name = "swap"

    def __init__(self, shell: "Host", saved: Game | None) -> None:
        super().__init__(shell)
        scores = shell.storage.read("swap-scores", high_scores.SAVE_VERSION, HighScores)
        self.scores: HighScores = scores or HighScores()
        self.field = FieldView(shell.canvas, shell.buffers[1], self.ask_swap)
        sheet = self.field.sheet
        if len(shell.buffers[0]) >= sheet.count * sheet.width * sheet.height:
            sheet.load(shell.buffers[0])  # a blast draws many sprites at once
        self._gauges = Gauges(memoryview(shell.buffers[1])[TILES_SIZE:])
        self._banner = Banner()
        self.frames: Frames | None = None
        self._asked: tuple[int, int] | None = None
        self._counted_at: int | None = None
        self._idle_ms = 0
        self._place = 0
        self._unsaved = self._moved = False
        self._saved_time = saved.time_left if saved else 0
        self._waiting = False  # for a first touch, before the clock runs again
        if saved:
            self.game = saved
            self.field.cells[:CELLS] = saved.field
            self.field.show_specials(saved.specials)
            self._waiting = True

    def begin(self, game: Game, earlier: Game | None) -> None:
        """Start a game. An earlier one that was left unfinished keeps its score."""
        if earlier and not earlier.is_over():
            self._record(earlier)
        self.game = game
        self.field.empty()
        self._asked = self._counted_at = None
        self._idle_ms = self._place = 0
        self._waiting = False
        self.frames = animation.deal(self.field, game.field)
        self._unsaved = True
        self._save()

    def build(self) -> None:
        for widget in self._gauges.widgets + (self.field, self._banner):
            self.add(widget)
        over = self.game.is_over()
        if over:
            third = "again", tr("Play again", "もう一回"), self._play_again
        elif self.game.timed:
            third = "pause", tr("Pause", "ポーズ"), self._pause
        else:
            third = "hint", tr("Hint", "ヒント"), self._show_hint
        menu = "menu", tr("Menu", "メニュー"), self._open_menu
        scores = "scores", tr("Scores", "記録"), self._open_scores
        button_row(self, (menu, scores, third))[2].primary = over
        self.field.enabled = not over
        self._banner.visible = False
        if over:
            remark = tr("%d points", "%d点") % self.game.score
            if self._place:
                remark += tr(" – No. %d", "　第%d位") % self._place
            self._banner.announce(tr("Time's up", "タイムアップ"), remark)
        self._show_standing()

    def draw(self, canvas: "Canvas") -> None:
        if canvas.bottom > TOP - 2:
            canvas.frame(LEFT - 2, TOP - 2, SPAN + 4, SPAN + 4, theme.WOOD, 2)

    def _show_standing(self) -> None:
        game = self.game
        self._gauges.show_game(game)
        if game.timed and self._waiting and not game.is_over():
            self._gauges.remark.set(tr("Touch to go on", "タッチで再開"), theme.TEXT)
        elif game.old_rules:
            self._gauges.remark.set(tr("Old rules", "旧ルール"), theme.MUTED)
        else:
            self._gauges.remark.set("" if game.timed else tr("Untimed", "時間無制限"), theme.MUTED)

    def _show_hint(self) -> None:
        if not self.frames:
            self.field.show_hint(self.game.hint())

    def ask_swap(self, first: int, second: int) -> None:
        # A quick player makes the next swap while pieces still fall. It waits its turn.
        self._asked = first, second

    def _swap(self, first: int, second: int) -> "Frames":
        game, view = self.game, self.field
        level, deals = game.level, game.deals
        view.show_hint(None)
        chain = game.swap(first, second)
        if chain:
            self._unsaved = self._moved = True
        yield from animation.slide(view, first, second)
        if not chain:
            yield from animation.slide(view, second, first)
            return
        for link, clear in enumerate(chain, 1):
            self.shell.click()
            if link > 1:
                self._gauges.remark.set(tr("Chain × %d", "%d れんさ！") % link, theme.ACCENT)
            elif not game.old_rules:
                self._gauges.remark.set("+%d" % clear.points, theme.ACCENT)
            animation.crown(view, clear.made)
            yield from animation.vanish(view, clear.cells)
            self._gauges.show_progress(clear)
            yield
            view.specials = dict(clear.specials)
            yield from animation.fall(view, clear.field, clear.drops)
        if game.level != level:
            yield from self._announce(
                tr("Level %d", "レベル %d") % game.level,
                tr("Clear %d of each", "%d匹ずつ消そう") % game.quota(),
            )
        if game.deals != deals:
            self._show_standing()
            remark = tr("A new deal", "配り直します")
            if game.old_rules:
                remark = tr("Bonus %d", "ボーナス %d点") % DEAL_BONUS
            yield from self._announce(tr("No more moves", "手づまり"), remark)
            yield from animation.sweep(view)
            yield from animation.deal(view, game.field)
            animation.crown(view, list(game.specials.items()))
        # Watching a chain costs no time. A swap that slides back does.
        self._counted_at = None
        self._idle_ms = 0

    def _announce(self, headline: str, remark: str) -> "Frames":
        self._banner.announce(headline, remark)
        yield from animation.hold(_BANNER_MS)
        self._banner.show(False)

    def tick(self, now: int) -> int | None:
        if self._waiting and (self._asked or self.field.selected is not None):
            self._waiting = False
            self._show_standing()
        if not self.frames:
            self._pass_time(now)
            if self.game.is_over():
                return None
            if self._asked:
                self.frames = self._swap(*self._asked)
                self._asked = None
        if self.frames:
            for _ in self.frames:
                return animation.FRAME_MS
            self.frames = None
            self._show_standing()
            if self._moved and not self._asked:
                self._save()
            return 0
        counting = not self._waiting if self.game.timed else not self.field.hint
        return _CLOCK_MS if counting else None

    def _pass_time(self, now: int) -> None:
        game = self.game
        if game.is_over() or (self._waiting and game.timed):
            return
        ms = 0 if self._counted_at is None else time.ticks_diff(now, self._counted_at)
        self._counted_at = now
        self._idle_ms += ms
        if self._idle_ms >= _HINT_MS and not self.field.hint:
            self._show_hint()
        if game.timed:
            self.shell.keep_awake()
            game.pass_time(ms)
            self._unsaved = True
            self._gauges.show_time(game.time_left)
        if game.is_over():
            self._asked = self.field.selected = self.field.hint = None
            self._place = self._record(game)
            self._save()
            self.rebuild()
        elif self._saved_time - game.time_left >= _UNSAVED_MS:
            self._save()

    def busy(self) -> bool:
        return bool(self.frames or self._asked)

    def _record(self, game: Game) -> int:
        place = self.scores.enter(game)
        if place:
            self.shell.storage.save("swap-scores", high_scores.SAVE_VERSION, self.scores.text())
        return place

    def _save(self) -> None:
        self._saved_time, self._moved = self.game.time_left, False
        if self._unsaved:
            self._unsaved = not self.shell.storage.save(
                "swap", SAVE_VERSION, format_game(self.game)
            )

    def suspend(self) -> None:
        self._save()
        self._waiting = True
        self.field.select(None)
        self._show_standing()

    def resume(self) -> None:
        self._counted_at = None
        self.field.cover(False)

    def close(self) -> None:
        self.field.sheet.close()

    def _stop_clock(self) -> None:
        """Before a dialog, under which time stands still: that is no chance to study the field."""
        self._save()
        self.field.cover(self.game.timed and not self.game.is_over())

    def _pause(self) -> None:
        self._stop_clock()
        self.shell.ask("", (("resume", tr("Resume", "つづける"), None),), tr("Paused", "ポーズ中"))

    def _open_scores(self) -> None:
        self._save()
        with self.shell.opening() as show:
            from tenohira.games.swap.scores_screen import ScoresScreen

            show(ScoresScreen(self.shell, self.scores, self.game, self._place))

    def _open_menu(self) -> None:
        shell, title = self.shell, tr(*TITLE)
        self._stop_clock()
        shell.menu(
            title,
            (
                (
                    "new-game",
                    tr("New timed game", "新しいゲーム（時間あり）"),
                    lambda: self._new(True),
                ),
                (
                    "new-untimed",
                    tr("New untimed game", "新しいゲーム（無制限）"),
                    lambda: self._new(False),
                ),
                (
                    "help",
                    tr("Help", "遊び方"),
                    lambda: shell.help(title, beside(__file__, "help")),
                ),
                ("home", tr("Other games", "ゲーム一覧"), shell.home),
            ),
        )

    def _play_again(self) -> None:
        self._new(True)

    def _new(self, timed: bool) -> None:
        def start() -> None:
            self.begin(Game(self.game.random.state, timed), self.game)
            self.rebuild()

        if self.game.is_over() or not self.game.score:
            start()
            return
        self._stop_clock()
        self.shell.confirm(
            tr(
                "End this game?\nIts score still counts.",
                "このゲームを終えますか？\n得点は残ります。",
            ),
            tr("End it", "終える"),
            start,
        )

    def state(self) -> "dict[str, Any]":
        game = describe(self.game)
        game["selected"] = self.field.selected
        game["hint"] = self.field.hint and list(self.field.hint)
        for key, old_rules in ("best", self.game.old_rules), ("old_best", True):
            game[key] = [score for score, _ in self.scores.table(self.game.timed, old_rules)]
        return {"over": self.game.is_over(), "game": game}


def create(shell: "Host", options: "dict[str, Any]") -> PlayScreen:
    refuse_options(options, "seed", "level")
    level = options.get("level", "1")
    if not (level.isdigit() and 1 <= int(level) <= TOP_LEVEL):
        raise ValueError("swap's levels are 1 to %d" % TOP_LEVEL)
    saved = shell.storage.read("swap", SAVE_VERSION, parse_game)
    screen = PlayScreen(shell, None if options else saved)
    if options or not saved:
        seed = options["seed"] if "seed" in options else shell.new_seed()
        screen.begin(Game(seed, True, int(level)), saved)
    return screen
