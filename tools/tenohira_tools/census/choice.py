"""Chooses the functions that stay in flash: the largest that the time and the stack can afford."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from tenohira_tools.build.methods import without_need_of_stubs
from tenohira_tools.build.pages import pageable, taken_out
from tenohira_tools.build.source import Source
from tenohira_tools.census.calls import Calls, Stack
from tenohira_tools.paths import FIRMWARE_PACKAGE

_FUNCTION_BYTES = 42  # its object, its place in a dictionary, and the head of its code
_STUB_BYTES = 58
_LEAST_SAVING = 16  # for each call in one turn
_FRAMES_TO_READ_CODE = 6
MOST_FRAMES = 27  # a Pico's stack holds about 32
# The small games have room to spare, and scripts' modules are never loaded in play.
_PAGED_PARTS = ("*.py", "drivers/*.py", "shell/*.py", "ui/*.py", "games/shogi/**/*.py")
# What these import is in memory during play, and most of it under every other screen too.
_LASTING = (
    "tenohira.shell.shell",
    "tenohira.games.shogi.app",
    "tenohira.games.shogi.engine.driver",
    "tenohira.games.shogi.screens.playing.play",
)
_RESIDENT = {
    # These run on a heap that has just run out.
    "tenohira.shell.shell:Shell.recover",
    "tenohira.shell.stack:ScreenStack.close_down_to",
    "tenohira.shell.modules:release",
    # A game may call these with the heap locked, as Castles does.
    "tenohira.rng:Random.choice",
    "tenohira.rng:Random.shuffle",
    # These are hot outside the simulator: on a board, and in `doctor`.
    "tenohira.shell.shell:Shell.run",
    "tenohira.games.shogi.position:Position.perft",
}


def _sources() -> Iterator[Source]:
    for path in sorted({path for part in _PAGED_PARTS for path in FIRMWARE_PACKAGE.glob(part)}):
        name = path.relative_to(FIRMWARE_PACKAGE.parent).as_posix()
        source = Source(name, path.read_bytes())
        is_linked = "/engine/kernel/" not in name and path.stem not in ("backend", "__init__")
        if is_linked and not source.native_decorators() and path.stem != "pointers":
            yield source


def _lasting(sources: Mapping[str, Source]) -> set[str]:
    found = [*_LASTING, *(name for name in sources if ".drivers." in name)]
    for name in found:
        found += sources[name].needs.intersection(sources).difference(found)
    return set(found)


def _bytes_of(statements: Collection[ast.stmt]) -> int:
    """An estimate: a byte of bytecode for each expression, and a string with its header."""
    total = 0
    for statement in statements:
        body = [statement]
        if isinstance(statement, ast.FunctionDef):
            total += _FUNCTION_BYTES
            body = statement.body[ast.get_docstring(statement) is not None :]
        for node in (node for part in body for node in ast.walk(part)):
            total += 2 * isinstance(node, (ast.expr, ast.stmt)) + 20 * isinstance(node, ast.alias)
            if isinstance(node, ast.Constant) and isinstance(node.value, (str, bytes)):
                total += 24 + len(repr(node.value).encode())
    return total


def frames(stack: Stack, paged: Collection[str]) -> int:
    """A stub is a call of its own, and reading in a page or a module takes several more."""
    stubs = sum(name in paged for name in stack)
    reads = stack[-1] in paged or any(name.endswith("<module>") for name in stack)
    return (
        sum(not name.endswith("<module>") for name in stack) + stubs + reads * _FRAMES_TO_READ_CODE
    )


def choose_pages(calls: Calls) -> dict[str, int]:
    """The functions, each with an estimate of the heap that it saves."""
    sources = {source.module: source for source in _sources()}
    texts = {module: source.text() for module, source in sources.items()}
    lasting = _lasting(sources)
    barred = _RESIDENT | calls.painters() | calls.polled()
    stubless = without_need_of_stubs(sources.values())
    savings = {
        name: _bytes_of(taken_out(text, [function])) - _STUB_BYTES * (name not in stubless)
        for module, text in texts.items()
        for function in pageable(text)
        if (name := f"{module}:{function}") not in barred
    }
    turns, stacks = defaultdict(list), defaultdict(list)
    for number, turn in enumerate(calls.turns):
        for name, count in turn.calls.items():
            turns[name].append((number, count))
    for stack in calls.stacks:
        for name in stack:
            stacks[name].append(stack)

    left = [turn.allowance for turn in calls.turns]
    chosen: dict[str, int] = {}

    def cost(name: str) -> int:
        return max((count for _, count in turns[name]), default=1)

    def rank(name: str) -> tuple[bool, float]:
        """Private functions come last: one that only pages call goes into those pages anyway."""
        weight = 4 if name.split(":")[0] in lasting else 1
        return ":_" in name, -weight * savings[name] / cost(name)

    for name in sorted(savings, key=rank):
        module, function = name.split(":")
        listed = [each.split(":")[1] for each in chosen if each.startswith(module + ":")]
        gone = {getattr(each, "name", "") for each in taken_out(texts[module], listed)}
        if savings[name] < _LEAST_SAVING * cost(name) or (":_" in name and function in gone):
            continue
        in_time = all(count <= left[number] for number, count in turns[name])
        paged = {*chosen, name}
        if in_time and all(frames(stack, paged) <= MOST_FRAMES for stack in stacks[name]):
            chosen[name] = savings[name]
            for number, count in turns[name]:
                left[number] -= count
    return chosen
