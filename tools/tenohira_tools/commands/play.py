"""`tenohira play`: the simulator, in a window or following a script."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tenohira_tools.boards import DEFAULT_BOARD
from tenohira_tools.errors import ToolError
from tenohira_tools.paths import FIRMWARE_PACKAGE
from tenohira_tools.text_files import read_lines

if TYPE_CHECKING:
    from tenohira_tools.simulator import Simulator


class Opponent(StrEnum):
    COMPUTER = "computer"
    HUMAN = "human"


def play(
    game: Annotated[
        str | None,
        typer.Argument(help="Open this game at once: shogi, marubatsu, swap, castles, kunitori."),
    ] = None,
    board: Annotated[str, typer.Option(help="The board to simulate.")] = DEFAULT_BOARD,
    data: Annotated[
        Path | None,
        typer.Option(
            help="The folder that is the board's flash. By default the window uses one in your "
            "user data, and a script gets an empty temporary one."
        ),
    ] = None,
    script: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Follow a script with no window; - is standard input."),
    ] = None,
    first_run: Annotated[
        bool, typer.Option("--first-run", help="Start as a new board does, uncalibrated.")
    ] = False,
    seed: Annotated[
        int | None, typer.Option(min=0, help="Start a new game from this seed.")
    ] = None,
    sfen: Annotated[str | None, typer.Option(help="Start shogi from this position.")] = None,
    level: Annotated[str | None, typer.Option(help="Start a new game at this level.")] = None,
    opponent: Annotated[Opponent | None, typer.Option(help="Start a new game against.")] = None,
    scale: Annotated[
        int | None, typer.Option(min=1, max=8, help="The window's size, in panel sizes.")
    ] = None,
) -> None:
    """Play in the simulator: the real firmware on a board made of software."""
    given = {"seed": seed, "sfen": sfen, "level": level, "opponent": opponent and opponent.value}
    options = {name: value for name, value in given.items() if value is not None}
    game = _game_to_open(game, options)
    if script is not None:
        lines = _script_lines(script)
        with _session(data, board, game, options, first_run) as sim:
            sim.run(lines)
        return

    from platformdirs import user_data_path

    from tenohira_tools.simulator.window import Window, open_display

    open_display()
    if data is None and not first_run:
        data = user_data_path("tenohira", appauthor=False) / "simulator"
    with _session(data, board, game, options, first_run) as sim:
        # A player sees the firmware's own error screen, where a script would stop.
        sim.stops_on_error = False
        Window(sim, scale).run()


def _game_to_open(game: str | None, options: dict[str, Any]) -> str | None:
    if game is None:
        return "shogi" if options.keys() - {"seed"} else None
    games = sorted(path.parent.name for path in FIRMWARE_PACKAGE.glob("games/*/app.py"))
    if game not in games:
        raise ToolError(f"there is no game {game!r}: choose one of {', '.join(games)}")
    if "sfen" in options and game != "shogi":
        raise ToolError(f"--sfen sets up shogi, not {game}")
    return game


def _script_lines(script: str) -> Iterable[str]:
    """Standard input is followed as it comes, so that a program can answer what it sees."""
    if script == "-":
        return (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)
    return read_lines(Path(script), "the script")


@contextmanager
def _session(
    data: Path | None, board: str, game: str | None, options: dict[str, Any], first_run: bool
) -> Iterator["Simulator"]:
    """A running simulator that saves at the end, and whose failures are single lines."""
    from tenohira_tools.locking import sole_use
    from tenohira_tools.simulator import HardwareFault, ScriptError, Simulator

    if data is not None and data.exists() and not data.is_dir():
        raise ToolError(f"--data must name a folder, and {data} is a file")
    try:
        with sole_use(data) if data else nullcontext():
            try:
                simulator = Simulator(data, board, game, options, first_run=first_run)
            except ValueError as error:
                raise ToolError(str(error)) from None
            with simulator:
                try:
                    yield simulator
                finally:
                    simulator.shut_down()
    except ScriptError as error:
        raise ToolError(str(error)) from None
    except HardwareFault as fault:
        raise ToolError(f"the firmware broke a rule of the hardware: {fault}") from None
