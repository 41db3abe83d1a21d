"""`tenohira inspect`: what a record says, and how the game ended."""

import json
from pathlib import Path
from typing import Annotated

import typer

from tenohira_tools.commands._records import load_rules, read_game, show, warn


def inspect(
    file: Annotated[Path, typer.Argument(help="A KIF, KI2, CSA or JKF record, or a USI line.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Check a game record, and show its main line and result."""
    load_rules()
    from tenohira.games.shogi.game import INTERRUPTED, SIDE_NAMES
    from tenohira.games.shogi.records.record import ADJOURNED, NO_MATE
    from tenohira.games.shogi.sfen import format_move
    from tenohira.games.shogi.studying.names import Namer
    from tenohira_tools.records.composed import game_from
    from tenohira_tools.records.text import one_line

    warnings: list[str] = []
    record = read_game(file, warnings)
    warn(file, warnings)
    winner, reason = record.main.ending or (None, "")
    moves = [format_move(move) for move in record.main.moves]
    facts = {
        "start": record.start,
        "moves": moves,
        "final": game_from(record.start, record.main.moves).sfen(),
        "winner": None if winner is None else SIDE_NAMES[winner],
        "reason": {ADJOURNED: INTERRUPTED, NO_MATE: None, "": None}.get(reason, reason),
    }
    namer = Namer()
    reached = namer.ids(namer.find(record.start, record.main.moves))
    if as_json:
        print(json.dumps({**facts, **reached}))
        return
    for key, sides in reached.items():
        facts[key] = "; ".join(f"{side}: {', '.join(ids)}" for side, ids in sides.items() if ids)
    names = {"sente": record.sente, "gote": record.gote, "date": record.date}
    counts = {"plies": len(moves), "variations": len(record.lines) - 1}
    for name, value in {**names, **facts, "moves": " ".join(moves), **counts}.items():
        if value:
            show(f"{name:<11}{one_line(str(value))}")
