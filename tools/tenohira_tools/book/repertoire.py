"""Writes the choices and lines of plans.toml as `engine/repertoire.py` reads them."""

import os
from array import array
from collections.abc import Iterator
from pathlib import Path

from tenohira.games.shogi.engine.repertoire import HEADER
from tenohira.games.shogi.records.record import Line, Record
from tenohira.games.shogi.records.save_format import dumps
from tenohira_tools.book.plans import PLANS_FILE, drills, read_plans


def _record(lines: list[list[int]]) -> Record:
    """Each variation branches from the first of the earlier lines that it follows furthest."""
    record = Record()
    record.main.moves = array("H", lines[0])
    for number, moves in enumerate(lines[1:], 1):
        shared = [len(os.path.commonprefix([moves, earlier])) for earlier in lines[:number]]
        variation = Line(shared.index(max(shared)), max(shared))
        variation.moves = array("H", moves[variation.ply :])
        record.lines.append(variation)
    return record


def _choice_rows(path: Path) -> Iterator[tuple[object, ...]]:
    source = read_plans(path)
    plans = {plan["name"]: plan for plan in source["plan"]}
    for choice in source["choice"]:
        yield "choice", choice["id"], choice["en"], choice["ja"]
        for plan in map(plans.__getitem__, choice["plans"]):
            sides = {"sente": "0", "gote": "1"}.get(plan.get("side", ""), "01")
            rooks = " ".join(rook for rook in ("static", "ranging") if rook in plan["against"])
            yield "plan", choice["id"], sides, rooks, " ".join(plan["moves"].split())


def compile_repertoire(path: Path = PLANS_FILE) -> bytes:
    rows, records = list(_choice_rows(path)), b""
    for drill in drills(path):
        record = dumps(_record(drill.lines), True).encode()
        facts = drill.side, len(drill.lines), len(records), len(record)
        rows.append(("line", drill.english, drill.japanese, *facts))
        records += record
    text = "".join("\t".join(map(str, row)) + "\n" for row in rows)
    return HEADER + text.encode() + b"\n" + records
