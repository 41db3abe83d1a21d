"""`tenohira problems`: the user's own collections of mate problems."""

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
    from tenohira.games.shogi.studying.problem_file import Problem
    from tenohira_tools.problems.reading import Entry

_LONGEST_NAME = 36

app = typer.Typer(help="Add, list and remove your own collections of mate problems.")


@app.command()
def push(
    files: Annotated[list[Path], typer.Argument(help="KIF, or lines of SFEN.")],
    data: Data = None,
    port: Port = None,
    name: Annotated[
        str | None,
        typer.Option(
            help="The collection to add to. Default: the file's name, or for files of one "
            "problem each, their folder's."
        ),
    ] = None,
) -> None:
    """Check each problem with the solver. Bad ones are named, and the rest are added."""
    _records.load_rules()
    from tenohira_tools.problems.store import open_store

    check_place(data, port)
    entries = _read(files, name)
    good = _vetted(entries)
    if good:
        with open_store(data, port, to_change=True) as store:
            added = store.add(good)
        for title, count in added.items():
            _records.show(f"Pushed {_count(count)} to {title}.")
            if skipped := len(good[title]) - count:
                print(f"Skipped {_count(skipped)} already there.")
    if bad := len(entries) - sum(map(len, good.values())):
        raise ToolError(f"{bad} of {len(entries)} could not be added: see above")


@app.command("list")
def list_collections(
    data: Data = None,
    port: Port = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print an array of JSON.")] = False,
) -> None:
    """List the collections. With --json, their problems and solutions too."""
    _records.load_rules()
    from tenohira.games.shogi.sfen import format_move
    from tenohira_tools.problems.store import open_store

    check_place(data, port, must_exist=True)
    with open_store(data, port, to_change=False) as store:
        collections, progress = store.collections, store.progress()
    for collection in collections:
        if collection.is_damaged:
            _records.warn(collection.name, ["it is damaged: remove it, and push it again"])
    if as_json:
        listed = [
            {
                "name": collection.name,
                "solved": progress.solved(collection.key),
                "problems": [
                    {"sfen": it.sfen, "plies": it.plies, "moves": list(map(format_move, it.line))}
                    for it in collection.problems
                ],
            }
            for collection in collections
        ]
        print(json.dumps(listed))
        return
    print("problems  solved  name" if collections else "There are no collections.")
    for it in collections:
        _records.show(f"{len(it.problems):>8}  {progress.solved(it.key):>6}  {it.name}")


@app.command()
def remove(
    names: Annotated[list[str], typer.Argument(help="As `list` shows them.")],
    data: Data = None,
    port: Port = None,
) -> None:
    """Remove collections, with their marks. If one is not found, none is removed."""
    _records.load_rules()
    from tenohira_tools.problems.store import open_store

    check_place(data, port, must_exist=True)
    with open_store(data, port, to_change=True) as store:
        found = {name: store.named(_tidy(name)) for name in names}
        for name, collection in found.items():
            if not collection:
                raise ToolError(f"there is no collection {name!r}: `problems list` shows them")
        for collection in [each for each in store.collections if each in found.values()]:
            store.remove(collection)
            _records.show(f"Removed {collection.name}, with {_count(len(collection.problems))}.")


def _read(files: list[Path], name: str | None) -> "list[tuple[Path, str, Entry]]":
    """Each problem, with its file and the name of its collection."""
    from tenohira_tools.problems.reading import read_entries
    from tenohira_tools.problems.store import MOST_PROBLEMS

    entries: list[tuple[Path, str, Entry]] = []
    for path in track(files):
        warnings: list[str] = []
        found = read_entries(path, warnings)
        _records.warn_of_all(path, warnings)
        is_one_of_many = len(found) == 1 and len(files) > 1
        title = _tidy(name or (path.resolve().parent.name if is_one_of_many else path.stem))
        entries += [(path, title, entry) for entry in found]
        if len(entries) > MOST_PROBLEMS:
            raise ToolError(f"a board holds {MOST_PROBLEMS:,} problems, and these files have more")
    return entries


def _vetted(entries: "list[tuple[Path, str, Entry]]") -> "dict[str, list[Problem]]":
    from tenohira.games.shogi.sfen import ShogiError
    from tenohira_tools.problems.vetting import Vetter

    vetter = Vetter()
    good: dict[str, list[Problem]] = {}
    for path, title, entry in track(entries):
        subject = f"{path}: {entry.where}" if entry.where else path
        notes: list[str] = []
        try:
            if entry.fault:
                raise ShogiError(entry.fault)
            problem = vetter.vet(entry.sfen, entry.moves, notes)
        except ShogiError as error:
            print(f"tenohira: {subject}: {error}", file=sys.stderr)
        else:
            _records.warn(subject, notes)
            good.setdefault(title, []).append(problem)
    return good


def _tidy(name: str) -> str:
    """A name as it is stored. A Mac gives a file's kana and their marks apart."""
    import unicodedata

    from tenohira_tools.records.text import one_line

    text = unicodedata.normalize("NFC", name[:200]).encode(errors="replace").decode()
    return one_line(text)[:_LONGEST_NAME].strip() or "problems"


def _count(problems: int) -> str:
    return "1 problem" if problems == 1 else f"{problems} problems"
