"""`tenohira perft`: count the legal move sequences from a position."""

from typing import Annotated

import typer

from tenohira_tools.errors import ToolError


def perft(
    depth: Annotated[int, typer.Argument(min=0, max=12, help="Plies to count.")],
    sfen: Annotated[str | None, typer.Option(help="The position; else the even start.")] = None,
    backend: Annotated[str, typer.Option(help="native, viper or python.")] = "native",
) -> None:
    """Count the legal move sequences of a length. The last line is the count alone."""
    from tenohira.games.shogi.position import Position
    from tenohira.games.shogi.sfen import START_SFEN, ShogiError, format_move
    from tenohira_tools.kernel.backends import load_backend
    from tenohira_tools.kernel.on_micropython import run_with_kernel

    if backend not in ("native", "viper", "python"):
        raise ToolError(f"unknown back end {backend!r}: choose native, viper or python")
    kernel = load_backend("native" if backend == "native" else "python")
    try:
        position = Position(START_SFEN if sfen in (None, "startpos") else sfen, kernel)
    except ShogiError as error:
        raise ToolError(str(error)) from error
    if backend == "viper":
        script = "from tenohira.games.shogi.position import Position\n"
        script += f"print(Position({position.sfen()!r}).perft({depth}))"
        print(run_with_kernel(script, "viper"), end="")
        return
    total = 0 if depth else 1
    for move in sorted(position.legal_moves() if depth else (), key=format_move):
        captured = position.push(move)
        count = position.perft(depth - 1)
        position.pop(move, captured)
        print(f"{format_move(move)}: {count}")
        total += count
    print(total)
