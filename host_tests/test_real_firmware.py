"""Stock MicroPython on an emulated RP2040, with the display and touch models attached.

These take minutes, and run only where TENOHIRA_PICO_IMAGE names an RPI_PICO .uf2 file.
"""

import os
import sys

import pytest

from tenohira_tools.emulator import flash_chip, scenes
from tenohira_tools.emulator.pico import IMAGE_VARIABLE, Pico
from tenohira_tools.emulator.player import PicoPlayer, with_probe
from tenohira_tools.emulator.serial_port import run_attached
from tenohira_tools.simulator import Simulator

pytestmark = pytest.mark.skipif(
    not os.environ.get(IMAGE_VARIABLE), reason=f"{IMAGE_VARIABLE} names no MicroPython image"
)


def tenohira_at(pico, *arguments):
    command = [sys.executable, "-m", "tenohira_tools", *arguments, "--port"]
    result = run_attached(pico, lambda port: [*command, port])
    print(result.stdout)
    assert result.returncode == 0
    return result.stdout


def test_a_new_board_is_flashed_and_set_up_and_plays_by_touch():
    pico = Pico()
    pico.run(1000)
    tenohira_at(pico, "flash")
    pico.run_until(lambda: pico.circuit.backlight, "light its screen")
    assert flash_chip.unpack(pico.file_system()) == scenes.firmware()

    player = PicoPlayer(with_probe({}), pico.file_system())
    while player.state()["screen"] == "calibration":
        player.tap("@cross")
    player.run("tap @en\ntap @done")
    player.run("tap @shogi\nidle\ntap 7g\ntap 7f\nidle\ntap 2g\ntap 2f\nidle")
    state = player.state()
    assert state["moves"][::2] == ["7g7f", "2g2f"] and len(state["moves"]) == 4

    player.restart()
    assert player.state()["moves"] == state["moves"]


def test_it_draws_what_the_simulator_draws():
    data = scenes.saved_data("shogi", {"opponent": "human"})
    player = PicoPlayer(with_probe(scenes.firmware() | data))
    script = "tap 7g\ntap 7f\ntap 3c\ntap 3d\ntap 8h\ntap 2b\ntap @promote\ntap 3a\nidle"
    player.run(script)
    with Simulator(game="shogi", options={"opponent": "human"}) as simulator:
        simulator.run(script)
        assert player.circuit.panel.picture() == simulator.pixels()


def test_a_script_that_imports_a_game_first_still_finds_room_for_the_buffers():
    script = b"""
import time, tenohira.games.swap.app, tenohira.games.castles.land
from tenohira.shell.boot import boot
time.sleep_ms(100)
print("buffers:", len(boot().buffers))
"""
    pico = Pico(flash_chip.pack(scenes.firmware() | {"main.py": script}))
    pico.run_until(lambda: pico.console.endswith(b">>> "), "finish")
    assert b"buffers: 3" in pico.console


def test_the_doctor_interrupts_a_search_and_finds_the_pcs_signature():
    data = scenes.saved_data("shogi", {"level": "10"}, scenes.random_game(21))
    player = PicoPlayer(with_probe(scenes.firmware() | data))
    player.wait(300)
    assert player.shell.busy()
    report = tenohira_at(player.pico, "doctor", "--wait", "0")
    assert "Signature   ok" in report and "Perft       ok" in report
    player.settle()
    assert len(player.state()["moves"]) == 21
