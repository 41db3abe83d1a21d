"""`tenohira generate`: makes the data files that the project ships. For its developers."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from tenohira_tools.commands._progress import track
from tenohira_tools.errors import ToolError

Out = Annotated[Path | None, Option(help="Where to write. Default: over the shipped file.")]
Seed = Annotated[int, Option(help="The same seed and engine give the same file.")]

app = typer.Typer(help="Make the book, the mate problems and the test positions again.")


@app.callback()
def _use_native_kernel() -> None:
    from tenohira_tools.kernel.backends import use_backend

    use_backend("native")


@app.command()
def book(
    nodes: Annotated[int, Option(min=100, help="For judging each position.")] = 6000,
    out: Out = None,
) -> None:
    """Build the opening book from its plans. No chance is involved."""
    from tenohira.games.shogi.engine.book import BOOK_FILE
    from tenohira.games.shogi.sfen import format_move
    from tenohira_tools.book.builder import build_book

    builder = build_book(nodes, track)
    size = (out or Path(BOOK_FILE)).write_bytes(builder.file_bytes())
    print(f"{builder.positions} positions in {size} bytes; {builder.refused} moves refused")
    for line in builder.cut_lines:
        print("a line's last move here is refused:", *map(format_move, line))


@app.command()
def repertoire(out: Out = None) -> None:
    """Build the openings that can be chosen and practised, from the book's plans."""
    from tenohira.games.shogi.engine.repertoire import REPERTOIRE_FILE
    from tenohira_tools.book.repertoire import compile_repertoire

    print(f"{(out or Path(REPERTOIRE_FILE)).write_bytes(compile_repertoire())} bytes")


@app.command()
def names(out: Out = None) -> None:
    """Build the names of castles and strategies from their shapes."""
    from tenohira.games.shogi.studying.names import NAMES_FILE
    from tenohira_tools.book.names import compile_names

    print(f"{(out or Path(NAMES_FILE)).write_bytes(compile_names())} bytes")


@app.command()
def lessons(
    folder: Annotated[
        Path | None, typer.Argument(help="The lesson files. Default: the project's own.")
    ] = None,
    out: Out = None,
) -> None:
    """Check the lesson files, prove their goals, and pack them for the board."""
    from tenohira.games.shogi.studying.lessons import LESSONS_FILE
    from tenohira_tools.lessons.building import build_lesson
    from tenohira_tools.lessons.packing import file_bytes
    from tenohira_tools.lessons.source import read_course
    from tenohira_tools.paths import COURSE

    blocks = read_course(folder or COURSE)
    built = list(track(map(build_lesson, blocks), len(blocks)))
    size = (out or Path(LESSONS_FILE)).write_bytes(file_bytes(built))
    tasks = sum(bool(step.answers) for lesson in built for step in lesson.steps)
    print(f"{len(built)} lessons with {tasks} tasks in {size} bytes")


@app.command()
def openings(
    count: Annotated[int, Option(min=1, max=5000)] = 500, seed: Seed = 1, out: Out = None
) -> None:
    """Make the openings that `match` plays by default."""
    from tenohira_tools.match.openings import OWN_OPENINGS
    from tenohira_tools.match.own_openings import own_openings

    heading = f"# tenohira generate openings --count {count} --seed {seed}"
    lines = [heading, *track(own_openings(count, seed), count)]
    (out or OWN_OPENINGS).write_text("\n".join(lines) + "\n", encoding="utf-8")
    print(f"{count} openings")


@app.command()
def bench_positions(
    games: Annotated[Path, typer.Argument(help="The games.usi of a match.")],
    count: Annotated[int, Option(min=1)] = 120,
    out: Out = None,
) -> None:
    """Sample the positions of `bench` evenly from whole games."""
    from tenohira_tools.bench_positions import POSITIONS_FILE, sample_evenly
    from tenohira_tools.match.openings import read_games

    played = list(read_games(games))
    heading = f"# tenohira generate bench-positions: sampled evenly from {len(played)} match games"
    lines = [heading, *sample_evenly(played, count)]
    (out or POSITIONS_FILE).write_text("\n".join(lines) + "\n", encoding="utf-8")
    print(f"{count} positions")


@app.command()
def problems(
    counts: Annotated[
        tuple[int, int, int, int], Option(help="How many of 1, 3, 5 and 7 plies.")
    ] = (70, 100, 80, 60),
    seed: Seed = 1,
    out: Annotated[
        Path | None, Option(help="A new file. Default: fill the shipped one up to these counts.")
    ] = None,
    long_counts: Annotated[tuple[int, int], Option(help="How many of 9 and 11 plies.")] = (0, 0),
) -> None:
    """Compose mate problems. Those that are shipped stay, and keep their numbers."""
    from tenohira.games.shogi.studying.problem_file import LENGTHS, PROBLEMS_FILE
    from tenohira.games.shogi.studying.problem_progress import PLACES
    from tenohira_tools.problems.composer import Composer, file_bytes, read_compositions

    totals = (*counts, *long_counts)
    if not all(0 <= total <= PLACES for total in totals):
        raise ToolError(f"each count must be from 0 to {PLACES}")
    compositions = [] if out else read_compositions(PROBLEMS_FILE)
    lengths = [len(composition.line) for composition in compositions]
    wanted = [max(total - lengths.count(plies), 0) for plies, total in zip(LENGTHS, totals)]
    composer = Composer(seed)
    composer.avoid(compositions)
    compositions += track(composer.compose(wanted), sum(wanted))
    size = (out or Path(PROBLEMS_FILE)).write_bytes(file_bytes(compositions))
    print(f"{len(compositions)} problems in {size} bytes")
