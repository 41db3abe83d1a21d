"""`tenohira usi`: the engine for shogi GUIs and match runners."""

import functools
import re
import sys
from collections.abc import Callable, Iterable
from typing import Annotated

from typer import Option

from tenohira_tools.errors import ToolError

_BACKENDS = ("native", "viper", "python")


def usi(
    backend: Annotated[str, Option(help="native, viper or python.")] = "native",
    buffers: Annotated[
        str | None,
        Option(metavar="WEIGHTS,STATE,TABLE", help="Sizes in bytes. Default: the Pico's."),
    ] = None,
) -> None:
    """Run the engine over the Universal Shogi Interface, on standard input and output."""
    from tenohira_tools.usi.greeting import greet

    if backend not in _BACKENDS:
        raise ToolError(f"unknown back end {backend!r}: choose native, viper or python")
    if buffers is not None and not re.fullmatch(r"[0-9]{1,8}(,[0-9]{1,8}){2}", buffers):
        raise ToolError(f"--buffers takes three sizes in bytes, under 100 MB, not {buffers!r}")
    sizes = [int(size) for size in buffers.split(",")] if buffers else None
    # A stream of its own, never closed: the reading thread may be inside it when Python exits.
    lines = open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False)  # noqa: SIM115
    write = functools.partial(print, flush=True)
    remaining = greet(lines, write)
    # Only a started engine can tell whether these flags work.
    if remaining or sizes or backend == "viper":
        _converse(backend, sizes, remaining or (), write)


def _converse(
    backend: str, sizes: list[int] | None, lines: Iterable[str], write: Callable[[str], None]
) -> None:
    from tenohira_tools.kernel.backends import use_backend

    use_backend("python" if backend == "python" else "native")
    from tenohira_tools.usi.remote import thinker_for
    from tenohira_tools.usi.session import Session

    with thinker_for(backend, sizes) as thinker:
        Session(thinker, write).run(lines)
