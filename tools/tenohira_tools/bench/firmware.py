"""Measures what Unicorn cannot: MicroPython's own share, on stock firmware in an emulated Pico.

That takes minutes and a firmware image, so the figures are kept in firmware.json.
"""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tenohira.games.shogi.engine.book import book_moves
from tenohira.games.shogi.engine.levels import PICO_THREADS
from tenohira.games.shogi.position import Position
from tenohira.levers import FAST_CLOCK, SECOND_CORE
from tenohira_tools.bench import CLOCK_HZ
from tenohira_tools.bench.speed import count_cycles, require_same
from tenohira_tools.errors import ToolError
from tenohira_tools.paths import BOARD_SCRIPTS

FIGURES_FILE = Path(__file__).with_name("firmware.json")

_NODES = {"native": 1500, "viper": 300, "bytecode": 25}  # about a second of the board's each
_CYCLES_PER_MICROSECOND = CLOCK_HZ // 1_000_000
_PATIENCE_MS = 120_000
_SEARCHES = """\
import gc, json, time
gc.threshold(4000)  # the viper kernel leaves room for the buffers only in a tidy heap
from thinker import Thinker
time.sleep_ms(100)
thinker = Thinker()
gc.threshold(-1)
for sfen in {sfens!r}:
    thinker.new_game()
    thinker.search(sfen, [], 10, {nodes}, 0, 0)
    print("result", json.dumps([thinker.finish_timed({lock_heap}), thinker.report()]))
"""
# The computer thinks at the top level on the real play screen, and its slices are timed.
_GAME = """\
import time
from tenohira.shell.boot import boot
time.sleep_ms(100)
shell = boot()
shell.speed = None  # one core at 125 MHz
shell.start("shogi", {{"level": "10", "seed": 1, "sfen": {sfen!r}}}, calibrated=True)
table = shell.screens[0].table
engine = table.opponent.engine
step, stamps = engine.step, []
def timed_step(slices):
    stamps.append(time.ticks_us())
    busy = step(slices)
    stamps.append(time.ticks_us())
    return busy
engine.step = timed_step
while len(stamps) < 200:
    shell.step()
for index in range(1, 199, 2):
    print("result", time.ticks_diff(stamps[index + 1], stamps[index]) / table.slices())
"""


def recorded_figures() -> dict[str, Any]:
    return dict(json.loads(FIGURES_FILE.read_text(encoding="utf-8")))


def measure_figures(sfens: Sequence[str]) -> dict[str, Any]:
    """Each back end's time on the firmware, against the kernel's own cycles for those searches."""
    quiet_for_gote = next(sfen for sfen in sfens if " w " in sfen and _has_a_choice(sfen))
    gaps, version = _run_on_pico("native", _GAME.format(sfen=quiet_for_gote))
    figures: dict[str, Any] = {"micropython": version}
    figures["shell_cycles_per_slice"] = round(sum(gaps) / len(gaps) * _CYCLES_PER_MICROSECOND)
    for backend, nodes in _NODES.items():
        # Bytecode makes big integers where the other two wrap round.
        script = _SEARCHES.format(sfens=list(sfens), nodes=nodes, lock_heap=backend != "bytecode")
        results = _run_on_pico(backend, script)[0]
        for sfen, (_, report) in zip(sfens, results, strict=True):
            require_same(sfen, f"{backend} on the emulated Pico", report, nodes)
        cycles = sum(micros for micros, _ in results) * _CYCLES_PER_MICROSECOND
        kernel = count_cycles(sfens, nodes)
        if backend == "native":
            figures["driver_cycles_per_slice"] = round((cycles - kernel.cycles) / kernel.slices)
        else:
            figures[f"{backend}_slowdown"] = round(cycles / kernel.cycles, 2)
    return figures | measure_shipped_rate()


def measure_shipped_rate() -> dict[str, int]:
    from tenohira_tools.emulator.pace import nodes_per_second
    from tenohira_tools.emulator.subject import Subject

    rate, threads = nodes_per_second(Subject(), FAST_CLOCK | SECOND_CORE * (PICO_THREADS > 1))
    return {"pico_nodes_per_second": rate, "pico_threads": threads}


def _has_a_choice(sfen: str) -> bool:
    position = Position(sfen)
    return not (position.in_check() or book_moves(position))


def _run_on_pico(backend: str, main: str) -> tuple[list[Any], str]:
    """Returns the results that the script printed, and the firmware's version."""
    from tenohira_tools.boards import DEFAULT_BOARD, load_board
    from tenohira_tools.build.compiler import compile_module
    from tenohira_tools.build.image import image_for
    from tenohira_tools.build.packs import KERNEL, stored_as
    from tenohira_tools.emulator import flash_chip
    from tenohira_tools.emulator.pico import Pico
    from tenohira_tools.kernel.modules import kernel_mpy, kernel_program

    thinker = (BOARD_SCRIPTS / "thinker.py").read_bytes()
    # The kernel that is put in the build's place has its entry points as they are spelt.
    script = main + "".join(f"kernel.{name}\n" for name in kernel_program().entries)
    files = image_for(load_board(DEFAULT_BOARD), script.encode()).files | {
        stored_as(KERNEL): kernel_mpy(backend, "armv6m", folded=True),
        "thinker.mpy": compile_module(thinker, "thinker.py", "armv6m"),
        "main.py": main.encode(),
    }
    pico = Pico(flash_chip.pack(files))
    pico.run_until(lambda: pico.console.endswith(b">>> "), "finish", _PATIENCE_MS)
    console = pico.console.decode(errors="replace")
    results = [json.loads(text) for text in re.findall(r"^result (.*)$", console, re.MULTILINE)]
    version = re.search(r"MicroPython v([\d.]+)", console)
    if "Traceback" in console or not (results and version):
        raise ToolError(f"the {backend} kernel failed on the emulated Pico: {console[-300:]!r}")
    return results, version[1]
