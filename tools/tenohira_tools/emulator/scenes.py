"""Flash contents for the emulated Pico: the build, and a game prepared in the simulator."""

import random
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tenohira.games.shogi.codes import is_drop
from tenohira_tools.boards import DEFAULT_BOARD
from tenohira_tools.build.image import build_image
from tenohira_tools.kernel.backends import use_backend
from tenohira_tools.simulator import Simulator

if TYPE_CHECKING:
    from tenohira.games.shogi.records.record import Record


def firmware(board: str = DEFAULT_BOARD) -> dict[str, bytes]:
    return build_image(board).with_manifest()


def random_game(plies: int, seed: int = 1) -> list[int]:
    """Legal moves that neither end the game nor leave it in check. Both hands fill up."""
    use_backend("native")
    from tenohira.games.shogi.game import Game

    game, choices = Game(), random.Random(seed)
    while len(game.moves) < plies:
        # Most legal moves are drops, so a fair choice would keep the hands empty.
        three = choices.choices(game.position.legal_moves(), k=3)
        game.push(min(three, key=is_drop))
        if game.outcome() or (len(game.moves) == plies and game.position.in_check()):
            game.pop()
    return list(game.moves)


def library(games: int, plies: int) -> dict[str, bytes]:
    """The files of a library that holds one game, with its times, this many times over."""
    moves = random_game(plies)
    from tenohira.games.shogi.records.record import Record

    record = Record()
    record.sente, record.gote, record.date = "You", "Level 5", "2026-04-01"
    record.main.moves.extend(moves)
    record.main.times = [ply % 60 for ply in range(plies)]
    return _shelved([record] * games)


def branching_library() -> dict[str, bytes]:
    """A library of one record: a blunder, two variations on move 2, and a comment in one."""
    use_backend("native")
    from tenohira.games.shogi.records.record import Line, Record
    from tenohira.games.shogi.sfen import parse_move

    record = Record()
    record.lines += [Line(0, 1), Line(0, 1)]
    for line, moves in zip(
        record.lines, ("7g7f 3c3d 8h3c+ 2b3c", "8c8d 2g2f", "4a3b 6i7h"), strict=True
    ):
        line.moves.extend(map(parse_move, moves.split()))
    record.lines[2].comments[3] = "相掛かりにはならない。"
    return _shelved([record])


def _shelved(records: "Sequence[Record]") -> dict[str, bytes]:
    from tenohira.games.shogi.records.library import LIBRARY_FOLDER, Library

    with tempfile.TemporaryDirectory() as folder:
        shelves = Library(Path(folder).as_posix())
        for record in records:
            shelves.add(record)
        files = Path(folder).iterdir()
        return {f"{LIBRARY_FOLDER}/{path.name}": path.read_bytes() for path in files}


def saved_data(
    game: str | None,
    options: dict[str, int | str] | None = None,
    moves: Sequence[int] = (),
    *,
    language: str = "en",
    ponder: bool = False,
    both_cores: bool = False,
) -> dict[str, bytes]:
    """The files of a board that was set up, and switched off in a game or at the launcher."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with Simulator(data=folder, game=game, options=options or {}) as simulator:
            shell = simulator.shell
            with simulator.running():
                shell.change("set_up", True)
                shell.change("language", language)
                if both_cores:
                    shell.change("speed", 0)
                if game == "shogi":
                    table = shell.screens[0].table
                    for move in moves:
                        table.match.play(move)
                    table.preferences["ponder"] = int(ponder)
                    table.save_preferences()
                    table.save_match()
                shell.suspend()
        files = [path for path in folder.rglob("*") if path.is_file()]
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
