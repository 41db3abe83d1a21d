"""Times Castles under a busy stylus. Run it with the emulator's `run` command.

First comes an ordinary battle on Hard, from 1:00. Then the armies are topped up to 32 a side after
every tick, and half of each is kept marching far, which is the dearest thing that a soldier can
do. It runs on a board too. A built firmware has no named constants, so this script has its own.
"""

import gc
import time

from tenohira.games.castles.land import cell_at
from tenohira.rng import Random
from tenohira.shell.boot import boot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SECONDS = 4
MARCH, FIELD, VILLAGE, OPEN = 1, 6, 10, 4
STROKE_MS, GAP_MS = 120, 417  # the gap makes touches fall at every moment of a frame


class Trial:
    """Stands in for the touch chip's driver, and watches the shell's painting."""

    def __init__(self) -> None:
        shell: Any = boot()
        self.shell: Any = shell
        self.shell.start("castles", {"seed": 1, "level": "3"}, True)
        self.screen: Any = shell.top
        self.world = self.screen.battle.world
        self.random = Random(1)
        self.answers: list[int] = []
        self.point: tuple[int, int] | None = None
        self.change_due: Any = 0
        self.unanswered: Any = None
        self._read, shell.board.touch.read = shell.board.touch.read, self.read
        self.rested = 0
        self._idle, shell.board.idle = shell.board.idle, self.idle
        self._flush, shell.flush = shell.flush, self.flush

    def settle(self) -> None:
        for row in (1, 3, 5, 9, 11, 13):
            for column in range(1, 15, 3):
                if self.world.room[cell_at(column, row)]:
                    self.world.reshape(cell_at(column, row), VILLAGE + (row < 7))

    def cell_of(self, side: int) -> int:
        return cell_at(self.random.below(15), self.random.below(7) + 8 * (1 - side))

    def top_up(self) -> None:
        world = self.world
        for soldier in range(2, 66):
            side = soldier & 1
            while not world.strength[soldier]:
                cell = self.cell_of(side)
                if world.ground[cell] in (OPEN, FIELD + side) and not world.occupant[cell]:
                    world.enlist(side, cell, self.random.between(3, 60))
            if soldier & 2 and not world.order[soldier]:
                world.order[soldier], world.target[soldier] = MARCH, self.cell_of(1 - side)
                world.quarry[soldier] = 0

    def read(self) -> "tuple[int, int] | None":
        """Taps a soldier, then a place, and so on."""
        self._read()
        if time.ticks_diff(time.ticks_ms(), self.change_due) >= 0:
            self.unanswered = self.change_due
            self.change_due = time.ticks_add(self.change_due, GAP_MS if self.point else STROKE_MS)
            self.point = None if self.point else self.raw(self.next_cell())
        return self.point

    def next_cell(self) -> int:
        if self.screen.locate("march"):
            return self.cell_of(1)
        return int(self.world.cell[self.random.choice(self.world.army(0) or [0])])

    def raw(self, cell: int) -> "tuple[int, int]":
        x, y = 16 * ((cell - 17) % 16) + 8, 16 * ((cell - 17) // 16) + 36
        swapped, left, right, top, bottom = self.shell.board.touch.default_calibration
        across, down = left + (right - left) * x // 239, top + (bottom - top) * y // 319
        return (down, across) if swapped else (across, down)

    def idle(self, ms: int) -> None:
        self.rested += ms
        self._idle(ms)

    def flush(self) -> None:
        self._flush()
        if self.unanswered is not None:
            self.answers.append(time.ticks_diff(time.ticks_ms(), self.unanswered))
            self.unanswered = None

    def run(self, speed: int, seconds: int, crowded: bool) -> None:
        self.screen.battle.speed = speed
        self.screen.resume()
        self.answers.clear()
        self.rested = 0
        first_tick = self.world.ticks
        start = self.change_due = time.ticks_ms()
        while time.ticks_diff(time.ticks_ms(), start) < 1000 * seconds:
            ticks = self.world.ticks
            self.shell.step()
            if crowded and self.world.ticks != ticks:
                self.top_up()
        spent = time.ticks_diff(time.ticks_ms(), start)
        rate = 1000 * (self.world.ticks - first_tick) / spent
        print(
            "speed %d: %.1f ticks a second, %d%% idle" % (speed, rate, 100 * self.rested // spent)
        )
        answers = sorted(self.answers)
        figures = (len(answers), answers[len(answers) // 2], answers[-1])
        print("  %d touches and lifts answered: median %d ms, longest %d ms" % figures)


def main() -> None:
    trial = Trial()
    while trial.world.ticks < 600:
        trial.screen.battle.tick()
    trial.shell.step()
    print("an ordinary battle")
    trial.run(4, 2 * SECONDS, False)
    print("64 soldiers")
    trial.settle()
    trial.top_up()
    trial.shell.step()
    trial.run(1, SECONDS, True)
    trial.run(4, SECONDS, True)
    before = time.ticks_ms()
    trial.screen.suspend()
    print("save: %d ms" % time.ticks_diff(time.ticks_ms(), before))
    gc.collect()
    print("free heap: %d bytes" % gc.mem_free())
    if trial.shell.last_error:
        raise trial.shell.last_error


main()
