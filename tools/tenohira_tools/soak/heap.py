"""Look for lost heap on real MicroPython: python -m tenohira_tools.soak.heap [--rounds 50]"""

import json
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from tenohira.shell.launcher import installed_games
from tenohira_tools.boards import DEFAULT_BOARD, load_board
from tenohira_tools.build.compiler import compile_module
from tenohira_tools.build.image import Image, architecture, image_for
from tenohira_tools.emulator.flash_chip import pack
from tenohira_tools.simulator.bench import Bench
from tenohira_tools.simulator.native_guard import native_modules
from tenohira_tools.soak.inspection import SoakError
from tenohira_tools.unix_micropython import micropython_binary

HEAP_64_BIT = 400_000  # pointers and heap blocks are twice a board's size

_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Round:
    in_use: int
    """Bytes of heap in use at its end, back in the launcher."""
    least_free: int
    worst_screen: str


def _module_list(image: Image) -> bytes:
    paths = [path for path in image.modules if path.count("/") > 1 and "/drivers/" not in path]
    names = (path.removesuffix(".mpy").removesuffix("/__init__") for path in paths)
    return "\n".join(name for name in names if "_bytecode" not in name).replace("/", ".").encode()


def run_rounds(
    rounds: int,
    events: int,
    heap_bytes: int,
    board: str = "unix",
    command: str = "",
    seed: int = 1,
    games: list[str] | None = None,
) -> list[Round]:
    """Visit each game for `events` events, `rounds` times over. "" is the shell's own screens."""
    march = architecture(load_board(board))
    with Bench(board if board != "unix" else DEFAULT_BOARD) as bench:
        sizes = bench.build_board().buffer_sizes
    plan = {"rounds": rounds, "events": events, "seed": seed, "buffer_sizes": sizes}
    # The PC's MicroPython keeps a record of all native code that it has loaded, so there, as on
    # the ESP32, each native module is loaded once.
    plan["native"] = native_modules() if board == "unix" else []
    plan["games"] = games or ["", *installed_games()]
    sources = {name: (_HERE / f"{name}.py").read_bytes() for name in ("rounds", "walker")}
    rounds_mpy, walker_mpy = (compile_module(text, name, march) for name, text in sources.items())
    with TemporaryDirectory() as folder:
        image = image_for(load_board(board), script=b"".join(sources.values()))
        names = b"" if games else _module_list(image)
        files = image.files | {"walker.mpy": walker_mpy, "modules.txt": names}
        Path(folder, "flash.img").write_bytes(pack(files, 2 << 20))
        Path(folder, "rounds.mpy").write_bytes(rounds_mpy)
        start = f"import rounds; rounds.main({json.dumps(plan)})"
        interpreter = shlex.split(command) or [str(micropython_binary())]
        arguments = [*interpreter, "-X", f"heapsize={heap_bytes}", "-c", start]
        result = subprocess.run(arguments, cwd=folder, capture_output=True, encoding="utf-8")
    if result.returncode:
        raise SoakError(f"MicroPython stopped:\n{result.stdout[-900:]}{result.stderr}")
    lines = map(str.split, result.stdout.splitlines())
    return [Round(int(in_use), int(free), screen) for in_use, free, screen in lines]


def growth(rounds: list[Round]) -> int:
    """Return the rise in use from the second fifth of the rounds to the last.

    The least of each is taken, because a stale pointer on the stack can keep garbage for a while.
    """
    used = [each.in_use for each in rounds]
    fifth = len(used) // 5
    return min(used[-fifth:]) - min(used[fifth : 2 * fifth])


def main(
    rounds: Annotated[int, typer.Option(min=5)] = 50,
    events: Annotated[int, typer.Option(help="In each game, in each round.")] = 60,
    heap: Annotated[int, typer.Option(help="Bytes. A 64-bit build needs more.")] = HEAP_64_BIT,
    board: Annotated[str, typer.Option(help="Whose build to run.")] = "unix",
    micropython: Annotated[str, typer.Option(help="A command that can run that build.")] = "",
    seed: int = 1,
    game: Annotated[
        list[str] | None, typer.Option(help="Only this game, on a fresh heap.")
    ] = None,
) -> None:
    """Run a random stylus through every game on real MicroPython, and report the heap."""
    try:
        results = run_rounds(rounds, events, heap, board, micropython, seed, game)
    except SoakError as error:
        raise SystemExit(str(error))
    worst = min(results, key=lambda each: each.least_free)
    print("in use after each round:", *(each.in_use for each in results))
    print(f"growth: {growth(results)} bytes")
    print(f"least free: {worst.least_free:,} bytes, on the screen {worst.worst_screen}")


if __name__ == "__main__":
    typer.run(main)
