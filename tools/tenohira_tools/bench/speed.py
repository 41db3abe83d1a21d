"""Times the benchmark's searches on the PC, and counts their cycles on the Cortex-M0+."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from tenohira_tools.bench_positions import begin
from tenohira_tools.board_scripts.thinker import Thinker
from tenohira_tools.errors import ToolError
from tenohira_tools.kernel.backends import load_backend
from tenohira_tools.usi.remote import on_micropython


@dataclass
class CycleCount:
    """The shipped kernel's work on some searches. `cycles` are the slices', `profile` has all."""

    nodes: int = 0
    cycles: int = 0
    slices: int = 0
    longest_slice: int = 0
    profile: dict[str, int] = field(default_factory=dict)
    code_bytes: int = 0
    stack_bytes: int = 0


def require_same(sfen: str, backend: str, report: dict[str, Any], nodes: int) -> None:
    """A speed means nothing if the search was another one."""
    native = Thinker(kernel=load_backend("native"))
    begin(native, sfen, nodes)
    native.finish()
    if report != native.report():
        raise ToolError(f"{backend} found {report} and native {native.report()} in {sfen}")


def count_cycles(sfens: Iterable[str], nodes: int) -> CycleCount:
    from tenohira_tools.bench.cortex_m0 import ShippedKernel  # needs the bench extra

    kernel = ShippedKernel()
    thinker = Thinker(kernel=kernel)
    count = CycleCount(code_bytes=kernel.code_bytes)
    for sfen in sfens:
        begin(thinker, sfen, nodes)
        busy = True
        while busy:
            before = kernel.cycles
            busy = thinker.engine.step()
            count.slices += 1
            count.cycles += kernel.cycles - before
            count.longest_slice = max(count.longest_slice, kernel.cycles - before)
        count.nodes += thinker.engine.nodes
        require_same(sfen, "the Cortex-M0+ code", thinker.report(), nodes)
    count.profile, count.stack_bytes = kernel.profile(), kernel.stack_bytes
    return count


def pc_nodes_per_second(backend: str, sfens: Iterable[str], nodes: int) -> int:
    """In processor time, but for viper: that runs in real MicroPython, by its own clock."""
    total_nodes, seconds = 0, 0.0
    if backend == "viper":
        with on_micropython(backend) as thinker:
            for sfen in sfens:
                begin(thinker, sfen, nodes)
                seconds += thinker.finish_timed(True) / 1e6
                total_nodes += thinker.report()["nodes"]
                require_same(sfen, backend, thinker.report(), nodes)
    else:
        thinker = Thinker(kernel=load_backend(backend))
        for sfen in sfens:
            begin(thinker, sfen, nodes)
            started = time.process_time()
            total_nodes += thinker.finish()
            seconds += time.process_time() - started
            if backend != "native":
                require_same(sfen, backend, thinker.report(), nodes)
    return round(total_nodes / max(seconds, 1e-6))
