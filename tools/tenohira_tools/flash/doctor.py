"""Checks an attached board, and words the findings for a bug report."""

import importlib.metadata
import math
import platform
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import cast

from tenohira.games.shogi.sfen import ShogiError
from tenohira.games.shogi.usi_line import parse_position
from tenohira.levers import FAST_CLOCK, ON_TRIAL, SECOND_CORE, SWITCHED_OFF
from tenohira_tools import bench_positions as positions
from tenohira_tools.board_scripts.thinker import Thinker
from tenohira_tools.boards import load_board
from tenohira_tools.build.image import build_image
from tenohira_tools.errors import ToolError
from tenohira_tools.flash.connection import BoardScriptError, Connection
from tenohira_tools.flash.identity import (
    boards_with,
    check_firmware,
    check_implementation,
    identify,
)
from tenohira_tools.flash.installer import plan_install, read_manifest
from tenohira_tools.flash.remedies import run_flash
from tenohira_tools.paths import ERROR_LOG

_PERFT_DEPTH, _PUBLISHED_PERFT = 3, 25_470
_PAIRED_STRIDE, _PAIRED_NODES = 15, 7000
_SLOW_CALL_SECONDS = 300
_BARS = {"green": 0x07E0, "red": 0xF800, "blue": 0x001F}
_BAR_WIDTH = 80
_CROSSES = ((30, 30), (210, 30), (30, 290), (210, 290))
_CLOSE_ENOUGH = 12  # pixels: half a shogi square
_SET_UP_AGAIN = "hold the stylus still on the screen for 10 seconds, and follow the set-up"


@dataclass(frozen=True)
class Finding:
    subject: str
    text: str
    passed: bool | None = None
    """None where there is nothing to judge."""

    def __str__(self) -> str:
        verdict = {True: "ok", False: "FAILED", None: ""}[self.passed]
        text = self.text.replace("\n", "\n" + " " * 20)
        return f"{self.subject:12}{verdict:8}{text}"


def examine(board: Connection, tap_seconds: int) -> Iterator[Finding]:
    """Nothing on the board is changed."""
    version = importlib.metadata.version("tenohira")
    yield Finding("Tools", f"{version}, Python {platform.python_version()}, {platform.platform()}")
    identity = identify(board)
    yield Finding("Firmware", f"{identity}, {identity.architecture}, at {board.port}")
    fitting = boards_with(identity.chip)
    check_implementation(identity, fitting, board.port)
    manifest = read_manifest(board)
    if not fitting:
        raise ToolError(f"Tenohira has no build for the {identity.chip}")
    if not manifest.board or load_board(manifest.board).chip != identity.chip:
        remedy = run_flash(fitting, board.port)
        raise ToolError(f"Tenohira is not installed on this board: {remedy}")
    spec = load_board(manifest.board)
    check_firmware(identity, spec, board.port)
    yield Finding("Board", f"{spec.name}: {spec.title}")
    block_size, free_blocks = board.free_space()
    yield Finding("Flash", f"{block_size * free_blocks // 1024:,} KB free")
    yield _error_log(board)

    image = build_image(spec.name)
    plan = plan_install(board, image, manifest)
    if differing := plan.differing:
        text = f"{len(differing)} missing, damaged or of another version, such as {differing[0]}"
        yield Finding("Files", f"{text}: {run_flash([spec.name], board.port)}", False)
        return
    yield Finding("Files", f"all {len(image.files)} match their hashes", True)

    yield from _guarded("Start", lambda: _start(board, identity.free_heap))
    yield from _guarded("Engine", lambda: _engine(board))
    if tap_seconds:
        yield from _guarded("Screen", lambda: _screen_and_touch(board, tap_seconds))


def _guarded(subject: str, checks: Callable[[], Iterator[Finding]]) -> Iterator[Finding]:
    try:
        yield from checks()
    except BoardScriptError as error:
        yield Finding(subject, str(error), False)


def _error_log(board: Connection) -> Finding:
    try:
        entries = board.read(ERROR_LOG).decode(errors="replace").strip().split("\n\n")
    except FileNotFoundError:
        return Finding("Error log", "empty")
    return Finding("Error log", f"the last of {len(entries)}:\n{entries[-1]}")


def _start(board: Connection, heap_at_reset: int) -> Iterator[Finding]:
    board.load("selftest.py")
    board.run("test = SelfTest(); test.card('Testing the engine...', ())")
    free, buffers, all_native = board.evaluate(
        "test.free_heap, sum(test.board.buffer_sizes), test.all_native"
    )
    text = f"{heap_at_reset:,} bytes free at reset, {free:,} with the shell and its"
    yield Finding("Heap", f"{text} {buffers:,} of buffers")
    text = "loaded" if all_native else "no room for all of it, so the board runs slowly"
    yield Finding("Native code", text, all_native)
    if millivolts := board.evaluate("test.board.battery and test.board.battery.millivolts()"):
        yield Finding("Supply", f"{millivolts:,} mV")


class _ThinkerOnBoard:
    """Passes each call to the board, and adds up the time that the searches take there."""

    def __init__(self, board: Connection, levers: int = 0) -> None:
        self._board = board
        self._levers = levers
        self.search_us = 0

    def __getattr__(self, name: str) -> Callable[..., object]:
        def call(*arguments: object) -> object:
            levers = self._levers if name == "finish" else 0
            expression = f"test.timed(lambda: thinker.{name}(*{arguments!r}), {levers})"
            result, microseconds = self._board.evaluate(expression, _SLOW_CALL_SECONDS)
            self.search_us += microseconds if name == "finish" else 0
            return result

        return call

    def rate(self, nodes: int) -> str:
        return f"{nodes * 1_000_000 // max(self.search_us, 1):,} nodes/s"


def _engine(board: Connection) -> Iterator[Finding]:
    count = board.evaluate(f"perft({_PERFT_DEPTH})", _SLOW_CALL_SECONDS)
    text = f"{count:,} at depth {_PERFT_DEPTH}; the published count is {_PUBLISHED_PERFT:,}"
    yield Finding("Perft", text, count == _PUBLISHED_PERFT)

    # The size of the hash table moves the signature, so the PC searches with the board's sizes.
    sizes = board.evaluate("test.board.buffer_sizes")
    board.load("thinker.py")
    board.run("gc.collect(); thinker = Thinker(lent=test.buffers)")
    remote = _ThinkerOnBoard(board)
    found, expected = (
        positions.signature(cast(Thinker, remote)),
        positions.signature(Thinker(sizes)),
    )
    yield Finding("Signature", f"{found}; this PC finds {expected}", found == expected)
    yield Finding("Speed", remote.rate(found))
    yield from _levers(board, expected)


def _levers(board: Connection, expected: int) -> Iterator[Finding]:
    """The same searches in each faster mode. What the owner has switched off is left alone."""
    fitted, setting = board.evaluate("test.fitted, test.speed_setting")
    wanted = fitted & ~(setting >> SWITCHED_OFF)
    # The clock alone is how a Pico ships, and its owner may want to know about the core.
    levers = (fitted if wanted == FAST_CLOCK else wanted) & ~(setting >> ON_TRIAL)
    for lever, subject in (FAST_CLOCK, "Fast clock"), (SECOND_CORE, "Second core"):
        if lever & levers:
            if lever == SECOND_CORE:
                board.run("thinker.move_to(test.core)")
            remote = _ThinkerOnBoard(board, levers if lever == SECOND_CORE else lever)
            found = positions.signature(cast(Thinker, remote))
            yield Finding(subject, f"signature {found}; {remote.rate(found)}", found == expected)
        elif lever & fitted:
            yield Finding(subject, "not tested: it is off, by choice or after a failed check")
    if levers & SECOND_CORE:
        yield _both_cores(board, levers)


def _both_cores(board: Connection, levers: int) -> Finding:
    """Threads that race have no signature, so the PC checks each line that they find."""
    board.run("thinker.set_threads(2, test.core)")
    remote, nodes = _ThinkerOnBoard(board, levers), 0
    thinker = cast(Thinker, remote)
    for sfen in positions.bench_positions()[::_PAIRED_STRIDE]:
        positions.begin(thinker, sfen, _PAIRED_NODES)
        nodes += thinker.finish()
        line = " ".join(thinker.report()["line"])
        try:
            parse_position(f"position sfen {sfen} moves {line}")
        except ShogiError:
            return Finding("Both cores", f"the illegal line {line} from {sfen}", False)
    return Finding("Both cores", f"every line is legal; {remote.rate(nodes)}", True)


def _screen_and_touch(board: Connection, seconds: int) -> Iterator[Finding]:
    """The taps tell what the owner sees, so no keyboard is needed."""

    def tap_on(text: str, boxes: object) -> tuple[tuple[int, int], ...] | None:
        board.run(f"test.card({text!r}, {boxes!r})")
        return board.evaluate(f"test.next_tap({seconds})", seconds + _SLOW_CALL_SECONDS) or None

    stored, default = board.evaluate(
        "test.stored_calibration, test.board.touch.default_calibration"
    )
    yield Finding("Calibration", f"stored {tuple(stored)}" if stored else f"default {default}")
    yield Finding("Screen", f"follow the board's screen, within {seconds} s for each tap")
    lines: list[str] = []
    worst = 0.0
    for x, y in _CROSSES:
        cross = [(x - 10, y, 21, 1, 0xFFFF), (x, y - 10, 1, 21, 0xFFFF)]
        if not (tap := tap_on("Tap the cross", cross)):
            advice = "if you tapped, or saw no cross, see Troubleshooting in docs/flashing.md"
            yield Finding("Touch", "\n".join([*lines, f"not tested, as no tap came: {advice}"]))
            return
        worst = max(worst, math.dist((x, y), tap[1]))
        lines.append(f"{(x, y)} read as {tap[1]}, raw {tap[0]}")
    aims_well = worst <= _CLOSE_ENOUGH
    summary = f"at most {worst:.0f} pixels off" + ("" if aims_well else f": {_SET_UP_AGAIN}")
    yield Finding("Touch", "\n".join([summary, *lines]), aims_well)
    if aims_well:
        yield _colours(tap_on)


def _colours(tap_on: Callable[..., tuple[tuple[int, int], ...] | None]) -> Finding:
    bars = [
        (n * _BAR_WIDTH, 0, _BAR_WIDTH, 140, colour) for n, colour in enumerate(_BARS.values())
    ]
    # A panel that inverts shows no red at all, and this box stands for that answer.
    tap = tap_on("Tap red; if none, grey", [*bars, (0, 200, 240, 80, 0x8410)])
    if not tap:
        return Finding("Colours", "not tested, as no tap came")
    x, y = tap[1]
    seen = list(_BARS)[x // _BAR_WIDTH] if y < 160 else None
    if seen == "red":
        return Finding("Colours", "red is red", True)
    problem = f"{seen} shows as red" if seen else "inverted"
    return Finding("Colours", f"{problem}: {_SET_UP_AGAIN}", False)
