"""The play screen: it keeps the battle's pace, saves it, and tells how it ended."""

import gc
import time

from micropython import const

from tenohira.checks import refuse_options
from tenohira.files import beside
from tenohira.games.castles import TITLE, advice, art, atlas, campaign
from tenohira.games.castles.battle import (
    COMPUTER,
    PLAYER,
    SAVE_VERSION,
    TOP_SPEED,
    Battle,
    format_battle,
    is_hopeless,
    parse_battle,
)
from tenohira.games.castles.orders import OrderMap
from tenohira.games.castles.panels import ROW_HEIGHT, ROW_TOP, Balance, OrderRow, TaxRow, clock
from tenohira.games.castles.world import ROUND, TICKS_A_SECOND
from tenohira.paging import paged
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE, RIGHT
from tenohira.ui.font import SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, Label, button_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from tenohira.ui.canvas import Canvas
    from tenohira.ui.host import Host
    from tenohira.ui.screen import Ticks

_FRAME_MS = const(100)  # a frame is one tick at normal speed, and more at the others
_CATCH_UP_MS = const(500)  # a longer hold-up than this is not made good
_MOST_FRAMES = const(3)  # when it is late, so many are played as one and painted once
_FRAMES_A_STATUS = const(10)
_FRAMES_A_SAVE = const(600)
_CELLS_AT_A_TIME = const(40)  # about 20 ms of painting on a Pico
_QUIET_MS = const(1500)  # orders given in a pause are saved once the stylus has rested so long
_WELCOME_TICKS = const(300)
_REMARK_MS = const(2500)
_ENDING_MS = const(900)  # to see the castle fall before the result covers it


class PlayScreen(Screen):
    name = "castles"
    landscape = False
    _saved: object  # the fingerprint at the last save

    def __init__(self, shell: "Host", battle: Battle, resumed: bool) -> None:
        super().__init__(shell)
        self.art = art.Art(shell.canvas, shell.buffers)
        self.begin(battle)
        self.paused = resumed
        if resumed:
            self._saved = self._fingerprint()

    @paged
    def begin(self, battle: Battle) -> None:
        self.battle = battle
        self.paused = False
        self._frame: Iterator[bool] | None = None
        self._frames = self._status_at = 0
        self._routes_at = battle.world.ticks
        self._saved = None
        self._save_due: Ticks = time.ticks_ms()
        self.welcome = False  # a newcomer is offered the campaign
        self._hopeless = self._fights_on = False
        self._due: Ticks = time.ticks_ms()
        self._remark = ""
        self._remark_ends: Ticks = 0
        self._result_due = battle.world.winner is not None
        self._best_before = -1  # known only for a win that was just recorded

    def worth_keeping(self) -> bool:
        world = self.battle.world
        return world.winner is None and world.ticks > 30 * TICKS_A_SECOND

    @paged
    def build(self) -> None:
        world = self.battle.world
        self._gold = self.add(Label((17, 0, 40, 14), "", SMALL, theme.ACCENT))
        self._balance = self.add(Balance())
        self._clock = self.add(Label((196, 0, 41, 14), "", SMALL, theme.TEXT, RIGHT))
        self._line = self.add(Label((0, 14, 240, 14), "", SMALL, theme.MUTED, CENTRE))
        self._offer = self.add(Button((0, 0, 240, 28), "", "", self._take_offer, True))
        self._map = self.add(OrderMap(self.art, world, self._report))
        self._map.chapter = self.battle.chapter
        self._map.show_routes()
        self._map.show_changes()
        if not campaign.allows(self.battle.chapter, "tax"):  # its row is free for a reminder
            text = tr("Tap a blue soldier, then a place", "青い兵、行き先の順にタップ")
            self.add(Label((0, ROW_TOP, 240, ROW_HEIGHT), text, SMALL, theme.MUTED, CENTRE))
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
        if not self._offer.visible:
            canvas.sprite(self.art.figures, art.COIN, 1, -1)

    @paged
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
        ours, theirs = world.might(PLAYER), world.might(COMPUTER)
        self._gold.set(str(world.coins(PLAYER)))
        self._balance.set(ours, theirs)
        self._clock.set(clock(world.ticks))
        armies = world.army(PLAYER), world.army(COMPUTER)
        self._advice = advice.advise(world, armies[0], armies[1], self.battle.chapter)
        self.welcome = self.welcome and world.ticks < _WELCOME_TICKS
        behind = ours < theirs and world.winner is None and not self._fights_on
        self._hopeless = behind and is_hopeless(world, PLAYER)
        if self._hopeless:
            self._offer.id = "give-up"
            text = tr("%d against %d: give up?", "%d対%d。降参しますか？")
            self._offer.set(text % (ours, theirs))
        elif self.welcome:
            self._offer.id = "campaign"
            self._offer.set(tr("New here? Start the campaign", "初めての方は「連戦モード」へ"))
        self._show_choice()

    def _show_offer(self, offered: bool) -> None:
        """It takes the place of the status, so the battle goes on and the map stays clear."""
        self._offer.show(offered)
        for widget in (self._gold, self._balance, self._clock, self._line):
            widget.show(not offered)

    def _take_offer(self) -> None:
        if self._hopeless:
            self._ask_to_give_up()
        else:
            self._open_campaign()

    def _show_choice(self) -> None:
        chosen = self._map.chosen
        self._orders.show(chosen != 0)
        self._taxes.show(chosen == 0 and campaign.allows(self.battle.chapter, "tax"))
        self._show_offer((self._hopeless or self.welcome) and not (chosen or self._remark))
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
            return self._wait(now)
        if wait <= 0:
            if wait <= -_CATCH_UP_MS:
                self._due, wait = now, 0
            frames = min(1 + -wait // _FRAME_MS, _MOST_FRAMES)
            self._due = time.ticks_add(self._due, frames * _FRAME_MS)
            self._frame = self._play_frames(frames)
        return max(wait, 0)

    def _wait(self, now: "Ticks") -> "int | None":
        """While the battle stands still, save whatever has changed."""
        if self.shell.stylus.down:
            self._save_due = time.ticks_add(now, _QUIET_MS)
        if self._saved != self._fingerprint():
            if time.ticks_diff(now, self._save_due) < 0:
                return _FRAME_MS
            self.suspend()
        return _FRAME_MS if self._remark else None

    def _fingerprint(self) -> object:
        """Of everything that can change between two ticks of the world."""
        world = self.battle.world
        return world.ticks, world.order + world.target, world.tax[PLAYER], self.battle.speed

    def _play_frames(self, frames: int) -> "Iterator[bool]":
        """Yield True between short pieces of work, so that the stylus is read, and False last."""
        battle = self.battle
        self._map.settle()
        ticks = frames * battle.speed
        for tick in range(ticks):
            battle.tick()
            self._map.watch(ticks < TOP_SPEED)
            if tick & 1:
                yield True
        if battle.world.ticks - self._routes_at >= ROUND:
            self._routes_at = battle.world.ticks
            self._map.show_routes()
        if self._orders.visible and not self._map.chosen:
            self._show_choice()
        while self._map.show_changes(_CELLS_AT_A_TIME):
            yield True
        yield True
        self._frames += frames
        if battle.world.winner is not None:
            self._finish()
        elif self._frames - self._status_at >= _FRAMES_A_STATUS:
            self._status_at = self._frames
            self._show_status()
        elif self._frames > _FRAMES_A_SAVE and not (self._map.chosen or self.shell.stylus.down):
            self._status_at -= self._frames
            self._frames = 0
            self.suspend()
        yield False

    def _hold(self) -> None:
        """Finish the frame in hand, and stand everyone still."""
        while self._frame and next(self._frame):
            pass
        self._frame = None
        self._map.settle()
        self._map.show_routes()
        self._map.show_changes()

    @paged
    def _finish(self) -> None:
        if self.battle.world.winner == PLAYER:
            self._best_before = atlas.record_win(self.shell.storage, self.battle)
        self.suspend()
        self._result_due = True
        self._due = time.ticks_add(time.ticks_ms(), _ENDING_MS)
        self._map.choose(0)
        self._show_controls()
        self._show_status()

    @paged
    def _show_result(self) -> None:
        self._hold()
        self._result_due = False
        with self.shell.transient():
            from tenohira.games.castles.ending import result

            title, text, onward = result(self.battle, self._best_before)
        choices = (("close", tr("Close", "閉じる"), None), ("yes", onward, self._go_on))
        self.shell.ask(text, choices, title)

    @paged
    def _go_on(self) -> None:
        won = self.battle.world.winner == PLAYER
        chapter = self.battle.chapter
        if chapter and chapter + won <= campaign.CHAPTERS:
            self._open_campaign(chapter + won)
        else:
            self._set_up(won)

    @paged
    def _ask_to_give_up(self) -> None:
        self._hold()
        if self.battle.world.winner is None:
            choices = (
                ("no", tr("Fight on", "戦い続ける"), self._fight_on),
                ("yes", tr("Give up", "降参する"), self._give_up),
            )
            self.shell.ask(tr("Give up this battle?", "降参しますか？"), choices)

    def _fight_on(self) -> None:
        self._fights_on = self._fights_on or self._hopeless
        self._show_status()

    def _give_up(self) -> None:
        if self.battle.world.winner is None:
            self.battle.give_up()
            self._finish()
            self._due = time.ticks_ms()

    def busy(self) -> bool:
        return self._result_due or self._frame is not None

    def resume(self) -> None:
        if not self._result_due:
            self._due = time.ticks_ms()

    def suspend(self) -> None:
        gc.collect()  # or the pieces of the text would be strewn through the only large gaps
        self.shell.storage.save("castles", SAVE_VERSION, format_battle(self.battle))
        self._saved = self._fingerprint()

    @paged
    def _switch_pause(self) -> None:
        if self.battle.world.winner is not None:
            self._show_result()
            return
        self.paused = not self.paused
        self._save_due = time.ticks_ms()
        self.resume()
        self._hold()
        self._show_controls()
        self._show_status()

    def _next_speed(self) -> None:
        self.battle.speed = self.battle.speed * 2 if self.battle.speed < TOP_SPEED else 1
        self._show_controls()

    @paged
    def _set_up(self, onward: int = 0) -> None:
        with self.shell.opening() as show:
            from tenohira.games.castles.setup_screen import SetupScreen

            show(SetupScreen(self.shell, self, onward))

    @paged
    def _open_campaign(self, chapter: int = 0) -> None:
        self._hold()
        with self.shell.opening() as show:
            from tenohira.games.castles.campaign_screen import CampaignScreen

            show(CampaignScreen(self.shell, self, chapter))

    def _open_menu(self) -> None:
        self._hold()
        if self._saved != self._fingerprint():
            self.suspend()  # the menu is a pause too
        playing = self.battle.world.winner is None
        shell, title = self.shell, tr(*TITLE)
        shell.menu(
            title,
            (
                ("campaign", tr("Campaign", "連戦モード"), self._open_campaign),
                ("new-game", tr("Maps and best times", "地図と記録"), self._set_up),
                ("give-up", tr("Give up", "降参する"), self._ask_to_give_up if playing else None),
                (
                    "help",
                    tr("Help", "遊び方"),
                    lambda: shell.help(title, beside(__file__, "help")),
                ),
                ("home", tr("Other games", "ゲーム一覧"), shell.home),
            ),
        )

    @paged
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
    screen = PlayScreen(shell, atlas.new_battle(shell, 0, int(level), seed), False)
    screen.welcome = not options
    return screen
