"""`tenohira bench`: the engine's signature and speed."""

import json
import sys
from typing import Annotated

from typer import Option

from tenohira_tools.advice import how_to_install
from tenohira_tools.commands._progress import track

_FIRMWARE_STRIDE = 10


def bench(
    nodes: Annotated[
        int, Option(min=1, max=10**7, help="For each position on the Cortex-M0+.")
    ] = 2000,
    signature: Annotated[bool, Option("--signature", help="Print only the signature.")] = False,
    firmware: Annotated[
        bool, Option("--firmware", help="Measure MicroPython's share again, on an emulated Pico.")
    ] = False,
    record: Annotated[
        bool, Option("--record", help="Keep the signature, and what --firmware measured.")
    ] = False,
    as_json: Annotated[bool, Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Measure the engine: its signature, its speed here, and its cycles on an RP2040."""
    from tenohira_tools.kernel.backends import use_backend

    use_backend("native")
    from tenohira_tools import bench_positions as positions
    from tenohira_tools.board_scripts.thinker import Thinker

    if signature or record:
        total = positions.signature(Thinker())
        if record:
            positions.SIGNATURE_FILE.write_text(f"{total}\n", encoding="utf-8")
        if signature:
            print(json.dumps({"signature": total}) if as_json else total)
            return
    from tenohira_tools.bench.firmware import FIGURES_FILE, measure_figures, recorded_figures
    from tenohira_tools.bench.report import bench_text, missing_module, run_bench

    sample = positions.bench_positions()[::_FIRMWARE_STRIDE]
    costs = measure_figures(sample) if firmware else recorded_figures()
    if firmware and record:
        FIGURES_FILE.write_text(json.dumps(costs, indent=2) + "\n", encoding="utf-8")
    figures = run_bench(nodes, costs, track)
    print(json.dumps(figures) if as_json else bench_text(figures))
    if module := missing_module():
        print(f"The RP2040 and viper were not measured: {how_to_install(module)}", file=sys.stderr)
