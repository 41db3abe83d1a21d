"""Stock MicroPython on an emulated RP2040 and RP2350, with the chip models attached.

These take minutes. They run only where TENOHIRA_PICO_IMAGE names an RPI_PICO .uf2 file, and
TENOHIRA_PICO2_IMAGE an RPI_PICO2 one.
"""

import os
import sys

import pytest

from tenohira_tools.boards import load_board
from tenohira_tools.build.image import build_image
from tenohira_tools.build.sizes import sizes_of
from tenohira_tools.emulator import core_stops, flash_chip, heap, scenes
from tenohira_tools.emulator.pico import IMAGE_VARIABLES, Pico
from tenohira_tools.emulator.player import PicoPlayer, ask, switch_on, with_probe
from tenohira_tools.emulator.serial_port import run_attached
from tenohira_tools.emulator.subject import Subject
from tenohira_tools.simulator import Simulator
from tenohira_tools.simulator.virtual.faults import HardwareFault


def needs_image(board):
    variable = IMAGE_VARIABLES[load_board(board).chip]
    reason = f"{variable} names no MicroPython image"
    return pytest.mark.skipif(not os.environ.get(variable), reason=reason)


def on(*boards):
    cases = [pytest.param(board, marks=needs_image(board)) for board in boards]
    return pytest.mark.parametrize("board", cases)


on_the_pico = needs_image("pico-restouch")
on_both_chips = on("pico-restouch", "pico2-restouch")
on_every_board = on("pico-restouch", "pico2-restouch", "rp2350-touch")


def tenohira_at(pico, *arguments):
    command = [sys.executable, "-m", "tenohira_tools", *arguments, "--port"]
    result = run_attached(pico, lambda port: [*command, port])
    print(result.stdout)
    assert result.returncode == 0
    return result.stdout


def printed_by(script, board, files=()):
    main = b"import time; time.sleep_ms(100)\n" + script
    flash = flash_chip.pack({**dict(files), "main.py": main}, load_board(board).flash_bytes)
    pico = Pico(flash, board)
    pico.run_until(lambda: pico.console.endswith(b">>> "), "finish")
    return pico.console.decode().partition("MicroPython v")[0].strip()


@on_every_board
def test_a_new_board_is_flashed_and_set_up_and_plays_by_touch(board):
    pico = Pico(board=board)
    pico.run(1000)
    tenohira_at(pico, "flash", "--board", board)
    pico.run_until(lambda: pico.circuit.backlight, "light its screen")
    assert flash_chip.unpack(pico.file_system()) == scenes.firmware(board)

    player = PicoPlayer(with_probe({}, board=board), pico.file_system(), board=board)
    while player.state()["screen"] == "calibration":
        player.tap("@cross")
    player.run("tap @en\ntap @done")
    player.run("tap @shogi\nidle\ntap 7g\ntap 7f\nidle\ntap 2g\ntap 2f\nidle")
    state = player.state()
    assert state["moves"][::2] == ["7g7f", "2g2f"] and len(state["moves"]) == 4
    assert ask(player.pico, "shell.all_native")
    assert bool(player.circuit.clicks) == ("speaker" in player.circuit.wiring)

    player.restart()
    assert player.state()["moves"] == state["moves"]


@on_both_chips
def test_it_draws_what_the_simulator_draws(board):
    player = switch_on(Subject(board), scenes.saved_data("shogi", {"opponent": "human"}))
    script = "tap 7g\ntap 7f\ntap 3c\ntap 3d\ntap 8h\ntap 2b\ntap @promote\ntap 3a\nidle"
    player.run(script)
    with Simulator(game="shogi", options={"opponent": "human"}) as simulator:
        simulator.run(script)
        assert player.circuit.panel.picture() == simulator.pixels()


@on_both_chips
def test_both_cores_work_at_once_and_share_a_lock(board):
    script = b"""
import _thread
@micropython.viper
def count(turns: int) -> int:
    total = 0
    for turn in range(turns):
        total += turn & 3
    return total
def timed(helped):
    start, sums = time.ticks_us(), []
    if helped:
        _thread.start_new_thread(lambda: sums.append(count(100_000)), ())
    sums.append(count(100_000))
    while len(sums) <= helped:
        pass
    assert sums == [150_000] * (1 + helped)
    return time.ticks_diff(time.ticks_us(), start)
alone, together = timed(0), timed(1)
time.sleep_ms(5)
lock, shared = _thread.allocate_lock(), [0]
def add():
    for _ in range(1000):
        with lock:
            shared[0] += 1
_thread.start_new_thread(add, ())
add()
time.sleep_ms(200)
with open("note", "w") as file:
    file.write("x" * 5000)
print(together < 1.2 * alone, shared[0], len(open("note").read()))
"""
    assert printed_by(script, board) == "True 2000 5000"


@on_both_chips
def test_the_second_core_stops_for_saves_and_ctrl_c(board):
    *_, counts = core_stops.start_and_stop(Subject(board), 30)
    assert min(counts["saves"], counts["taps"], counts["Ctrl-C"]) > 0


@on_the_pico
@pytest.mark.parametrize(
    ("script", "fault"),
    [
        (b"machine.freq(200_000_000)", "beyond its rating at 1100 mV"),
        (
            b"_thread.start_new_thread(time.sleep, (1,)); open('note', 'w').close()",
            "written while core 1 was running",
        ),
    ],
)
def test_the_emulator_refuses_what_the_chip_is_not_rated_for(script, fault):
    with pytest.raises(HardwareFault, match=fault):
        printed_by(b"import machine, _thread\n" + script, "pico-restouch")


@on_the_pico
def test_a_script_that_imports_a_game_first_still_finds_room_for_the_buffers():
    script = b"""
import tenohira.games.swap.app, tenohira.games.castles.land
from tenohira.shell.boot import boot
print("buffers:", len(boot().buffers))
"""
    assert printed_by(script, "pico-restouch", scenes.firmware()) == "buffers: 3"


@on_both_chips
def test_the_doctor_interrupts_a_search_and_finds_the_pcs_signature(board):
    game = "shogi", {"level": "10"}, scenes.random_game(21)
    data = scenes.saved_data(*game, both_cores=board != "pico-restouch")
    player = switch_on(Subject(board), data)
    player.wait(300)
    assert player.shell.busy()
    report = tenohira_at(player.pico, "doctor", "--wait", "0")
    assert "Signature   ok" in report and "Perft       ok" in report
    assert "Second core ok" in report and "Both cores  ok" in report
    assert ("Fast clock  ok" in report) == (board == "pico-restouch")
    player.settle()
    assert len(player.state()["moves"]) == 21


@on_the_pico
def test_the_builds_estimate_of_the_heap_is_within_3_kb_of_the_emulators_figure():
    image = build_image("pico-restouch")
    measured = min(free for _, free in heap.lowest_points(first_ply=280, spare=0))
    assert image.board.heap_bytes - sizes_of(image).rp2_total == pytest.approx(measured, abs=3072)
