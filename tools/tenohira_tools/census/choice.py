"""Chooses the functions that stay in flash: the largest that the time and the stack can afford."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Mapping

from tenohira_tools.build.functions import callers_in_sight
from tenohira_tools.build.methods import last_constructors, without_need_of_stubs
from tenohira_tools.build.names import kept_names
from tenohira_tools.build.pages import pageable, taken_out
from tenohira_tools.build.small_flash import is_light
from tenohira_tools.build.source import Source
from tenohira_tools.census.calls import Calls, Stack
from tenohira_tools.paths import BOARD_SCRIPTS, FIRMWARE_PACKAGE, MAIN_SCRIPT

_FUNCTION_BYTES = 42  # its object, its place in a dictionary, and the head of its code
_STUB_BYTES = 58
_LEAST_SAVING = 12  # for each call in one turn
# Of a Pico's 8,192 bytes of stack, as measured on the emulator with `micropython.stack_use`.
MOST_STACK_BYTES = 6_700
_STACK_AT_THE_START = 420
_STACK_PER_CALL = 236
_STACK_TO_CONSTRUCT = 136
_STACK_PER_STUB = 336
_STACK_TO_READ_CODE = 1_800
_STACK_TO_READ_WORDINGS = 700
_NEVER_PAGED = {
    *("backend", "pointers"),  # not linked as they stand
    "former",  # not in memory during shogi
    *("rng", "heap"),  # Castles calls them at every tick, with the heap locked
    "battery",  # read every few seconds, in the middle of any animation
    *("second_core", "self_check"),  # core 1 cannot read a page in, and must stop on a full heap
}
_WHOLE = (
    *("ui.lists", "studying.searching", "studying.shape_index"),  # for each row of a list
    "studying.names",  # for each move of a game, far more often than in the tour's short ones
    "shell.launcher",  # no game is in memory with it
)
# These paint, are polled or answer every stroke, even if the tour never shows it.
_HOT_BY_NAME = re.compile(r"draw|^Widget\.on_|\.(step|on_drag)$|CST328.read")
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
    # These run with the heap locked.
    "tenohira.shell.modules:zero_stack",
    "tenohira.shell.modules:zero_stack_lower",
    # These run at the top level's every slice, or on the way to stopping core 1.
    "tenohira.games.shogi.engine.paired:PairedEngine._slice",
    "tenohira.games.shogi.engine.paired:PairedEngine._prepare",
    "tenohira.shell.power:Power.slow_down",
    "tenohira.shell.power:Power.darken",
    "tenohira.shell.speed:Speed.work",
    "tenohira.shell.speed:Speed.rest",
    "tenohira.shell.speed:Speed.pull",
    "tenohira.drivers.rp2_clocks:RP2Clocks.set_fast",
    "tenohira.drivers.rp2_clocks:_raise_voltage",
    # These are hot outside the simulator: on a board, and in `doctor`.
    "tenohira.shell.shell:Shell.run",
    "tenohira.games.shogi.position:Position.perft",
}


def firmware_sources() -> list[Source]:
    """All that a build links, since any of it may call or override a paged method."""
    paths = (path.relative_to(FIRMWARE_PACKAGE.parent) for path in FIRMWARE_PACKAGE.rglob("*.py"))
    return [
        Source(path.as_posix(), (FIRMWARE_PACKAGE.parent / path).read_bytes())
        for path in sorted(paths)
        if "kernel" not in path.parts
    ]


def stubless_in(sources: Collection[Source]) -> set[str]:
    """What takes no stub's call on a Pico's stack."""
    files = [MAIN_SCRIPT, *BOARD_SCRIPTS.glob("*.py")]
    kept = kept_names(sources, [Source(file.name, file.read_bytes()) for file in files])
    return without_need_of_stubs(sources).union(callers_in_sight(sources, kept))


def _may_be_paged(source: Source) -> bool:
    parts = source.module.split(".")
    is_a_small_game = "games" in parts and "shogi" not in parts
    is_apart = _NEVER_PAGED.intersection(parts) or source.module.endswith(_WHOLE)
    is_apart = is_apart or is_light(source.path)
    is_a_package = source.path.endswith("__init__.py")
    return not (is_a_small_game or is_apart or is_a_package or source.native_decorators())


def _lasting(sources: Mapping[str, Source]) -> set[str]:
    found = [*_LASTING, *(name for name in sources if ".drivers." in name)]
    for name in found:
        found += sources[name].needs.intersection(sources).difference(found)
    return set(found)


def _bytes_of(statements: Collection[ast.stmt]) -> int:
    """An estimate: two bytes of bytecode for each node, and a string with its header."""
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


def stack_bytes(stack: Stack, paged: Collection[str], stubless: Collection[str]) -> int:
    """A Pico's, at the deepest while the last of these calls is made."""
    calls = [name for name in stack if not name.endswith("<module>")]
    reads_code = stack[-1] in paged or len(calls) < len(stack)
    return (
        _STACK_AT_THE_START
        + _STACK_PER_CALL * len(calls)
        + _STACK_TO_CONSTRUCT * sum(name.endswith("__init__") for name in calls)
        + _STACK_PER_STUB * sum(name in paged and name not in stubless for name in calls)
        + _STACK_TO_READ_WORDINGS * stack[-1].endswith("language:tr")
        + _STACK_TO_READ_CODE * (reads_code + (stack[-1] in paged and len(calls) < len(stack)))
    )


def choose_pages(calls: Calls) -> dict[str, int]:
    """The functions, each with an estimate of the heap that it saves."""
    everything = firmware_sources()
    sources = {each.module: each for each in everything if _may_be_paged(each)}
    texts = {module: source.text() for module, source in sources.items()}
    lasting = _lasting(sources)
    barred = _RESIDENT | calls.painters() | calls.polled() | calls.under_lock
    stubless = stubless_in(everything)
    free = stubless | last_constructors(everything)
    savings = {
        name: _bytes_of(taken_out(text, [function])) - _STUB_BYTES * (name not in free)
        for module, text in texts.items()
        for function in pageable(text)
        if (name := f"{module}:{function}") not in barred and not _HOT_BY_NAME.search(function)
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
        if in_time and all(
            stack_bytes(stack, paged, stubless) <= MOST_STACK_BYTES for stack in stacks[name]
        ):
            chosen[name] = savings[name]
            for number, count in turns[name]:
                left[number] -= count
    return chosen
