"""`tenohira generate`: makes the data files that the project ships. For its developers."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from typer import Option

Item = TypeVar("Item")
Out = Annotated[Path | None, Option(help="Where to write. Default: over the shipped file.")]
Seed = Annotated[int, Option(help="The same seed and engine give the same file.")]

app = typer.Typer(help="Make the book, the mate problems and the test positions again.")


@app.callback()
def _use_native_kernel() -> None:
    from tenohira_tools.kernel.backends import use_backend

    use_backend("native")


def _track(items: Iterable[Item], total: int | None = None) -> Iterable[Item]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(items, total=total, console=console, disable=not console.is_terminal)


@app.command()
def book(
    nodes: Annotated[int, Option(min=100, help="For judging each position.")] = 30_000,
    out: Out = None,
) -> None:
    """Build the opening book from its plans. No chance is involved."""
    from tenohira.games.shogi.engine.book import BOOK_FILE
    from tenohira_tools.book.builder import build_book

    builder = build_book(nodes, _track)
    size = (out or Path(BOOK_FILE)).write_bytes(builder.file_bytes())
    print(f"{builder.positions} positions in {size} bytes; {builder.refused} moves refused")


@app.command()
def openings(
    count: Annotated[int, Option(min=1, max=5000)] = 500, seed: Seed = 1, out: Out = None
) -> None:
    """Make the openings that `match` plays by default."""
    from tenohira_tools.match.openings import OWN_OPENINGS
    from tenohira_tools.match.own_openings import own_openings

    heading = f"# tenohira generate openings --count {count} --seed {seed}"
    lines = [heading, *_track(own_openings(count, seed), count)]
    (out or OWN_OPENINGS).write_text("\n".join(lines) + "\n", encoding="utf-8")
    print(f"{count} openings")
