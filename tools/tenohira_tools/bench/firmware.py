"""Measures what Unicorn cannot: MicroPython's own share, on stock firmware in an emulated Pico.

That takes minutes and a firmware image, so the figures are kept in firmware.json.
"""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tenohira_tools.bench.cortex_m0 import CLOCK_HZ
from tenohira_tools.bench.speed import count_cycles, require_same
from tenohira_tools.errors import ToolError
from tenohira_tools.paths import BOARD_SCRIPTS

FIGURES_FILE = Path(__file__).with_name("firmware.json")

_NODES = {"native": 1500, "viper": 300, "bytecode": 25}  # about a second of the board's each
_PATIENCE_MS = 120_000
_SCRIPT = """\
import json, time
from thinker import Thinker
time.sleep_ms(100)
thinker = Thinker()
for sfen in {sfens!r}:
    thinker.new_game()
    thinker.search(sfen, [], 10, {nodes}, 0, 0)
    print("result", json.dumps([thinker.finish_timed({lock_heap}), thinker.report()]))
"""


def recorded_figures() -> dict[str, Any]:
    return dict(json.loads(FIGURES_FILE.read_text(encoding="utf-8")))


def measure_figures(sfens: Sequence[str]) -> dict[str, Any]:
    """Each back end's time on the firmware, against the kernel's own cycles for those searches."""
    figures: dict[str, Any] = {}
    for backend, nodes in _NODES.items():
        cycles, figures["micropython"] = _cycles_on_firmware(backend, sfens, nodes)
        kernel = count_cycles(sfens, nodes)
        if backend == "native":
            figures["cycles_between_slices"] = round((cycles - kernel.cycles) / kernel.slices)
        else:
            figures[f"{backend}_slowdown"] = round(cycles / kernel.cycles, 2)
    return figures


def _cycles_on_firmware(backend: str, sfens: Sequence[str], nodes: int) -> tuple[float, str]:
    """Also returns the firmware's version."""
    try:
        from tenohira_tools.emulator import flash_chip
        from tenohira_tools.emulator.pico import Pico
    except ImportError:
        raise ToolError('the emulated Pico needs pip install ".[dev]" in the checkout') from None
    from tenohira_tools.boards import DEFAULT_BOARD
    from tenohira_tools.build.compiler import compile_module
    from tenohira_tools.build.image import KERNEL, build_image
    from tenohira_tools.kernel.modules import kernel_mpy

    # Bytecode makes big integers where the other two wrap round.
    script = _SCRIPT.format(sfens=list(sfens), nodes=nodes, lock_heap=backend != "bytecode")
    thinker = (BOARD_SCRIPTS / "thinker.py").read_bytes()
    files = build_image(DEFAULT_BOARD).files | {
        KERNEL: kernel_mpy(backend, "armv6m"),
        "thinker.mpy": compile_module(thinker, "thinker.py", "armv6m"),
        "main.py": script.encode(),
    }
    pico = Pico(flash_chip.pack(files))
    pico.run_until(lambda: pico.console.endswith(b">>> "), "finish", _PATIENCE_MS)
    console = pico.console.decode(errors="replace")
    results = [json.loads(text) for text in re.findall(r"^result (.*)$", console, re.MULTILINE)]
    version = re.search(r"MicroPython v(\S+)", console)
    if len(results) != len(sfens) or not version:
        raise ToolError(f"the {backend} kernel failed on the emulated Pico: {console[-300:]!r}")
    for sfen, (_, report) in zip(sfens, results):
        require_same(sfen, f"{backend} on the emulated Pico", report, nodes)
    return sum(micros for micros, _ in results) * CLOCK_HZ / 1e6, version[1]
