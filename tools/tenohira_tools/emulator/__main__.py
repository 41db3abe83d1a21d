"""`python -m tenohira_tools.emulator`: try code, or the whole firmware, on the emulated Pico."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from tenohira_tools.boards import DEFAULT_BOARD
from tenohira_tools.build.image import build_image
from tenohira_tools.emulator import flash_chip
from tenohira_tools.emulator.pico import Pico
from tenohira_tools.emulator.player import with_probe
from tenohira_tools.errors import ToolError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def emulator() -> None:
    """The pico-restouch build on stock MicroPython, in an RP2040 emulator."""


@app.command()
def run(script: Path, seconds: Annotated[int, typer.Option(help="Emulated limit.")] = 20) -> None:
    """Run SCRIPT in place of main.py. time.ticks_us() and free_heap() are the board's own."""
    pause_for_usb = b"__import__('time').sleep_ms(100); "
    main = pause_for_usb + b"import script"
    files = with_probe(build_image(DEFAULT_BOARD).files) | {"main.py": main}
    files["script.py"] = script.read_bytes()
    pico = Pico(flash_chip.pack(files))
    pico.run_until(lambda: pico.console.endswith(b">>> "), "finish", seconds * 1000)
    print(pico.console.decode(errors="replace").rpartition("MicroPython v")[0], end="")


if __name__ == "__main__":
    try:
        app()
    except ToolError as error:
        sys.exit(str(error))
