"""The options that say whose files a command works on: a board's or a simulator's."""

from pathlib import Path
from typing import Annotated

import typer

from tenohira_tools.errors import ToolError

Data = Annotated[Path | None, typer.Option(help="A simulator's flash folder, as in `play`.")]
Port = Annotated[str | None, typer.Option(help="The board's serial port. Found if not given.")]


def check_place(data: Path | None, port: str | None, must_exist: bool = False) -> None:
    if data and port:
        raise ToolError("give --data for a simulator or --port for a board, not both")
    if must_exist and data and not data.is_dir():
        raise ToolError(f"there is no folder {data}: give the one that `play --data` was given")
