"""Runs the whole benchmark, and lays out its figures."""

from collections.abc import Callable, Iterable
from importlib.util import find_spec
from typing import Any

from tenohira_tools.bench import CLOCK_HZ
from tenohira_tools.bench.speed import count_cycles, pc_nodes_per_second
from tenohira_tools.bench_positions import bench_positions, signature
from tenohira_tools.board_scripts.thinker import Thinker

# Each back end on the PC: every how many positions it takes, and the nodes for each.
_PC_WORK = {"native": (1, 20_000), "viper": (2, 2000), "python": (12, 300)}
_PROFILE_LINES = 16
_RP2040_KEYS = (
    "nodes",
    "rp2040_cycles",
    "rp2040_nodes_per_second",
    "rp2040_viper_nodes_per_second",
    "rp2040_bytecode_nodes_per_second",
    "rp2040_longest_slice_ms",
    "rp2040_code_bytes",
    "rp2040_stack_bytes",
    "cycles_per_node",
)


def run_bench(
    nodes: int, firmware: dict[str, Any], track: Callable[[list[str]], Iterable[str]]
) -> dict[str, Any]:
    """`firmware` holds MicroPython's own costs, as bench.firmware gives them.

    What cannot be measured without the bench extra is None.
    """
    sfens = bench_positions()
    has_extra = not missing_module()
    return {
        "signature": signature(Thinker()),
        "positions": len(sfens),
        **(
            _on_rp2040(track(sfens), nodes, firmware) if has_extra else dict.fromkeys(_RP2040_KEYS)
        ),
        "pico_nodes_per_second": firmware["pico_nodes_per_second"],
        "pico_threads": firmware["pico_threads"],
        "pc_nodes_per_second": {
            backend: pc_nodes_per_second(backend, sfens[::stride], each)
            if has_extra or backend != "viper"
            else None
            for backend, (stride, each) in _PC_WORK.items()
        },
        "firmware": firmware,
    }


def missing_module() -> str | None:
    """One that the bench extra would bring."""
    return next((name for name in ("unicorn", "numpy", "rattler") if not find_spec(name)), None)


def _on_rp2040(sfens: Iterable[str], nodes: int, firmware: dict[str, Any]) -> dict[str, Any]:
    count = count_cycles(sfens, nodes)
    driver = firmware["driver_cycles_per_slice"]
    between = driver + firmware["shell_cycles_per_slice"]
    shares = count.profile | {"(bytecode between slices)": between * count.slices}
    cycles = sum(shares.values())
    kernel_rate = CLOCK_HZ * count.nodes / count.cycles
    return {
        "nodes": count.nodes,
        "rp2040_cycles": cycles,
        "rp2040_nodes_per_second": round(CLOCK_HZ * count.nodes / cycles),
        "rp2040_viper_nodes_per_second": round(kernel_rate / firmware["viper_slowdown"]),
        "rp2040_bytecode_nodes_per_second": round(kernel_rate / firmware["bytecode_slowdown"]),
        "rp2040_longest_slice_ms": round((count.longest_slice + driver) * 1000 / CLOCK_HZ, 1),
        "rp2040_code_bytes": count.code_bytes,
        "rp2040_stack_bytes": count.stack_bytes,
        "cycles_per_node": {
            name: round(spent / count.nodes, 1)
            for name, spent in sorted(shares.items(), key=lambda share: -share[1])
            if spent
        },
    }


def bench_text(figures: dict[str, Any]) -> str:
    heading = f"Signature {figures['signature']}, from {figures['positions']} positions"
    pc = figures["pc_nodes_per_second"]
    if figures["nodes"] is None:
        return f"{heading}\nNodes a second here: native {pc['native']:,}, python {pc['python']:,}"
    rates = {
        "native": (pc["native"], figures["rp2040_nodes_per_second"]),
        "viper": (pc["viper"], figures["rp2040_viper_nodes_per_second"]),
        "python": (pc["python"], figures["rp2040_bytecode_nodes_per_second"]),
    }
    profile = figures["cycles_per_node"]
    total = sum(profile.values())
    return "\n".join(
        [
            heading,
            "",
            f"{'Nodes a second':<16}{'this PC':>12}{'RP2040, emulated':>20}",
            *(f"{name:<16}{here:>12,}{board:>20,}" for name, (here, board) in rates.items()),
            "On the RP2040, python is MicroPython's bytecode. It and viper are scaled from native",
            f"by ratios measured on MicroPython {figures['firmware']['micropython']}.",
            f"As the Pico ships, at 200 MHz on {figures['pico_threads']} of its cores:"
            f" {figures['pico_nodes_per_second']:,} nodes a second.",
            "",
            f"Longest slice {figures['rp2040_longest_slice_ms']} ms;"
            f" code {figures['rp2040_code_bytes']:,} bytes;"
            f" stack {figures['rp2040_stack_bytes']} bytes",
            "",
            f"{'Cycles a node':<30}{total:>8,.0f}",
            *(
                f"  {name:<28}{spent:>8,.0f}{spent / total:>8.1%}"
                for name, spent in list(profile.items())[:_PROFILE_LINES]
            ),
        ]
    )
