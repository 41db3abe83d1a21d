"""`tenohira train`: make the engine's weights from nothing, or refine them."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tenohira_tools.advice import require


def train(
    out: Annotated[Path, typer.Option(help="Folder for the samples (up to 3 GB) and weights.")],
    seed: Annotated[int, typer.Option(min=0, help="Seeds the games and the fits.")] = 1,
    jobs: Annotated[int, typer.Option(min=1, help="Processes that play at once.")] = 2,
    scale: Annotated[float, typer.Option(min=0.001, help="Multiplies the sample counts.")] = 1.0,
    start: Annotated[
        Path | None, typer.Option(help="A folder of weights to refine. Default: start afresh.")
    ] = None,
) -> None:
    """Train the evaluation and the move ordering from self-play, with GPS Shogi as teacher."""
    require("numba", "training")
    from tenohira_tools.training import recipe

    out.mkdir(parents=True, exist_ok=True)
    run = partial(recipe.refine, start) if start else recipe.train
    run(out, seed, jobs, scale, partial(print, flush=True))
    print(f"to ship them, copy {out / 'weights*.bin'} to firmware/tenohira/games/shogi/engine")
