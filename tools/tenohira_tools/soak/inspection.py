"""Checks on whatever a simulator is showing."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np

from tenohira.ui.canvas import LEFT
from tenohira.ui.font import BODY, Font
from tenohira_tools.assets.fonts import has_glyph
from tenohira_tools.simulator import Simulator

_TURNS_TO_FINISH_A_FRAME = 24


class SoakError(Exception):
    """The firmware broke one of its promises."""


def check_screen(sim: Simulator) -> None:
    """Require that the screen equals a full redraw, and that its text fits and has its glyphs."""
    shell = sim.shell
    with sim.running():
        # A real-time game may report one frame's changes over several turns of the loop.
        for _ in range(_TURNS_TO_FINISH_A_FRAME):
            if (
                shell.tick_due is None
                or sim.clock.ticks_diff(shell.tick_due, sim.clock.ticks_ms()) > 0
            ):
                break
            sim.step()
        shell.flush()
        piecemeal = bytes(sim.circuit.panel._memory)  # as sent, which spares turning it upright
        with _watching_text(shell.canvas) as faults:
            shell.repaint()
    faults += _stale_area(piecemeal, bytes(sim.circuit.panel._memory), shell.canvas.width)
    for screen in shell.showing:
        faults += _layout_faults(screen)
    if faults:
        where = f"{shell.top.name} ({shell.settings['language']})"
        raise SoakError(f"on the screen {where}: " + "; ".join(dict.fromkeys(faults)))


def _stale_area(piecemeal: bytes, whole: bytes, width: int) -> list[str]:
    if piecemeal == whole:
        return []
    differ = np.frombuffer(piecemeal, np.uint16) != np.frombuffer(whole, np.uint16)
    rows, columns = np.nonzero(differ.reshape(-1, width))
    area = f"x {columns.min()}-{columns.max()}, y {rows.min()}-{rows.max()}"
    return [f"the picture at {area} differs from a full redraw"]


@cache
def _lacks(font: Font, character: str) -> bool:
    return not has_glyph(font, character)


@contextmanager
def _watching_text(canvas: Any) -> Iterator[list[str]]:  # noqa: ANN401
    faults: list[str] = []
    draw = canvas.text

    def watch(
        text: str, x: int, y: int, colour: int, font: Font = BODY, align: int = LEFT
    ) -> None:
        width = font.width(text)
        left = x - (width * align >> 1)
        if left < 0 or left + width > canvas.width:
            faults.append(f"{text!r} runs off the screen")
        faults.extend(f"{each!r} of {text!r} has no glyph" for each in text if _lacks(font, each))
        draw(text, x, y, colour, font, align)

    canvas.text = watch
    try:
        yield faults
    finally:
        del canvas.text


def _layout_faults(screen: Any) -> Iterator[str]:  # noqa: ANN401
    # By attribute, not by class: the shell releases the classes and imports them afresh.
    for widget in screen.widgets:
        if not widget.visible:
            continue
        name = widget.id or type(widget).__name__
        right, bottom = widget.x + widget.w, widget.y + widget.h
        if min(widget.x, widget.y) < 0 or right > screen.width or bottom > screen.height:
            yield f"{name} lies off the screen"
        if hasattr(widget, "label_room") and BODY.width(widget.label) > widget.label_room:
            yield f"the option {widget.label!r} is too narrow for its values"
        if not hasattr(widget, "font"):
            continue
        if hasattr(widget, "shown") and widget.shown != widget.text:
            yield f"{widget.text!r} is cut to {widget.shown!r}"
        if hasattr(widget, "lines") and len(widget.lines) * widget.font.height > widget.h:
            yield f"the paragraph {widget.lines[0]!r} overflows its box"
    buttons = [widget for widget in screen.tappable() if hasattr(widget, "action")]
    for a, b in combinations(buttons, 2):
        if a.x < b.x + b.w and b.x < a.x + a.w and a.y < b.y + b.h and b.y < a.y + a.h:
            yield f"the buttons {a.id} and {b.id} overlap"
