"""A Thinker in real MicroPython, and the choice of a Thinker by the name of its back end."""

import contextlib
import functools
import json
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import cast

from tenohira_tools.board_scripts import thinker
from tenohira_tools.board_scripts.thinker import Thinker
from tenohira_tools.errors import ToolError
from tenohira_tools.kernel.backends import load_backend


class _RemoteThinker:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process

    def __getattr__(self, name: str) -> Callable[..., object]:
        return functools.partial(self._call, name)

    def _call(self, name: str, *arguments: object) -> object:
        assert self._process.stdin and self._process.stdout
        with contextlib.suppress(BrokenPipeError):
            print(json.dumps([name, arguments]), file=self._process.stdin, flush=True)
        reply = self._process.stdout.readline()
        try:
            return json.loads(reply)
        except ValueError:
            complaint = (reply + self._process.stdout.read()).strip().rpartition("\n")[2]
            raise ToolError(f"MicroPython failed: {complaint}") from None


@contextlib.contextmanager
def on_micropython(backend: str, sizes: Sequence[int] | None = None) -> Iterator[Thinker]:
    """`backend` is the kernel's build: native, viper or bytecode."""
    from tenohira_tools.kernel.on_micropython import command_with_kernel  # slow to import

    script = Path(thinker.__file__).read_text(encoding="utf-8") + f"serve({sizes!r})\n"
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            command_with_kernel(script, backend, Path(folder)),
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ) as process,
    ):
        remote = cast(Thinker, _RemoteThinker(process))
        remote.new_game()
        yield remote


@contextlib.contextmanager
def thinker_for(backend: str, sizes: Sequence[int] | None = None) -> Iterator[Thinker]:
    if backend == "viper":
        with on_micropython(backend, sizes) as remote:
            yield remote
        return
    try:
        local = Thinker(sizes, load_backend(backend))
    except ValueError as error:
        raise ToolError(str(error)) from None
    yield local
