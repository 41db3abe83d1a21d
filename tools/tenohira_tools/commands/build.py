"""`tenohira build`: write a board's files to a folder."""

from pathlib import Path
from typing import Annotated

import typer

from tenohira_tools.boards import DEFAULT_BOARD


def build(
    out: Annotated[Path, typer.Option(file_okay=False, help="The folder to fill.")],
    board: Annotated[str, typer.Option(help="The kind of board.")] = DEFAULT_BOARD,
) -> None:
    """Write exactly the files that go on a board, and print their sizes."""
    from tenohira_tools.build.image import build_image
    from tenohira_tools.build.sizes import describe

    image = build_image(board)
    image.write(out)
    print(f"Built {board} in {out}", *describe(image), sep="\n")
