"""Which of the firmware's functions each turn of the event loop calls, and from how deep."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import CodeType, FrameType
from typing import TYPE_CHECKING

from tenohira_tools.paths import FIRMWARE_PACKAGE

if TYPE_CHECKING:
    from _typeshed import TraceFunction

_PAINTING = "tenohira.ui.canvas:Canvas.flush"
_POLLS_IN_A_ROW = 4

Stack = tuple[str, ...]


@dataclass
class Turn:
    """`allowance` is how many pages it may read in."""

    allowance: int
    calls: Counter[str] = field(default_factory=Counter)


@cache
def _name_of(code: CodeType) -> str:
    """As the list of pages has it, or "" for code that is not the firmware's."""
    path = Path(code.co_filename)
    if not path.is_relative_to(FIRMWARE_PACKAGE) or "kernel" in path.parts:
        return ""
    module = ".".join(path.relative_to(FIRMWARE_PACKAGE.parent).with_suffix("").parts)
    return f"{module}:{code.co_qualname}"


class Calls:
    """A turn here is any one entry into the firmware. Set `allowance` for those that follow."""

    def __init__(self) -> None:
        self.allowance = 0
        self.turns: list[Turn] = []
        self.stacks: set[Stack] = set()
        self.under_lock: set[str] = set()
        """Called with the heap locked, when nothing can be read in."""
        self._is_locked = False
        self._stack: Stack = ()

    @contextmanager
    def counting(self) -> Iterator[None]:
        before = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(before)

    def _on_call(self, frame: FrameType, *_: object) -> "TraceFunction | None":
        if not (name := _name_of(frame.f_code)):
            return None
        if not self._stack:
            self.turns.append(Turn(self.allowance))
        self._stack += (name,)
        self.stacks.add(self._stack)
        self.turns[-1].calls[name] += 1
        if self._is_locked:
            self.under_lock.add(name)
        if name.startswith("tenohira.heap:"):
            self._is_locked = name.endswith(":lock")
        frame.f_trace_lines = False
        return self._on_event

    def _on_event(self, _: FrameType, event: str, __: object) -> "TraceFunction":
        if event == "return":
            self._stack = self._stack[:-1]
        return self._on_event

    def painters(self) -> set[str]:
        return {stack[-1] for stack in self.stacks if _PAINTING in stack}

    def polled(self) -> set[str]:
        """Those that are called turn after turn: in the loop itself, a search or an animation."""
        found: set[str] = set()
        runs: dict[str, int] = {}
        for turn in self.turns:
            runs = {name: runs.get(name, 0) + 1 for name in turn.calls}
            found.update(name for name, run in runs.items() if run >= _POLLS_IN_A_ROW)
        return found
