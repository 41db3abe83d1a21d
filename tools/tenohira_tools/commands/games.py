"""`tenohira games`: the library of a board or of a simulator."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tenohira_tools.commands import _records
from tenohira_tools.commands._place import Data, Port, check_place
from tenohira_tools.commands._progress import track
from tenohira_tools.errors import ToolError

if TYPE_CHECKING:
    from tenohira.games.shogi.records.library import Library
    from tenohira.games.shogi.records.record import Record
    from tenohira_tools.records.stock import Stock

app = typer.Typer(help="List, fetch and add the shogi games on a board or in a simulator.")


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

    stock, games = _stored_games(data, port, with_salvage=False), []
    _records.warn("the library", stock.warnings + stock.missed)
    for game_id, record in stock.games:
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
    stock = _stored_games(data, port, with_salvage=True)
    out.mkdir(parents=True, exist_ok=True)
    pulled = 0
    for game_id, record in track(stock.games):
        try:
            _pull_game(game_id, record, out, format_name)
            pulled += 1
        except (ToolError, OSError) as error:
            stock.missed.append(f"game {game_id} is left out: {error}")
    _records.warn_of_all("the library", stock.warnings + stock.missed)
    _records.show(f"Pulled {_count(pulled)} to {out}.")
    if stock.missed:
        raise ToolError("not every game could be pulled: see the warnings above")


@app.command()
def push(
    files: Annotated[list[Path], typer.Argument(help="Records in any format that is read.")],
    data: Data = None,
    port: Port = None,
    force: Annotated[
        bool, typer.Option("--force", help="Add a copy even of a game that is there already.")
    ] = False,
) -> None:
    """Add the games that the library lacks. If any cannot be read or does not fit, none is."""
    _records.load_rules()
    from tenohira.games.shogi.position import Position
    from tenohira.games.shogi.records.library import MAX_GAMES, stored_text
    from tenohira.games.shogi.sfen import ShogiError
    from tenohira_tools.records.device import open_library

    check_place(data, port)
    records: list[Record] = []
    warnings: dict[Path, list[str]] = {path: [] for path in files}
    for path in track(files):
        for record in _records.read_games(path, warnings[path]):
            try:
                Position(record.start)  # a composed problem may start where a board cannot
                stored_text(record)
            except ShogiError as error:
                raise ToolError(f"{path}: {error}")
            records.append(record)
    given = len(records)
    with open_library(data, port) as library:
        records = records if force else _new_games(records, library)
        if len(library) + len(records) > MAX_GAMES:
            raise ToolError(
                f"the library holds {MAX_GAMES} games and has {len(library)}: "
                f"delete some on the board to make room for {_count(len(records))}"
            )
        try:
            for record in track(records):
                library.add(record)
        except ValueError as error:
            raise ToolError(str(error))
    for path, found in warnings.items():
        _records.warn(path, found)
    print(f"Pushed {_count(len(records))}.")
    if skipped := given - len(records):
        print(f"Skipped {_count(skipped)} already in the library. --force adds a copy.")


def _stored_games(data: Path | None, port: str | None, with_salvage: bool) -> "Stock":
    from tenohira_tools.records.device import view_library
    from tenohira_tools.records.stock import add_salvage, take_stock

    check_place(data, port, must_exist=True)
    with view_library(data, port) as library:
        stock = take_stock(library)
        if with_salvage:
            add_salvage(stock, library)
        else:
            stock.warnings += [
                f"{Path(path).name} is damaged, and is left out: `games pull` saves what it can"
                for path in library.damaged
            ]
    return stock


def _new_games(records: "list[Record]", library: "Library") -> "list[Record]":
    from tenohira.ui.language import LANGUAGES
    from tenohira_tools.coaching.annotating import with_stored_analysis
    from tenohira_tools.records.duplicates import KnownGames
    from tenohira_tools.records.stock import take_stock

    stored = [record for _, record in take_stock(library).games]
    # As `pull` writes them, or a game that comes back would seem to bring new comments.
    known = KnownGames(with_stored_analysis(each, code) for each in stored for code in LANGUAGES)
    new = []
    for record in records:
        if record not in known:
            known.add(record)
            new.append(record)
    return new


def _pull_game(game_id: int, record: "Record", out: Path, format_name: str) -> None:
    from tenohira_tools.coaching.annotating import language_for, with_stored_analysis
    from tenohira_tools.records import headers

    record = with_stored_analysis(record, language_for(format_name))
    headers.name_time_control(record)
    if language_for(format_name) == "ja":
        headers.name_players_in_japanese(record)
    stem = _file_stem(game_id, record)
    warnings: list[str] = []
    content = _records.encode_game(record, format_name, f"{stem}.{format_name}", warnings)
    path = _free_path(out, stem, format_name, content)
    if not path.exists():
        _records.write_whole(path, content)
    _records.warn(path, warnings)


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
