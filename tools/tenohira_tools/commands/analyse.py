"""`tenohira analyse`: the board's coach, on a record file."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tenohira_tools.commands import _records
from tenohira_tools.commands._progress import track
from tenohira_tools.errors import ToolError

if TYPE_CHECKING:
    from tenohira.games.shogi.coaching.findings import Findings
    from tenohira.games.shogi.records.record import Record

_MOST_NODES = 100_000_000


def analyse(
    file: Annotated[Path, typer.Argument(help="A KIF, KI2, CSA or JKF record, or a USI line.")],
    nodes: Annotated[
        int | None,
        typer.Option(
            min=1, max=_MOST_NODES, help="For each move, on average. A Pico's if not given."
        ),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the scores and the marks as JSON.")
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", help="Write the record with comments and variations."),
    ] = None,
    graph: Annotated[Path | None, typer.Option(help="Draw the graph in this .png file.")] = None,
    language: Annotated[
        Literal["en", "ja"] | None,
        typer.Option(help="English if not given, but Japanese in KIF, KI2 and JKF."),
    ] = None,
) -> None:
    """Find a game's mistakes, with the reason for each and a better move."""
    _records.load_rules()
    from tenohira.games.shogi.game import Game
    from tenohira.games.shogi.sfen import ShogiError
    from tenohira_tools.coaching import annotating, running

    format_name = _records.format_named(out.suffix) if out else ""
    _check_outputs(file, out, graph)
    read_warnings: list[str] = []
    write_warnings: list[str] = []
    record = _records.read_game(file, read_warnings)
    try:
        findings, steps = running.analyse(record, nodes or running.PICO_NODES)
    except ShogiError as error:
        raise ToolError(f"{file}: {error}")
    _take(steps, running.steps_of(record))
    if out:
        written = annotating.annotated(
            record, findings, language or annotating.language_for(format_name)
        )
        content = _records.encode_game(written, format_name, out, write_warnings)
        if out.exists() and out.samefile(file):
            _records.refuse_any_loss(file, read_warnings + write_warnings)
        _records.write_whole(out, content)
    if graph:
        from tenohira_tools.coaching.picture import graph_png

        _records.write_whole(graph, graph_png(findings, Game(record.start).first_side))
    _records.warn(file, read_warnings)
    _records.warn(out, write_warnings)
    _report(record, findings, language or "en", as_json)


def _check_outputs(file: Path, out: Path | None, graph: Path | None) -> None:
    """Before the long work, and not after it."""
    if graph and graph.suffix.lower() != ".png":
        raise ToolError(f"the graph is a PNG: give --graph a name that ends in .png, not {graph}")
    if graph and graph.exists() and graph.samefile(file):
        raise ToolError(f"the graph would replace {file}: give --graph a new name")
    for path in filter(None, (out, graph)):
        if not path.parent.is_dir():
            raise ToolError(f"cannot write {path}: there is no folder {path.parent}")
        if path.is_dir():
            raise ToolError(f"cannot write {path}: it is a folder")


def _take(steps: Iterator[object], total: int) -> None:
    """Where there is no terminal for a bar, a line tells each tenth."""
    for done, _ in enumerate(track(steps, total), 1):
        is_tenth = done * 10 // total > (done - 1) * 10 // total
        if is_tenth and not sys.stderr.isatty():
            print(f"analysing: {done * 10 // total * 10}%", file=sys.stderr)


def _report(record: "Record", findings: "Findings", language: str, as_json: bool) -> None:
    from tenohira.games.shogi.coaching import report, summary
    from tenohira.games.shogi.coaching.trail import Trail
    from tenohira.games.shogi.game import SIDE_NAMES, Game
    from tenohira.ui.language import set_language, tr
    from tenohira_tools.coaching import annotating

    set_language(language)
    trail = Trail(Game(record.start), record.main.moves)
    first_side = trail.game.first_side
    if as_json:
        turn = summary.turning_point(findings, first_side)
        facts = {
            "scores": list(findings.scores),
            "marks": report.marks_of(findings, first_side),
            "accuracy": {
                name: summary.accuracy(findings, first_side, side)
                for side, name in enumerate(SIDE_NAMES)
            },
            "turning_point": None if turn is None else turn + 1,
        }
        return print(json.dumps(facts))
    for ply in sorted(findings.marks):
        verdict, *lines = annotating.mark_rows(findings, trail, ply)
        _records.show(
            f"{ply + 1:>4} {annotating.spelt(trail, ply, [trail.moves[ply]])}  {verdict}"
        )
        for line in lines:
            _records.show("       " + line)
    if not findings.marks:
        _records.show(tr("No clear mistake was found.", "はっきりした悪手は見つかりません。"))
    for row in annotating.summary_rows(findings, trail):
        _records.show(row)
