"""The play screen: it keeps the battle's pace, saves it, and tells how it ended."""

import gc
import time

from micropython import const

from tenohira.checks import refuse_options
from tenohira.files import beside
from tenohira.games.castles import TITLE, advice, art, atlas
from tenohira.games.castles.battle import (
    COMPUTER,
    PLAYER,
    SAVE_VERSION,
    TOP_SPEED,
    Battle,
    format_battle,
    parse_battle,
)
from tenohira.games.castles.orders import OrderMap
from tenohira.games.castles.panels import ROW_HEIGHT, Balance, OrderRow, TaxRow, clock
from tenohira.games.castles.world import TICKS_A_SECOND
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE, RIGHT
from tenohira.ui.font import SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Label, button_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from tenohira.ui.canvas import Canvas
    from tenohira.ui.host import Host
    from tenohira.ui.screen import Ticks

_FRAME_MS = const(100)  # a frame is one tick at normal speed, and more at the others
_CATCH_UP_MS = const(500)  # a longer hold-up than this is not made good
_FRAMES_A_STATUS = const(10)
_FRAMES_A_SAVE = const(600)
_CELLS_AT_A_TIME = const(14)  # about 20 ms of painting on a Pico
_REMARK_MS = const(2500)
_ENDING_MS = const(900)  # to see the castle fall before the result covers it


class PlayScreen(Screen):
    name = "castles"
    landscape = False

    def __init__(self, shell: "Host", battle: Battle, resumed: bool) -> None:
        super().__init__(shell)
        self.art = art.Art(shell.canvas, shell.buffers)
        self.begin(battle)
        self.paused = resumed

    def begin(self, battle: Battle) -> None:
        self.battle = battle
        self.paused = False
        self._frame: Iterator[bool] | None = None
        self._frames = 0
        self._due: Ticks = time.ticks_ms()
        self._remark = ""
        self._remark_ends: Ticks = 0
        self._result_due = battle.world.winner is not None
        self._best_before = -1  # known only for a win that was just recorded

    def worth_keeping(self) -> bool:
        world = self.battle.world
        return world.winner is None and world.ticks > 30 * TICKS_A_SECOND

    def build(self) -> None:
        world = self.battle.world
        self._gold = self.add(Label((17, 0, 40, 14), "", SMALL, theme.ACCENT))
        self._balance = self.add(Balance())
        self._clock = self.add(Label((196, 0, 41, 14), "", SMALL, theme.TEXT, RIGHT))
        self._line = self.add(Label((0, 14, 240, 14), "", SMALL, theme.MUTED, CENTRE))
        self._map = self.add(OrderMap(self.art, world, self._report))
        self._taxes = self.add(TaxRow(world))
        self._orders = self.add(OrderRow(self._map))
        choices = (
            ("menu", tr("Menu", "メニュー"), self._open_menu),
            ("pause", "", self._switch_pause),
            ("speed", "", self._next_speed),
        )
        _, self._pause, self._speed = button_row(self, choices, height=ROW_HEIGHT)
        self._show_controls()
        self._show_status()

    def draw(self, canvas: "Canvas") -> None:
        canvas.sprite(self.art.figures, art.COIN, 1, -1)

    def _show_controls(self) -> None:
        playing = self.battle.world.winner is None
        self._map.enabled = self._taxes.enabled = playing
        self._speed.enable(playing)
        self._speed.set(tr("Speed ×%d", "速さ ×%d") % self.battle.speed)
        self._pause.primary = self.paused or not playing
        if not playing:
            self._pause.set(tr("Result", "結果"))
        else:
            self._pause.set(tr("Resume", "再開") if self.paused else tr("Pause", "一時停止"))

    def _show_status(self) -> None:
        world = self.battle.world
        ours, theirs = world.army(PLAYER), world.army(COMPUTER)
        strength = world.strength
        self._gold.set(str(world.coins(PLAYER)))
        self._balance.set(*[sum([strength[each] for each in army]) for army in (ours, theirs)])
        self._clock.set(clock(world.ticks))
        self._advice = advice.advise(world, ours, theirs)
        self._show_choice()

    def _show_choice(self) -> None:
        chosen = self._map.chosen
        self._orders.show(chosen != 0)
        self._taxes.show(chosen == 0)
        if self._remark:
            self._line.set(self._remark, theme.ACCENT)
        elif chosen:
            self._line.set(advice.prompt(self.battle.world, chosen, self._map.order), theme.TEXT)
        elif self.paused and self.battle.world.winner is None:
            self._line.set(tr("Paused: orders still work", "停止中：命令は出せます"), theme.TEXT)
        else:
            self._line.set(*self._advice)

    def _report(self, remark: str) -> None:
        self._remark = remark
        self._remark_ends = time.ticks_add(time.ticks_ms(), _REMARK_MS)
        self._show_choice()

    def tick(self, now: "Ticks") -> "int | None":
        if self._remark and time.ticks_diff(now, self._remark_ends) >= 0:
            self._report("")
        wait = time.ticks_diff(self._due, now)
        if self._frame:
            if not next(self._frame):
                self._frame = None
            return 0
        if self._result_due:
            if wait <= 0:
                self._show_result()
            return wait
        if self.paused or self.battle.world.winner is not None:
            return _FRAME_MS if self._remark else None
        if wait <= 0:
            self._due = time.ticks_add(self._due if wait > -_CATCH_UP_MS else now, _FRAME_MS)
            self._frame = self._play_frame()
        return max(wait, 0)

    def _play_frame(self) -> "Iterator[bool]":
        """Yield True between short pieces of work, so that the stylus is read, and False last."""
        self._map.settle()
        for _ in range(self.battle.speed):
            self.battle.tick()
            self._map.watch(self.battle.speed < TOP_SPEED)
            yield True
        if self._orders.visible and not self._map.chosen:
            self._show_choice()
        while self._map.show_changes(_CELLS_AT_A_TIME):
            yield True
        yield True
        self._frames += 1
        if self.battle.world.winner is not None:
            self._finish()
        elif self._frames % _FRAMES_A_STATUS == 0:
            self._show_status()
        elif self._frames > _FRAMES_A_SAVE and not (self._map.chosen or self.shell.stylus.down):
            self._frames %= _FRAMES_A_STATUS
            self.suspend()
        yield False

    def _hold(self) -> None:
        """Finish the frame in hand, and stand everyone still."""
        while self._frame and next(self._frame):
            pass
        self._frame = None
        self._map.settle()
        self._map.show_changes()

    def _finish(self) -> None:
        if self.battle.world.winner == PLAYER:
            self._best_before = atlas.record_win(self.shell.storage, self.battle)
        self.suspend()
        self._result_due = True
        self._due = time.ticks_add(time.ticks_ms(), _ENDING_MS)
        self._map.choose(0)
        self._show_controls()
        self._show_status()

    def _show_result(self) -> None:
        self._hold()
        self._result_due = False
        ticks = self.battle.world.ticks
        won = self.battle.world.winner == PLAYER
        if won:
            text = tr("You took the castle in %s.", "%sで敵の城を落としました。") % clock(ticks)
            if self._best_before == 0 or ticks < self._best_before:
                text += tr("\nA new best time!", "\n最短記録です！")
            elif self._best_before > 0:
                text += tr("\nYour best is %s.", "\n最短記録は%sです。") % clock(self._best_before)
        else:
            text = tr(
                "Your castle fell at %s.\nOne great army beats many small ones: try Rally.",
                "%sで城が落ちました。\n兵は「集合」でまとめると強くなります。",
            ) % clock(ticks)
        onward = tr("Next map", "次の地図") if won else tr("Try again", "もう一度")
        choices = (
            ("close", tr("Close", "閉じる"), None),
            ("yes", onward, lambda: self._set_up(won)),
        )
        self.shell.ask(text, choices, tr("Victory", "勝利") if won else tr("Defeat", "落城"))

    def busy(self) -> bool:
        return self._result_due or self._frame is not None

    def resume(self) -> None:
        if not self._result_due:
            self._due = time.ticks_ms()

    def suspend(self) -> None:
        gc.collect()  # or the pieces of the text would be strewn through the only large gaps
        self.shell.storage.save("castles", SAVE_VERSION, format_battle(self.battle))

    def _switch_pause(self) -> None:
        if self.battle.world.winner is not None:
            self._show_result()
            return
        self.paused = not self.paused
        self.resume()
        self._hold()
        self._show_controls()
        self._show_status()

    def _next_speed(self) -> None:
        self.battle.speed = self.battle.speed * 2 if self.battle.speed < TOP_SPEED else 1
        self._show_controls()

    def _set_up(self, onward: int = 0) -> None:
        with self.shell.opening() as show:
            from tenohira.games.castles.setup_screen import SetupScreen

            show(SetupScreen(self.shell, self, onward))

    def _open_menu(self) -> None:
        self._hold()
        shell, title = self.shell, tr(*TITLE)
        shell.menu(
            title,
            (
                ("new-game", tr("Maps and best times", "地図と記録"), self._set_up),
                (
                    "help",
                    tr("Help", "遊び方"),
                    lambda: shell.help(title, beside(__file__, "help")),
                ),
                ("home", tr("Other games", "ゲーム一覧"), shell.home),
            ),
        )

    def state(self) -> "dict[str, Any]":
        with self.shell.transient():
            from tenohira.games.castles.facts import describe

            game = describe(self.battle)
        chosen = self._map.chosen if self.widgets else 0
        game.update(paused=self.paused, selected=chosen or None)
        return {"over": game["winner"] is not None, "game": game}


def create(shell: "Host", options: "dict[str, Any]") -> PlayScreen:
    refuse_options(options, "seed", "level", "opponent")
    level = options.get("level", "1")
    if level not in ("1", "2", "3"):
        raise ValueError("the levels of castles are 1 to 3")
    if options.get("opponent") == "human":
        raise ValueError("castles is played against the computer")
    # Read even when options replace it, so that a file from a newer version is left alone.
    saved = shell.storage.read(
        "castles", SAVE_VERSION, lambda text: parse_battle(text, shell.buffers[2])
    )
    if saved and not options:
        return PlayScreen(shell, saved, True)
    seed = options["seed"] if "seed" in options else shell.new_seed()
    return PlayScreen(shell, atlas.new_battle(shell, 0, int(level), seed), False)
