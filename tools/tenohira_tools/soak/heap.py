"""The heap's peak and losses on real MicroPython: python -m tenohira_tools.soak.heap"""

import dataclasses
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from tenohira.shell.launcher import installed_games
from tenohira_tools.boards import load_board
from tenohira_tools.build.compiler import compile_module
from tenohira_tools.build.image import Image, architecture, image_for
from tenohira_tools.emulator import flash_chip, scenes
from tenohira_tools.paths import FIRMWARE_PACKAGE
from tenohira_tools.simulator.native_guard import native_modules
from tenohira_tools.soak.inspection import SoakError
from tenohira_tools.unix_micropython import micropython_binary

_HEAP_64_BIT = 400_000  # pointers and heap blocks are twice a board's size
_ROOM_FOR_THE_RIG = 40_000
_SCRIPTS = {name: Path(__file__).with_stem(name) for name in ("rounds", "rig", "walker")}


@dataclass(frozen=True)
class Plan:
    """The options of `main`."""

    rounds: int
    events: int
    heap: int = _HEAP_64_BIT
    board: str = "unix"
    arm_micropython: str = ""
    seed: int = 1
    game: str = ""
    plies: int = 0
    watch: bool = False


@dataclass(frozen=True)
class Round:
    in_use: int
    """Bytes of heap in use at its end, back on the first screen."""
    peak: int
    worst_screen: str


def _module_list(image: Image) -> bytes:
    paths = [path for path in image.modules if path.count("/") > 1 and "/drivers/" not in path]
    names = (path.removesuffix(".mpy").removesuffix("/__init__") for path in paths)
    return "\n".join(name for name in names if "_bytecode" not in name).replace("/", ".").encode()


def run_rounds(plan: Plan) -> list[Round]:
    return _walk(plan, *_build(plan))


def _build(plan: Plan) -> tuple[Image, dict[str, bytes]]:
    """What every seed shares: the firmware, and the rig's own modules by name."""
    board = load_board(plan.board)
    board = dataclasses.replace(board, march="armv6m" if plan.arm_micropython else "host")
    sources = {name: path.read_bytes() for name, path in _SCRIPTS.items()}
    # The walker needs its random numbers before the firmware's flash is there.
    sources["walker"] = sources["walker"].replace(b"from tenohira.rng ", b"from rng ")
    image = image_for(board, script=b"".join(sources.values()))
    sources["rng"] = (FIRMWARE_PACKAGE / "rng.py").read_bytes()
    march = architecture(board)
    return image, {name: compile_module(text, name, march) for name, text in sources.items()}


def _walk(plan: Plan, image: Image, scripts: dict[str, bytes]) -> list[Round]:
    board = image.board
    files = {path: data for path, data in image.files.items() if not _is_virtual(path)}
    files["modules.txt"] = _module_list(image)
    files["names.txt"] = b"\0".join(sorted(set().union(*image.names_in_pages.values())))
    if plan.game:
        moves = scenes.random_game(plan.plies)
        files |= scenes.saved_data(plan.game, {"seed": plan.seed}, moves, language="ja")
    program_bytes = 32 if board.port == "esp32" else 256
    orders = dataclasses.asdict(plan) | {
        "games": [plan.game] if plan.game else ["", *installed_games()],
        # The PC's MicroPython keeps a record of all native code that it has loaded, so there, as
        # on the ESP32, each native module is loaded once.
        "native": native_modules() if board.port == "unix" else None,
        "program_bytes": program_bytes,
    }
    with TemporaryDirectory() as folder:
        Path(folder, "flash.img").write_bytes(flash_chip.pack(files, 2 << 20, program_bytes))
        for name, mpy in scripts.items():
            Path(folder, f"{name}.mpy").write_bytes(mpy)
        arguments = shlex.split(plan.arm_micropython) or [str(micropython_binary())]
        arguments += ["-X", f"heapsize={plan.heap + _ROOM_FOR_THE_RIG}"]
        arguments += ["-c", f"import rounds; rounds.main({orders!r})"]
        result = subprocess.run(arguments, cwd=folder, capture_output=True, encoding="utf-8")
    if result.returncode:
        raise SoakError(f"MicroPython stopped:\n{result.stdout[-900:]}{result.stderr}")
    lines = map(str.split, result.stdout.splitlines())
    return [Round(int(in_use), int(peak), screen) for in_use, peak, screen in lines]


def _is_virtual(path: str) -> bool:
    return path.startswith(("virtual/", "machine."))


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
    heap: Annotated[int, typer.Option(help="Bytes free at power on.")] = _HEAP_64_BIT,
    board: Annotated[str, typer.Option(help="Whose drivers, buffers and build.")] = "unix",
    arm_micropython: Annotated[
        str, typer.Option(help="A command that runs the unix port for 32-bit Arm.")
    ] = "",
    seed: int = 1,
    game: Annotated[str, typer.Option(help="Stay in this game, in Japanese.")] = "",
    plies: Annotated[int, typer.Option(help="Begin in a shogi game of this length.")] = 0,
    watch: Annotated[
        bool, typer.Option(help="Find the peak. That collects often, and so hides fragmentation.")
    ] = False,
    seeds: Annotated[int, typer.Option(min=1, help="Walk with this many, from --seed up.")] = 1,
) -> None:
    """Run a random stylus through every game on real MicroPython, and report the heap."""
    plan = Plan(rounds, events, heap, board, arm_micropython, seed, game, plies, watch)
    built, failures = _build(plan), []
    for each in range(seed, seed + seeds):
        if seeds > 1:
            print(f"seed {each}", flush=True)
        try:
            _report(_walk(dataclasses.replace(plan, seed=each), *built), watch)
        except SoakError as error:
            print(error, file=sys.stderr)
            failures.append(each)
    if failures:
        raise SystemExit(f"{len(failures)} of {seeds} walks failed: seeds {failures}")
    if seeds > 1:
        print(f"all {seeds} walks passed")


def _report(results: list[Round], watched: bool) -> None:
    print("in use after each round:", *(each.in_use for each in results))
    print(f"growth: {growth(results)} bytes")
    for each in sorted(results, key=lambda each: -each.peak)[:5] if watched else ():
        print(f"peak: {each.peak:,} bytes, at {each.worst_screen}")


if __name__ == "__main__":
    typer.run(main)
