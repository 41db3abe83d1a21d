"""Starts and stops core 1 under the real firmware, with saves, taps and Ctrl-C in between.

The engine ponders, so the core starts again by itself after each stop. The wires raise a fault if
it is running at a flash write or a change of clock.
"""

import random
from collections import Counter
from collections.abc import Iterator

from tenohira_tools.boards import load_board
from tenohira_tools.emulator.measure import legal_moves, start_pondering
from tenohira_tools.emulator.player import PicoPlayer, ask
from tenohira_tools.emulator.subject import Subject

_SHORT_RUN_MS, _LONG_RUN_MS = 10, 100  # a long one reaches the fast clock
_SHARE_OF_LONG_RUNS = 0.05
_EVENTS = {"saves": 5, "Ctrl-C": 4, "taps": 1}  # by weight
_LANDING_MS, _ANSWER_MS = 5, 500
_GUESSING_MS = 400  # the search for the reply that it then ponders on
_STARTS_A_REPORT = 100
_CTRL_C, _PROMPT = b"\x03", b">>> "
_USUAL_HZ = {"RP2040": 125_000_000, "RP2350": 150_000_000}


def _save(player: PicoPlayer) -> None:
    if not ask(player.pico, "save_something()"):
        raise player.failure("a save failed")


def _tap(player: PicoPlayer, piece: tuple[int, int]) -> None:
    """It picks the piece up, or puts it down."""
    pico, stylus = player.pico, player.circuit.stylus
    stylus.press(*piece)
    for _ in range(2):
        pico.run(_LANDING_MS)
        player.settle()
    painted_us = pico.painted_us
    stylus.release()
    pico.run_until(lambda: pico.painted_us > painted_us, "answer a tap", _ANSWER_MS)
    player.settle()


def _interrupt(player: PicoPlayer, usual_hz: int) -> None:
    pico = player.pico
    pico.send(_CTRL_C)
    pico.run_until(lambda: pico.console.endswith(_PROMPT), "return to the REPL")
    if pico.core1_running() or (pico.cpu_hz, pico.core_millivolts) != (usual_hz, 1100):
        raise player.failure("the REPL came with the second core or the fast clock still on")
    pico.console.clear()
    pico.send(b"resume()\r")
    player.settle()


def start_and_stop(subject: Subject, starts: int, seed: int = 1) -> Iterator[Counter[str]]:
    """Yields the counts so far, now and then. It ends by playing on, to show that all is well."""
    player = start_pondering(subject, both_cores=True)
    dice, counts = random.Random(seed), Counter[str]()
    pico = player.pico
    usual_hz = _USUAL_HZ[load_board(subject.board).chip]
    piece = player.locate(legal_moves(player)[0][:2])
    ask(pico, "ponder_for_minutes()")
    pico.run(_GUESSING_MS)
    first = pico.core1_starts
    while counts["starts"] < starts:
        pico.run_until(pico.core1_running, "start its second core")
        is_long = dice.random() < _SHARE_OF_LONG_RUNS
        pico.run(dice.uniform(0, _SHORT_RUN_MS) + _LONG_RUN_MS * is_long)
        counts["at the fast clock"] += pico.cpu_hz > usual_hz
        (event,) = dice.choices(list(_EVENTS), list(_EVENTS.values()))
        if event == "taps":
            _tap(player, piece)
        elif event == "saves":
            _save(player)
        else:
            _interrupt(player, usual_hz)
        counts[event] += 1
        player.check()
        reported, counts["starts"] = counts["starts"], pico.core1_starts - first
        if reported // _STARTS_A_REPORT < min(counts["starts"], starts - 1) // _STARTS_A_REPORT:
            yield counts
    if counts["taps"] % 2:
        _tap(player, piece)
    before = player.shogi_position()
    player.play_move(legal_moves(player)[-1])
    player.tap("@move-now")
    player.idle()
    if int(player.shogi_position().split()[-1]) != int(before.split()[-1]) + 2:
        raise player.failure("the game did not go on")
    yield counts
