"""The event loop, and the services that it offers to screens."""

import gc
import sys
import time

from micropython import const, heap_lock, heap_unlock

from tenohira.heap import ROOMY_HEAP
from tenohira.shell import modules
from tenohira.shell.power import Power
from tenohira.shell.stack import ScreenStack
from tenohira.shell.storage import Storage
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.stylus import to_screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from tenohira.drivers.board import Board
    from tenohira.shell.speed import Speed
    from tenohira.ui.screen import Ticks
    from tenohira.ui.widgets import Action, Choice

_POLL_MS = const(20)
_TOAST_MS = const(2_000)
_RESCUE_HINT_MS = const(6_000)
_RESCUE_MS = const(10_000)


class Shell(ScreenStack):
    """Nothing here waits for the stylus, so a simulator can call `step` in place of `run`."""

    def __init__(self, board: "Board", buffers: "Sequence[bytearray]", all_native: bool) -> None:
        super().__init__(board.display, board.strip_pixels)
        self.board = board
        self.buffers = buffers
        self.storage = Storage(self.notify)
        self.settings: dict[str, Any] = {}
        self.speed: Speed | None = None
        if board.second_core:
            from tenohira.shell import speed

            self.speed = speed.Speed(board, board.second_core)
        self.power = Power(self)
        self.keep_awake = self.power.keep_awake
        self.last_error: Exception | None = None
        self.all_native = all_native
        self._messages: list[str] = []
        self._seed: int | None = None
        self.tick_due: Ticks | None = None
        self._toast_ends: Ticks = 0
        self._lifted = False
        self._deferred: Action | None = None
        self._heap_is_small = False
        self.needs_reset = False  # before a game opens on a small heap

    @property
    def asleep(self) -> bool:
        return self.power.asleep

    def start(
        self,
        game: "str | None" = None,
        options: "dict[str, Any] | None" = None,
        calibrated: bool = False,
        seed: "int | None" = None,
    ) -> None:
        """Open the named game, else the one that was open at power off, else the launcher.

        `calibrated` skips the first start's questions. A bad game or option raises ValueError.
        """
        self._seed = seed
        with self.transient():
            from tenohira.shell.startup import start
        start(self, game, options, calibrated)  # outside, since the game that it opens is to stay

    def run(self) -> None:
        self._heap_is_small = gc.mem_free() + gc.mem_alloc() < ROOMY_HEAP
        try:
            while True:
                try:
                    self._turn()  # not `step`: a Pico's stack holds only about 30 calls
                except Exception as error:
                    self.recover(error)
        finally:
            self.power.darken()  # a soft reset follows, our own or mpremote's

    def step(self) -> None:
        """Take one turn of the loop. Only Exception is caught, so Ctrl-C always gets through."""
        try:
            self._turn()
        except Exception as error:
            self.recover(error)

    def _turn(self) -> None:
        if self.power.asleep:
            self._doze()
        else:
            self._read_stylus(time.ticks_ms())
            unfinished = True
            while unfinished:
                if self._deferred:
                    heap_lock()
                    try:  # here, since no call can clear the stack that it takes itself
                        modules.zero_stack_lower()
                        modules.zero_stack()
                    finally:
                        heap_unlock()
                unfinished = self.work()
            self._rest()

    def _doze(self) -> None:
        if self.power.doze():
            # The stroke that wakes belongs to no screen, so it cannot make a move.
            self.stylus.press((0, 0), time.ticks_ms(), None)
            self.changed = True
            for screen in self.ticking:
                screen.resume()

    def _read_stylus(self, now: "Ticks") -> None:
        stylus = self.stylus
        raw = self.board.touch.read()
        if raw:
            calibration = self.settings["calibration"] or self.board.touch.default_calibration
            stylus.raw = raw
            stylus.press(to_screen(raw, calibration, self.canvas.rotation), now, self.top)
            resting_ms = stylus.resting_ms(now)
            if resting_ms >= _RESCUE_HINT_MS and not self.screens[-1].undisturbed:
                if resting_ms >= _RESCUE_MS:
                    self._rescue()
                elif not self.floating:
                    self._offer_rescue()
        elif stylus.down:
            self._lifted = True
            stylus.lift()
        else:
            return
        self.changed = True
        self.keep_awake()

    def _offer_rescue(self) -> None:
        self.toast(tr("Keep holding to set up the screen", "押し続けると画面を調整します"))

    def _rescue(self) -> None:
        """A very long press opens the first start: that works however wrong the calibration."""
        self.set_floating(None)
        self.suspend()
        self.set_up()

    def set_up(self, required: bool = False) -> None:
        """Ask the first start's questions."""
        with self.opening() as show:
            from tenohira.shell import setup

            show(setup.create(self, required))

    def work(self) -> bool:
        """Paint, tick and paint again: a tap is answered before any slow work begins.

        It stops short, and returns True, at a deferred action that should begin on a clean stack.
        """
        if self._deferred:
            self._run_deferred()
            if self._deferred:  # type: ignore[truthy-function]  # it deferred another
                return True
        self.flush()
        now = time.ticks_ms()
        due = self.tick_due
        if self.changed or (due is not None and time.ticks_diff(now, due) >= 0):
            self._tick(now)
        if self._deferred and self.screens[-1].unseen:
            return True
        modules.relax()
        if self._messages and not self.stylus.down and self._may_interrupt():
            self._show_message()
        if self.floating and time.ticks_diff(now, self._toast_ends) >= 0:
            self.set_floating(None)
        self.flush()
        self.power.step(now)
        return False

    def _run_deferred(self) -> None:
        action, self._deferred = self._deferred, None
        if action:
            self.power.slow_down()  # the next screen may want the buffers
            action()

    def _tick(self, now: "Ticks") -> None:
        self.changed = False
        self.tick_due = None
        for screen in self.ticking:
            self._tick_screen(screen, now)

    def _tick_screen(self, screen: Screen, now: "Ticks") -> None:
        # A function of its own, because small frames stay off the heap. This runs between slices.
        delay = screen.tick(now) if screen in self.showing else None
        if delay is not None:
            due = time.ticks_add(now, delay)
            if self.tick_due is None or time.ticks_diff(due, self.tick_due) < 0:
                self.tick_due = due
        if screen.busy():
            self.keep_awake()

    def _rest(self) -> None:
        wait = _POLL_MS >> self.stylus.down  # a lift is watched for more closely
        if self.tick_due is not None:
            wait = min(wait, time.ticks_diff(self.tick_due, time.ticks_ms()))
        if wait <= 0:
            if self.speed and not self.power.asleep:
                self.speed.work()
            return
        self.power.slow_down()
        if self._lifted and not self.stylus.down and not self.busy():
            # Collecting now, while nobody waits, spares the next tap a pause of up to 30 ms.
            self._lifted = False
            gc.collect()
        else:
            self.board.idle(wait)

    def recover(self, error: Exception) -> None:
        """Show the error screen, without saving: the last good save is the safer one."""
        self.last_error = error
        self.floating = self._deferred = None
        first_mark = self.marks[0] if self.marks else None
        while self.screens:
            try:
                self.close_down_to(0)
            except Exception:
                pass
        try:
            if first_mark is not None:
                modules.release(first_mark)  # on a full heap, closing may have failed to
            modules.scrub_stack()
            with self.opening() as show:
                from tenohira.shell.error_screen import ErrorScreen

                show(ErrorScreen(self, error))
            self.change("game", "")
        except MemoryError:
            if not self._heap_is_small:
                raise
            sys.exit()  # a soft reset, which resumes the game from its last save

    def busy(self) -> bool:
        """Tell whether the player is waiting for anything."""
        if self.power.asleep:
            return False
        return self.changed or any(screen.busy() for screen in self.ticking)

    def state(self) -> "dict[str, Any]":
        """Return the `state` line of scripts."""
        top = self.screens[-1]
        state: dict[str, Any] = {"over": False}
        for screen in self.screens:
            state.update(screen.state())
        state["screen"] = top.name
        state["widgets"] = [id for widget in top.tappable() for id in widget.targets()]
        return state

    def locate(self, name: str) -> "tuple[int, int] | None":
        return self.screens[-1].locate(name)

    def launch(self, game: str, options: "dict[str, Any] | None" = None) -> None:
        """Save and close every screen, and open a game, or with "" the launcher."""
        self.suspend()
        self.close_down_to(0)
        modules.scrub_stack()
        gc.collect()
        # MicroPython never frees a name or closes a gap, and shogi needs all of a small heap.
        # Leaving main.py is a soft reset, after which the board starts where the setting says.
        if self._heap_is_small and self.needs_reset and self.change("game", game):
            sys.exit()
        if game:
            self.needs_reset = True
            self.open("tenohira.games.%s.app" % game, options or {})
        else:
            with self.opening() as show:
                from tenohira.shell.launcher import Launcher

                show(Launcher(self))
        self.change("game", game)

    def defer(self, action: "Action") -> None:
        """Act once the caller has returned: until then its screen and code cannot be freed."""
        self._deferred = action
        self.changed = True

    def pop_soon(self) -> None:
        """As `pop`, but the screen below is built only once the top one's memory is free."""
        self.defer(self.pop)

    def launch_soon(self, game: str) -> None:
        self.defer(lambda: self.launch(game))

    def home(self) -> None:
        self.launch_soon("")

    def suspend(self) -> None:
        for screen in self.screens:
            screen.suspend()

    def change(self, setting: str, value: object) -> bool:
        """Apply one setting. Return True if it was new and has been stored."""
        if value == self.settings[setting]:
            return False
        with self.transient():
            from tenohira.shell import settings

            return settings.change(self, setting, value)

    def turn_over(self) -> None:
        self.change("turned", not self.turned)
        self.relayout()

    def new_seed(self) -> int:
        if self._seed is None:
            now: Ticks = time.ticks_us()
            return now & 0x3FFFFFFF
        self._seed += 1
        return self._seed - 1

    def click(self) -> None:
        if self.board.speaker and self.settings["sound"]:
            self.board.speaker.click()

    def ask(self, text: str, choices: "Sequence[Choice]", title: str = "") -> None:
        """Show a dialog with buttons of (id, label, action or None)."""
        with self.opening() as show:
            from tenohira.ui import dialogs

            show(dialogs.create(self, text, choices, title))

    def confirm(self, text: str, yes_label: str, on_yes: "Action") -> None:
        self.ask(text, (("no", tr("Cancel", "やめる"), None), ("yes", yes_label, on_yes)))

    def menu(self, title: str, choices: "Sequence[Choice]") -> None:
        """Show a menu of (id, label, action). An entry without an action is greyed out."""
        with self.opening() as show:
            from tenohira.ui import dialogs

            show(dialogs.create(self, None, choices, title))

    def notify(self, text: str) -> None:
        """Show a message as soon as that is possible."""
        if text not in self._messages:
            self._messages.append(text)

    def _may_interrupt(self) -> bool:
        return not self.screens[-1].undisturbed and self.screens[-1].name != "notice"

    def _show_message(self) -> None:
        self.ask(self._messages.pop(0), (("ok", "OK", None),))
        self.screens[-1].name = "notice"

    def toast(self, text: str) -> None:
        with self.transient():
            from tenohira.ui.dialogs import Toast

            self.set_floating(Toast(self.canvas, text))
        self._toast_ends = time.ticks_add(time.ticks_ms(), _TOAST_MS)

    def help(self, title: str, path: str) -> None:
        """Show the pages in `path` + ".en.txt" or ".ja.txt"."""
        with self.opening() as show:
            from tenohira.ui.help import Help

            show(Help(self, title, path))
