"""Times Kunitori's End turn against Hard rivals: their orders, the save, the map and the report.

Between the timed turns the computer plays every clan, unseen.
"""

import gc
import time

from tenohira.games.kunitori.app import PlayScreen
from tenohira.shell.boot import boot

SEED = 5  # The player outlives the last timed turn.
TURNS = (1, 11, 21, 31)

shell = boot()
shell.start("kunitori", {"seed": SEED, "level": "3"}, calibrated=True)


def settle() -> None:
    shell.changed = True
    while shell.busy():
        shell.step()


def main() -> None:
    screen = shell.screens[0]
    assert isinstance(screen, PlayScreen)
    game = screen.game
    for turn in TURNS:
        while game.realm.turn < turn:
            game.step_rivals()
            game.deeds.clear()
        screen.begin(game)
        screen.rebuild()
        settle()
        start = time.ticks_ms()
        screen._end_turn()
        settle()
        ms = time.ticks_diff(time.ticks_ms(), start)
        assert shell.screens[-1].name == "kunitori-report"
        gc.collect()
        print(
            "turn %d: %d orders, %d ms, %d bytes free" % (turn, len(game.deeds), ms, gc.mem_free())
        )
        shell.pop()


main()
