"""`python -m tenohira_tools.emulator`: try code, or the whole firmware, on an emulated Pico."""

import itertools
import sys
from collections.abc import Iterable
from pathlib import Path
from statistics import mean
from typing import Annotated

import typer

from tenohira.levers import FAST_CLOCK, SECOND_CORE
from tenohira_tools.boards import DEFAULT_BOARD, load_board
from tenohira_tools.emulator import (
    core_stops,
    flash_chip,
    heap,
    measure,
    pace,
    scenes,
    stack,
    thinking,
    upgrade,
)
from tenohira_tools.emulator.pico import Pico, stock_image
from tenohira_tools.emulator.player import switch_on, with_probe
from tenohira_tools.emulator.subject import Subject
from tenohira_tools.errors import ToolError
from tenohira_tools.simulator.virtual.script import ScriptError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

Board = Annotated[str, typer.Option(help="A board with an RP2040 or an RP2350.")]
Checkout = Annotated[
    Path | None, typer.Option(help="Run the firmware of this other checkout, such as a release.")
]
Stages = Annotated[
    list[str] | None,
    typer.Option("--stage", help="Only stages whose names start like this. May be repeated."),
]


@app.callback()
def emulator() -> None:
    """A board's build on stock MicroPython, in an emulator of the RP2040 and the RP2350."""


def _subject(board: str, checkout: Path | None) -> Subject:
    stock_image(board)  # Fail before the build, which takes a while.
    return Subject(board, checkout)


def _print_bytes(points: Iterable[tuple[str, int]]) -> None:
    for stage, free in points:
        print(f"{stage:30}{free:9,}", flush=True)


@app.command()
def run(
    script: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    seconds: Annotated[int, typer.Option(help="Emulated limit.")] = 20,
    board: Board = DEFAULT_BOARD,
    checkout: Checkout = None,
) -> None:
    """Run SCRIPT in place of main.py. time.ticks_us() and free_heap() are the board's own."""
    source = script.read_bytes()
    files = with_probe(_subject(board, checkout).firmware_for(source), board=board)
    pause_for_usb = b"__import__('time').sleep_ms(100); "
    files |= {"main.py": pause_for_usb + b"import script", "script.py": source}
    pico = Pico(flash_chip.pack(files, load_board(board).flash_bytes), board)
    pico.run_until(lambda: pico.console.endswith(b">>> "), "finish", seconds * 1000)
    print(pico.console.decode(errors="replace").rpartition("MicroPython v")[0], end="")


@app.command()
def play(
    game: Annotated[str | None, typer.Argument()] = None,
    japanese: bool = False,
    plies: Annotated[int, typer.Option(help="Resume a shogi game of this length.")] = 0,
    board: Board = DEFAULT_BOARD,
    checkout: Checkout = None,
) -> None:
    """Follow a `tenohira play` script from standard input, and print what each line costs."""
    subject, scene = _subject(board, checkout), (game, {"seed": 1}, scenes.random_game(plies))
    data = subject.files_from(scenes.saved_data, *scene, language="ja" if japanese else "en")
    player = switch_on(subject, data)
    print(f"{'':24}{'ms':>7}{'busy ms':>9}{'answer ms':>11}{'free heap':>11}")
    start_us = busy_us = 0
    for line in itertools.chain(["# power on"], sys.stdin):
        player.run(line)
        spent = (player.pico.now_us - start_us) // 1000, (player.pico.busy_us - busy_us) // 1000
        answer = f"{player.answer_ms:.0f}" if player.answer_ms else ""
        print(f"{line.strip():24.24}{spent[0]:7}{spent[1]:9}{answer:>11}{player.free_heap():11}")
        start_us, busy_us, player.answer_ms = player.pico.now_us, player.pico.busy_us, 0


@app.command()
def times(board: Board = DEFAULT_BOARD, checkout: Checkout = None, stages: Stages = None) -> None:
    """Measure start-up, drawing and the answer to a tap."""
    for what, figure in measure.times(_subject(board, checkout), stages or ()):
        print(f"{what}: {figure}", flush=True)


@app.command()
def think(board: Board = DEFAULT_BOARD, checkout: Checkout = None) -> None:
    """Measure how long the top level takes for a move."""
    seconds = []
    for sfen, taken in thinking.reply_times(_subject(board, checkout)):
        seconds.append(taken)
        print(f"{taken:.2f} s  {sfen}", flush=True)
    print(f"mean {mean(seconds):.2f} s, longest {max(seconds):.2f} s of {len(seconds)}")


@app.command()
def cores(starts: int = 1000, seed: int = 1, board: Board = DEFAULT_BOARD) -> None:
    """Start and stop the second core, with saves, taps and Ctrl-C in between."""
    for counts in core_stops.start_and_stop(_subject(board, None), starts, seed):
        print(", ".join(f"{what} {count}" for what, count in sorted(counts.items())), flush=True)


@app.command("pace")
def pace_command(
    fast_clock: bool = True,
    second_core: bool = True,
    positions: Annotated[int, typer.Option(min=1, max=30)] = pace.POSITIONS,
    board: Board = DEFAULT_BOARD,
) -> None:
    """Measure the top level's nodes a second on the play screen."""
    levers = FAST_CLOCK * fast_clock | SECOND_CORE * second_core
    rate, threads = pace.nodes_per_second(_subject(board, None), levers, positions)
    print(f"{rate:,} nodes a second, on {threads} of the cores")


@app.command("heap")
def heap_command(
    first_ply: Annotated[int, typer.Option(help="Resume the 300-move game from here.")] = 0,
    spare: Annotated[int, typer.Option(help="Hold back this many bytes.")] = 0,
    board: Board = DEFAULT_BOARD,
    checkout: Checkout = None,
    stages: Stages = None,
) -> None:
    """Measure the free heap at its lowest."""
    _print_bytes(heap.lowest_points(first_ply, spare, _subject(board, checkout), stages or ()))


@app.command("stack")
def stack_command(
    board: Board = DEFAULT_BOARD, checkout: Checkout = None, stages: Stages = None
) -> None:
    """Measure the free stack at its lowest."""
    _print_bytes(stack.lowest_points(_subject(board, checkout), stages or ()))


@app.command("upgrade")
def upgrade_command(
    release: Annotated[Path, typer.Argument(help="A checkout of the release to start from.")],
    board: Board = DEFAULT_BOARD,
) -> None:
    """Run `tenohira flash` over a release that has a full library, then open every save."""
    for what, figure in upgrade.upgrade(_subject(board, release)):
        print(f"{what}: {figure}", flush=True)


if __name__ == "__main__":
    try:
        app()
    except (ToolError, ScriptError) as error:
        sys.exit(str(error))
