"""Estimates the kernel's node rate on an ESP32, from the instructions that QEMU runs.

    python -m tenohira_tools.kernel.xtensa.speed

The instructions are counted. What each kind costs in cycles is assumed.
"""

import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from tenohira_tools.bench_positions import begin, bench_positions
from tenohira_tools.board_scripts.thinker import Thinker
from tenohira_tools.kernel import modules
from tenohira_tools.kernel.machine_code import XTENSA
from tenohira_tools.kernel.xtensa.qemu import ViperFunction, kernel_module

CLOCK_HZ = 240_000_000
# For a seven-stage pipeline, as if every load and product were needed by the next instruction.
CYCLES = {"instructions": 1, "jumps taken": 3, "loads": 2, "products": 1, "window traps": 30}
_WINDOWS = 7  # frames of `call8` that fit in 64 registers
_NODES = 500
_POSITION_STEP = 8


def count_events(log: Iterable[str]) -> Counter[str]:
    """Read QEMU's listing of each block of code, and its line for each time that one runs."""
    blocks: dict[int, Counter[str]] = defaultdict(Counter)
    endings: dict[int, tuple[int, str]] = {}  # each block's last address and mnemonic
    runs: Counter[int] = Counter()
    events: Counter[str] = Counter()
    start, last, ending, frames = 0, 0, "", _WINDOWS
    for line in log:
        if line.startswith("Trace"):
            block = int(line.split("/")[1], 16)
            runs[block] += 1
            if block == last:  # QEMU's core has fewer registers: it saved some and tries again
                events["instructions"] -= 1
            else:
                events["jumps taken"] += block - last not in (2, 3)
                frames += (ending == "entry") - (ending == "retw.n")
            last, ending = endings[block]
            if not 1 <= frames <= _WINDOWS:
                events["window traps"] += 1
                frames = min(max(frames, 1), _WINDOWS)
        elif line.startswith("IN:"):
            start = 0
        elif line.startswith("0x"):
            address, mnemonic = int(line.partition(":")[0], 16), line.split()[1]
            if not start:
                start = address
                blocks[start].clear()
            blocks[start].update(
                instructions=1,
                loads=int(mnemonic.startswith("l")),
                products=int(mnemonic == "mull"),
            )
            endings[start] = address, mnemonic
    for block, times in runs.items():
        events.update({kind: count * times for kind, count in blocks[block].items()})
    return events


def main() -> None:
    program, nodes = modules.kernel_program(XTENSA), 0
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        options = ["-d", "in_asm,exec,nochain", "-D", str(log)]
        function = ViperFunction(modules.kernel_code(XTENSA).code, options)
        thinker = Thinker(kernel=kernel_module(program, function))
        for sfen in bench_positions()[::_POSITION_STEP]:
            begin(thinker, sfen, _NODES)
            nodes += thinker.finish()
        function.close()
        with log.open() as lines:
            events = count_events(lines)
    for kind in CYCLES:
        print(f"{events[kind] / nodes:10,.1f} {kind} a node")
    cycles = sum(events[kind] * cost for kind, cost in CYCLES.items()) / nodes
    print(f"{cycles:10,.1f} cycles a node, estimated over {nodes:,} nodes")
    print(f"{CLOCK_HZ / cycles:10,.0f} nodes a second at {CLOCK_HZ // 1_000_000} MHz")


if __name__ == "__main__":
    main()
