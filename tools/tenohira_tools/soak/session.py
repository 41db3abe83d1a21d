"""A soak on the simulator: the random stylus, with sleep and restarts, and checks as it goes."""

import random
from collections import Counter
from contextlib import nullcontext
from typing import Any

from tenohira_tools.simulator import Simulator
from tenohira_tools.soak.cuts import Cuts
from tenohira_tools.soak.inspection import SoakError, check_screen
from tenohira_tools.soak.walker import Walker

_EVENTS_BETWEEN_REDRAWS = 20
# The parts of `state` that describe a gesture, a pause or the time, and so may differ.
_PASSING = {"selected", "refusal", "hint", "paused", "order", "speed", "clock_ms"}
_EXERCISE = (
    "0 7i6h 2g2f 51 2 3 5 0 lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL b - 3"
)
_FAILED_PROBLEMS = "tries 9\nsolved 3 xx\nagain 3 0 0 5\nagain 3 1 0 6\n"


class Soak:
    """`seen` counts the events on each kind of screen, as (module, class, language)."""

    def __init__(
        self, sim: Simulator, seed: int, seen: Counter | None = None, cuts: Cuts | None = None
    ) -> None:
        self._event = cuts.event if cuts else nullcontext
        self.sim = sim
        self.seen: Counter = Counter() if seen is None else seen
        self._rng = random.Random(seed)
        self._walker = Walker(sim, seed)
        self._checked: set[object] = set()

    def run(self, game: str, events: int) -> None:
        """Spend the events in a game, or with "" in the shell's own screens, then go home."""
        sim = self.sim
        for _ in range(events):
            if sim.shell.settings["game"] != game and sim.state()["screen"] != "calibration":
                self._return_to(game)
            with self._event():
                self._act()
            self._inspect()
        check_screen(sim)
        self._go_home()

    def _act(self) -> None:
        luck = self._rng.random()
        if luck < 0.02:
            self._rng.choice((self._sleep, self._switch_off, self._cut_power))()
        elif luck < 0.021:
            self._set_up_again()
        else:
            self._walker.act()

    def _go_home(self) -> None:
        screen = self.sim.state()["screen"]
        if self._walker.go_home():
            return
        if self.sim.shell.settings["calibration"]:  # random taps can make a poor one
            self._set_up_again()
        if not self._walker.go_home():
            raise SoakError(f"no way out of {screen}: stuck on {self.sim.state()['screen']}")

    def _return_to(self, game: str) -> None:
        self._go_home()
        if game:
            while game not in self.sim.state()["widgets"]:
                self.sim.tap("@more")
            self.sim.tap("@" + game)

    def _inspect(self) -> None:
        shell = self.sim.shell
        kind = type(shell.top)
        self.seen[kind.__module__, kind.__name__, shell.settings["language"]] += 1
        texts = tuple(
            widget.text for widget in shell.top.widgets if widget.id and hasattr(widget, "text")
        )
        look = kind.__name__, texts, shell.canvas.rotation & 1
        if look not in self._checked or self._rng.randrange(_EVENTS_BETWEEN_REDRAWS) == 0:
            self._checked.add(look)
            check_screen(self.sim)

    def _sleep(self) -> None:
        sim = self.sim
        with sim.running():
            sim.shell.power.sleep()
        sim.wait(self._rng.randrange(3000))
        sim.tap(self._rng.randrange(240), self._rng.randrange(320))
        if sim.circuit.panel.asleep or not sim.circuit.backlight:
            raise SoakError("a tap did not wake the screen")

    def _set_up_again(self) -> None:
        self.sim.run("press 120 160\nwait 10100\nrelease")
        while self.sim.state()["screen"] == "calibration":
            self.sim.tap("@cross")
        self._inspect()
        # Where the hold began on the settings' own calibration, no other question follows.
        if (language := self.sim.shell.settings["language"]) in self.sim.state()["widgets"]:
            self.sim.tap("@" + language)

    def _switch_off(self) -> None:
        check_resumes(self.sim)
        self._cut_power()

    def _cut_power(self) -> None:
        sim = self.sim
        game, moves = sim.shell.settings["game"], sim.shell.screens[0].state().get("moves", [])
        if moves and sim.shell.screens[0].table.unsaved:
            moves.pop()  # a move is shown first and saved in the next turn of the loop
        sim.restart()
        if sim.shell.settings["game"] != game:
            raise SoakError(f"{game or 'the launcher'} was not reopened after a restart")
        # The computer may already have answered.
        if sim.shell.screens[0].state().get("moves", [])[: len(moves)] != moves:
            raise SoakError("a move was lost in a power cut")
        if damaged := list(sim.data.rglob("*.damaged*")):
            raise SoakError(f"the firmware refused its own file: {damaged[0].name}")


def stock_library(sim: Simulator) -> None:
    """Comments and variations only ever come from a PC, so no stylus would meet them."""
    from tenohira.games.shogi.records.library import Library
    from tenohira.games.shogi.records.record import Line, Record
    from tenohira.games.shogi.sfen import parse_move

    record, variation = Record(), Line(0, 1)
    record.sente, record.gote = "先手の長い名前", "A long name for gote"
    record.main.moves.extend(map(parse_move, ("7g7f", "3c3d", "8h2b+", "3a2b")))
    record.main.comments = {
        ply: "角道を開ける。The bishop sees. " * 9 * ply + "." for ply in range(4)
    }
    variation.moves.extend(map(parse_move, ("8c8d", "2g2f")))
    record.lines.append(variation)
    with sim.running():
        Library().add(record)


def stock_exercises(sim: Simulator) -> None:
    """A random stylus seldom waits for an analysis, or for a failed problem's return."""
    from tenohira.games.shogi.coaching import exercises
    from tenohira.games.shogi.studying import problem_progress

    with sim.running():
        save = sim.shell.storage.save
        save(exercises.FILE, exercises.VERSION, _EXERCISE)
        save(problem_progress.FILE, problem_progress.VERSION, _FAILED_PROBLEMS)


def check_resumes(sim: Simulator) -> None:
    """Require that the open game, saved and opened again with no time between, is the same."""
    shell = sim.shell
    if game := shell.settings["game"]:
        with sim.running():
            shell.suspend()
            before = _lasting(shell.screens[0].state())
            shell.launch(game)
            after = _lasting(shell.screens[0].state())
        changes = {
            key: (before[key], after.get(key)) for key in before if before[key] != after.get(key)
        }
        if changes:
            raise SoakError(f"{game} did not resume as it was saved: {changes}")


def _lasting(state: dict[str, Any]) -> dict[str, Any]:
    flat = state | state.get("game", {})
    return {key: value for key, value in flat.items() if key not in {"game", *_PASSING}}
