"""`tenohira convert`: a record from one format to another."""

import re
from pathlib import Path
from typing import Annotated

import typer

from tenohira_tools.commands import _records
from tenohira_tools.errors import ToolError

_REMARK = re.compile(r"\s*#(?!KI[F2]| ?----)")  # other than a program's banner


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
        _refuse_any_loss(file, read_warnings + write_warnings)
    _records.write_whole(out, content)
    _records.warn(file, read_warnings)
    _records.warn(out, write_warnings)


def _refuse_any_loss(file: Path, warnings: list[str]) -> None:
    """A file may be rewritten in place only if all that it holds is kept."""
    from tenohira_tools.records.text import decode, split_lines

    if any(map(_REMARK.match, split_lines(decode(file.read_bytes())))):
        warnings = [*warnings, "lines that begin with # are not kept"]
    if warnings:
        raise ToolError(f"{file} would be replaced with less ({warnings[0]}): give -o a new name")
