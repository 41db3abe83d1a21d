"""The top level's nodes a second on the play screen, with all that the firmware does meanwhile."""

import re
from collections.abc import Iterator, Sequence

from tenohira.levers import FAST_CLOCK, PASSED, SECOND_CORE, SWITCHED_OFF
from tenohira_tools.bench_positions import bench_positions
from tenohira_tools.boards import load_board
from tenohira_tools.emulator import flash_chip
from tenohira_tools.emulator.pico import Pico
from tenohira_tools.emulator.subject import Subject
from tenohira_tools.errors import ToolError

BOTH = FAST_CLOCK | SECOND_CORE
POSITIONS = 8

_WARM_UP_MS, _TIMED_MS = 150, 500
_PATIENCE_MS = 120_000
_GAMES = """\
import time
from tenohira.shell.boot import boot
time.sleep_ms(100)
shell = boot()
shell.start(calibrated=True)
shell.change("speed", {setting})
shell.launch("shogi", {{"opponent": "human"}})
relay = shell.screens[0]
table = relay.table
def begin(sfen):
    with shell.transient():
        from tenohira.games.shogi.playing.setup import begin_from_options
        begin_from_options(table, {{"level": "10", "seed": 1, "sfen": sfen}})
    relay.switch(relay.open_play)
def think(ms):
    start = time.ticks_ms()
    while time.ticks_diff(time.ticks_ms(), start) < ms and not table.match.game.moves:
        shell.step()
    return table.opponent.engine.nodes, time.ticks_us()
for sfen in {sfens!r}:
    relay.switch(begin, sfen)
    while not (table.opponent and table.opponent.engine.nodes):
        shell.step()
        if shell.last_error:
            raise shell.last_error
    before, after = think({warm_up}), think({timed})
    if not table.match.game.moves:
        print("result", after[0] - before[0], after[1] - before[1], table.opponent.engine.threads)
shell.power.darken()
"""


def _positions(count: int) -> Sequence[str]:
    """The computer plays gote. It must search, and not take its move from the book."""
    from tenohira.games.shogi.engine.book import book_moves
    from tenohira.games.shogi.position import Position

    sfens = [
        each for each in bench_positions() if " w " in each and not book_moves(Position(each))
    ]
    return [sfens[(2 * n + 1) * len(sfens) // (2 * count)] for n in range(count)]


def _searches(subject: Subject, levers: int, sfens: Sequence[str]) -> Iterator[tuple[int, ...]]:
    setting = ((BOTH ^ levers) << SWITCHED_OFF) | (levers << PASSED)
    main = _GAMES.format(setting=setting, sfens=sfens, warm_up=_WARM_UP_MS, timed=_TIMED_MS)
    files = subject.firmware_for(main.encode()) | {"main.py": main.encode()}
    pico = Pico(flash_chip.pack(files, load_board(subject.board).flash_bytes), subject.board)
    pico.run_until(lambda: pico.console.endswith(b">>> "), "finish", _PATIENCE_MS)
    console = pico.console.decode(errors="replace")
    if "Traceback" in console or "result" not in console:
        raise ToolError(f"the searches failed on the emulated board: {console[-300:]!r}")
    for line in re.findall(r"^result (.*)$", console, re.MULTILINE):
        yield tuple(map(int, line.split()))


def nodes_per_second(
    subject: Subject, levers: int = BOTH, positions: int = POSITIONS
) -> tuple[int, int]:
    """The rate and the threads. Each position weighs as it does in a budget of nodes."""
    searches = list(_searches(subject, levers, _positions(positions)))
    us_per_node = sum(us / nodes for nodes, us, _ in searches) / len(searches)
    return round(1e6 / us_per_node), searches[0][2]
