"""`tenohira convert`: a record from one format to another."""

from pathlib import Path
from typing import Annotated

import typer

from tenohira_tools.commands import _records


def convert(
    file: Annotated[Path, typer.Argument(help="A KIF, KI2, CSA or JKF record, or a USI line.")],
    out: Annotated[
        Path, typer.Option("--out", "-o", help="Ends in .kif .kifu .ki2 .csa .jkf or .usi.")
    ],
) -> None:
    """Write a game record in another format, with a warning for whatever that cannot hold."""
    _records.load_rules()
    format_name = _records.format_named(out.suffix)
    read_warnings: list[str] = []
    write_warnings: list[str] = []
    record = _records.read_game(file, read_warnings)
    content = _records.encode_game(record, format_name, out, write_warnings)
    if out.exists() and out.samefile(file):
        _records.refuse_any_loss(file, read_warnings + write_warnings)
    _records.write_whole(out, content)
    _records.warn(file, read_warnings)
    _records.warn(out, write_warnings)
