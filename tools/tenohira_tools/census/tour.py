"""A tour of the firmware. Each step may read in so many pages in one turn of the event loop."""

from tenohira_tools.census.calls import Calls
from tenohira_tools.simulator import Simulator
from tenohira_tools.soak.session import stock_library
from tenohira_tools.soak.walker import Walker

# A page takes about 5 ms of a Pico.
_AT_ONCE = 0  # the answer to a selection or a drag
_QUICK = 1  # opening the menu
_ORDINARY = 20  # a move, a step through a record
_OPENING = 90  # another screen
_POWER_ON = 90

# Widgets, squares, milliseconds to wait, "." to wait until idle, and "swipe".
_SHOGI = (
    (_AT_ONCE, "7g 7g 2h 2h 7g"),
    (_ORDINARY, "7f . 8h 3c @promote . @undo @redo @hint . @flip @flip 2g 2f @move-now ."),
    (_QUICK, "@menu @close @menu"),
    (_OPENING, "@impasse @close @menu @review"),
    (_ORDINARY, "@next @next @previous @menu @last 1g 1f @back @menu @first"),
    (_ORDINARY, "@menu @autoplay 2500 @pace @stop @menu @first"),
    (_OPENING, "@menu @engine"),
    (_ORDINARY, "1500 7g 7f 500 @previous 500 @line-1 @next @main"),
    (_OPENING, "@back"),
    (_OPENING, "@list swipe @back @menu @analysis . @back @back"),
    (_OPENING, "@menu @analysis . @mark-0"),
    (_ORDINARY, "@refutation @next @previous @better @back"),
    (_OPENING, "@next-mark @back @try-again . 5i 5h . @hint @next @back . @back @back"),
    (_OPENING, "@menu @settings @letters @western @landscape @rules @confirm @ponder @back"),
    (_OPENING, "@menu @settings @letters @western @landscape @rules @confirm @back"),
    (_OPENING, "@menu @resign @yes . @menu @library @game-1 @review @comment @more @close"),
    (_OPENING, "@menu @edit @key-a @done @close @menu @sente-name @key-b @done"),
    (_OPENING, "@variations @line-1 1g 1f @keep @menu @drop @yes @back @back @favourite"),
    (_OPENING, "@find @condition-0 . @value-1 @condition-5 @value-1"),
    (_OPENING, "@condition-7 @value-1 @search . @find @clear"),
    (_OPENING, "@delete @yes @back"),
    (_OPENING, "@menu @problems . @mates-3 @hint @next @back"),
    (_OPENING, "@list-3 @next @problem-41 @back @back . @collections @back . @again @ok"),
    (_OPENING, "@timed-run @yes 1500 @next . @next . @next . @yes @next . @next . @next ."),
    (_OPENING, "@close . @again @hint @next @back . @list-3 @problem-2"),
    (_ORDINARY, "4b 2b . @undo 1b 2a @promote . G* 1b ."),
    (_OPENING, "@back @back @back"),
    (_OPENING, "@menu @editor 7g 7e @menu @even @mate . @close @back"),
    (_OPENING, "@menu @openings @opening-1 ."),
    (_ORDINARY, "3c 3d . 8c 8d @hint 5c 5d . 8b 5b . @again . @side"),
    (_OPENING, "@back @opening-next @back"),
    (_OPENING, "@menu @results @view @back @menu @guide @next @back"),
    (_OPENING, "@menu @lessons @lesson-1 @next"),
    (_ORDINARY, "5g 5e 5g 5f @hint 5f 5e 5e 5d @next 3g 3f . @previous"),
    (_OPENING, "@back @lesson-next @lesson-next @lesson-23 N* 5d . 5d 6b . @back @back"),
    (_OPENING, "@new-game @level-previous @level-previous @level-previous @level-previous"),
    (_OPENING, "@clock @clock @start 2500"),
    (_ORDINARY, "7g 7f . 500 2g 2f . 1500"),
)
_LINES = {".": "idle", "swipe": "drag 120 220 120 140"}
_SMALL_GAMES = ("marubatsu", "swap", "castles", "kunitori")


def _follow(sim: Simulator, steps: str) -> None:
    for step in steps.split():
        sim.run(_LINES.get(step, f"wait {step}" if step.isdigit() else f"tap {step}"))


def scripted_tour(calls: Calls, board: str) -> None:
    with Simulator(board=board, game="shogi", options={"seed": 1, "level": "1"}) as sim:
        stock_library(sim)
        with calls.counting():
            for calls.allowance, steps in _SHOGI:
                _follow(sim, steps)
            calls.allowance = _POWER_ON
            sim.restart()
            calls.allowance = _AT_ONCE
            sim.drag(*sim.locate("3g"), *sim.locate("3d"))
            # A message has to wait while the first start's questions are up.
            calls.allowance = _OPENING
            sim.run("press 120 160\nwait 10100\nrelease")
            sim.shell.notify("Later")
            sim.wait(300)


def random_tour(calls: Calls, board: str, events: int) -> None:
    """It reaches what no script thought of, and what the small games ask of the shell."""
    calls.allowance = _OPENING
    for seed, game in enumerate(("", "shogi", "shogi", *_SMALL_GAMES)):
        with Simulator(board=board, game=game or None, seed=seed) as sim:
            stock_library(sim)
            walker = Walker(sim, seed)
            with calls.counting():
                sim.wait(3000)
                for _ in range(events):
                    walker.act()
