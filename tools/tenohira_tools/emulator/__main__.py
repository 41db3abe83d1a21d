"""`python -m tenohira_tools.emulator`: try code, or the whole firmware, on the emulated Pico."""

import itertools
import sys
from pathlib import Path
from statistics import mean
from typing import Annotated

import typer

from tenohira_tools.boards import DEFAULT_BOARD, load_board
from tenohira_tools.build.image import image_for
from tenohira_tools.emulator import flash_chip, heap, measure, scenes, stack, thinking
from tenohira_tools.emulator.pico import Pico
from tenohira_tools.emulator.player import PicoPlayer, with_probe
from tenohira_tools.errors import ToolError
from tenohira_tools.simulator.virtual.script import ScriptError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def emulator() -> None:
    """The pico-restouch build on stock MicroPython, in an RP2040 emulator."""


@app.command()
def run(script: Path, seconds: Annotated[int, typer.Option(help="Emulated limit.")] = 20) -> None:
    """Run SCRIPT in place of main.py. time.ticks_us() and free_heap() are the board's own."""
    pause_for_usb = b"__import__('time').sleep_ms(100); "
    main = pause_for_usb + b"import script"
    files = with_probe(image_for(load_board(DEFAULT_BOARD), script.read_bytes()).files) | {
        "main.py": main
    }
    files["script.py"] = script.read_bytes()
    pico = Pico(flash_chip.pack(files))
    pico.run_until(lambda: pico.console.endswith(b">>> "), "finish", seconds * 1000)
    print(pico.console.decode(errors="replace").rpartition("MicroPython v")[0], end="")


@app.command()
def play(
    game: Annotated[str | None, typer.Argument()] = None,
    japanese: bool = False,
    plies: Annotated[int, typer.Option(help="Resume a shogi game of this length.")] = 0,
) -> None:
    """Follow a `tenohira play` script from standard input, and print what each line costs."""
    moves = scenes.random_game(plies)
    data = scenes.saved_data(game, {"seed": 1}, moves, language="ja" if japanese else "en")
    player = PicoPlayer(with_probe(scenes.firmware() | data))
    print(f"{'':24}{'ms':>7}{'busy ms':>9}{'answer ms':>11}{'free heap':>11}")
    start_us = busy_us = 0
    for line in itertools.chain(["# power on"], sys.stdin):
        player.run(line)
        spent = (player.pico.now_us - start_us) // 1000, (player.pico.busy_us - busy_us) // 1000
        answer = f"{player.answer_ms:.0f}" if player.answer_ms else ""
        print(f"{line.strip():24.24}{spent[0]:7}{spent[1]:9}{answer:>11}{player.free_heap():11}")
        start_us, busy_us, player.answer_ms = player.pico.now_us, player.pico.busy_us, 0


@app.command()
def times() -> None:
    """Measure start-up, drawing and the answer to a tap."""
    for what, figure in measure.times():
        print(f"{what}: {figure}", flush=True)


@app.command()
def think() -> None:
    """Measure how long the top level takes for a move."""
    seconds = []
    for sfen, taken in thinking.reply_times():
        seconds.append(taken)
        print(f"{taken:.2f} s  {sfen}", flush=True)
    print(f"mean {mean(seconds):.2f} s, longest {max(seconds):.2f} s of {len(seconds)}")


@app.command("heap")
def heap_command(
    first_ply: Annotated[int, typer.Option(help="Resume the 300-move game from here.")] = 0,
    spare: Annotated[int, typer.Option(help="Hold back this many bytes.")] = 0,
) -> None:
    """Measure the free heap at its lowest."""
    for stage, free in heap.lowest_points(first_ply, spare):
        print(f"{stage:30}{free:9,}", flush=True)


@app.command("stack")
def stack_command() -> None:
    """Measure the free stack at its lowest."""
    for stage, free in stack.lowest_points():
        print(f"{stage:30}{free:9,}", flush=True)


if __name__ == "__main__":
    try:
        app()
    except (ToolError, ScriptError) as error:
        sys.exit(str(error))
