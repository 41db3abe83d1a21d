"""`tenohira games`: the library of a board or of a simulator."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tenohira_tools.commands import _records
from tenohira_tools.errors import ToolError

if TYPE_CHECKING:
    from tenohira.games.shogi.record import Record

app = typer.Typer(help="List, fetch and add the shogi games on a board or in a simulator.")

Data = Annotated[Path | None, typer.Option(help="A simulator's flash folder, as in `play`.")]
Port = Annotated[str | None, typer.Option(help="The board's serial port. Found if not given.")]


@app.command("list")
def list_games(
    data: Data = None,
    port: Port = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print an array of JSON.")] = False,
) -> None:
    """List the games, oldest first."""
    _records.load_rules()
    from tenohira.games.shogi.game import SIDE_NAMES
    from tenohira_tools.records.text import one_line

    games = []
    for game_id, record in _stored_games(data, port):
        winner = record.main.ending[0] if record.main.ending else None
        games.append(
            {
                "id": game_id,
                "sente": record.sente,
                "gote": record.gote,
                "date": record.date or None,
                "plies": len(record.main.moves),
                "winner": None if winner is None else SIDE_NAMES[winner],
            }
        )
    if as_json:
        print(json.dumps(games))
    elif not games:
        print("The library is empty.")
    else:
        print(f"{'id':>4}  {'date':<10}  plies  winner  players")
        for game in games:
            date, winner_name = str(game["date"] or "-")[:10], game["winner"] or "-"
            players = one_line(f"{game['sente'] or '?'} - {game['gote'] or '?'}")
            _records.show(
                f"{game['id']:>4}  {date:<10}  {game['plies']:>5}  {winner_name:<6}  {players}"
            )


@app.command()
def pull(
    out: Annotated[Path, typer.Option(help="The folder to write to.")],
    extension: Annotated[
        str, typer.Option("--format", help="kif, kifu, ki2, csa, jkf or usi.")
    ] = "kif",
    data: Data = None,
    port: Port = None,
) -> None:
    """Copy every game to a file of its own. No other file is overwritten."""
    _records.load_rules()
    format_name = _records.format_named(extension)
    games = list(_stored_games(data, port))
    out.mkdir(parents=True, exist_ok=True)
    for game_id, record in games:
        warnings: list[str] = []
        content = _records.encode_game(record, format_name, f"game {game_id}", warnings)
        path = _free_path(out, _file_stem(game_id, record), format_name, content)
        _records.write_whole(path, content)
        _records.warn(path, warnings)
    _records.show(f"Pulled {_count(len(games))} to {out}.")


@app.command()
def push(
    files: Annotated[list[Path], typer.Argument(help="Records in any format that is read.")],
    data: Data = None,
    port: Port = None,
) -> None:
    """Add games to the library. If any cannot be read or does not fit, none is added."""
    _records.load_rules()
    from tenohira.games.shogi.library import MAX_GAMES, stored_text
    from tenohira.games.shogi.record import RecordError
    from tenohira_tools.records.device import open_library

    _check_one_place(data, port)
    records: list[Record] = []
    warnings: dict[Path, list[str]] = {path: [] for path in files}
    for path in files:
        for record in _records.read_games(path, warnings[path]):
            try:
                stored_text(record)
            except RecordError as error:
                raise ToolError(f"{path}: {error}")
            records.append(record)
    if data:
        data.mkdir(parents=True, exist_ok=True)
    with open_library(data, port) as library:
        if len(library) + len(records) > MAX_GAMES:
            raise ToolError(
                f"the library holds {MAX_GAMES} games and has {len(library)}: "
                f"delete some on the board to make room for {_count(len(records))}"
            )
        try:
            for record in records:
                library.add(record)
        except ValueError as error:
            raise ToolError(str(error))
    for path, found in warnings.items():
        _records.warn(path, found)
    print(f"Pushed {_count(len(records))}.")


def _check_one_place(data: Path | None, port: str | None) -> None:
    if data and port:
        raise ToolError("give --data for a simulator or --port for a board, not both")


def _stored_games(data: Path | None, port: str | None) -> "Iterator[tuple[int, Record]]":
    """Every game that can be read. Damage is reported, and does not hide the sound ones."""
    from tenohira_tools.records.device import open_library
    from tenohira_tools.records.headers import name_time_control

    _check_one_place(data, port)
    if data and not data.is_dir():
        raise ToolError(f"there is no folder {data}: give the one that `play --data` was given")
    with open_library(data, port) as library:
        problems = [f"{Path(path).name} is damaged, and is left out" for path in library.damaged]
        try:
            entries = library.entries()
        except ValueError as error:
            raise ToolError(str(error))
        for entry in reversed(entries):
            try:
                record = library.load(entry)
                record.game()
            except ValueError as error:
                problems.append(f"game {entry.id} is left out: {error}")
            else:
                name_time_control(record)
                yield entry.id, record
    _records.warn("the library", problems)


def _file_stem(game_id: int, record: "Record") -> str:
    """Only letters and digits come from the record, so a name cannot choose a path."""
    parts = (record.date[:10], record.sente, record.gote)
    encoding = sys.getfilesystemencoding()
    usable = (part.encode(encoding, "ignore").decode(encoding) for part in parts)
    words = ("".join(filter(str.isalnum, part))[:20] for part in usable)
    return "_".join([f"{game_id:04}", *filter(None, words)])


def _free_path(folder: Path, stem: str, extension: str, content: bytes) -> Path:
    """Pulling again finds its own files. One that has been edited since is left alone."""
    path, number = folder / f"{stem}.{extension}", 1
    while path.exists() and not (path.is_file() and path.read_bytes() == content):
        number += 1
        path = folder / f"{stem}-{number}.{extension}"
    return path


def _count(games: int) -> str:
    return "1 game" if games == 1 else f"{games} games"
