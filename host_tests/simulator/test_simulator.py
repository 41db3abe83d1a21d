"""The firmware on the virtual board."""

import importlib
import sys

import pytest

from tenohira.games.shogi.engine.levels import settings_of
from tenohira_tools.boards import board_names, load_board
from tenohira_tools.simulator import HardwareFault, ScriptError, Simulator
from tenohira_tools.simulator.native_guard import native_modules

OPENING = "tap 7g\ntap 7f\nidle\ntap 2g\ntap 2f\nidle"
TWO_PLAYERS = {"opponent": "human"}


@pytest.mark.parametrize("board", board_names())
def test_every_board_plays_sleeps_and_resumes(board):
    with Simulator(board=board, game="shogi", options=TWO_PLAYERS) as sim:
        sim.run("tap 7g\ntap 7f")
        picture = sim.pixels()
        with sim.running():
            sim.shell.power.sleep()
        sim.wait(3000)
        assert sim.circuit.backlight == 0 and not any(sim.pixels())
        sim.tap("3c")  # This only wakes, or the next tap would make a move.
        sim.tap("3d")
        assert sim.pixels() == picture and sim.circuit.backlight > 0
        sim.run("tap 3c\ntap 3d\nrestart")
        assert sim.state()["moves"] == ["7g7f", "3c3d"]


def test_the_same_seed_and_script_give_the_same_result():
    def result():
        with Simulator(game="shogi", options={"seed": 5, "level": "3"}) as sim:
            sim.run(OPENING)
            return sim.state(), sim.pixels(), sim.clock.now_us

    first = result()
    assert len(first[0]["moves"]) == 4
    assert first == result()


def test_nodes_cost_time_at_the_boards_rate():
    def thinking_us(board):
        sfen = "lnsgkgsnl/1r5b1/p1ppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b P 1"  # In no book.
        with Simulator(board=board, game="shogi", options={"level": "8", "sfen": sfen}) as sim:
            if sim.shell.speed:
                sim.shell.speed.in_use = 0  # test_speed.py has the fast clock
            sim.run("tap 7g")
            start = sim.clock.now_us
            sim.run("tap 7f\nidle")
            return sim.clock.now_us - start

    for board in "cyd-st7789", "pico-restouch":
        expected_us = settings_of(8)[0] * 1e6 / load_board(board).nodes_per_second
        assert expected_us < thinking_us(board) < 1.1 * expected_us + 300_000


def test_a_native_module_loaded_twice_is_a_fault_on_the_esp32_alone(monkeypatch):
    name = "tenohira.ui.pixels"
    assert name in native_modules()

    def load_again(board):
        with Simulator(board=board) as sim, sim.running(), monkeypatch.context() as patch:
            patch.setattr(sys.modules["tenohira.ui"], "pixels", sys.modules[name])
            patch.delitem(sys.modules, name)
            importlib.import_module(name)

    load_again("pico-restouch")
    with pytest.raises(HardwareFault, match="tenohira.ui.pixels was loaded twice"):
        load_again("cyd-ili9341")


def test_an_error_behind_the_error_screen_is_raised():
    with Simulator() as sim:
        sim.board.touch.read = lambda: 1 // 0
        with pytest.raises(ZeroDivisionError):
            sim.step()


def test_widgets_are_found_on_a_screen_that_is_upside_down():
    with Simulator(game="shogi", options=TWO_PLAYERS) as sim:
        x, y = sim.locate("7g")
        with sim.running():
            sim.shell.turn_over()
        assert sim.locate("7g") == (239 - x, 319 - y)
        sim.run("tap 7g\ntap 7f")
        assert sim.state()["moves"] == ["7g7f"]


def test_the_key_switches_a_board_on_battery_off_and_on_again():
    with Simulator(board="rp2350-touch", game="shogi", options=TWO_PLAYERS) as sim:
        sim.run("battery 3900\ntap 7g\ntap 7f\nkey 2000\nwait 1000")
        assert sim.state()["screen"] == "off" and not any(sim.pixels())
        sim.run("key 500")
        assert sim.state()["moves"] == ["7g7f"]
        assert sim.circuit.powered and not sim.circuit.panel.asleep


def test_idle_gives_up_on_firmware_that_never_rests(monkeypatch):
    with Simulator() as sim:
        monkeypatch.setattr(sim.shell, "busy", lambda: True)
        with pytest.raises(ScriptError, match="line 1, 'idle': still busy"):
            sim.run("idle")


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("\n# fine\ntap @nothing", "line 3, 'tap @nothing': .* not on the screen 'launcher'"),
        ("tap 7g", "7g is not on the screen"),
        ("key 100", "no power key"),
        ("battery 3000", "no battery"),
        ("shot .", "cannot write"),
    ],
)
def test_a_line_that_cannot_be_carried_out_is_named(script, message):
    with Simulator(board="cyd-st7789") as sim, pytest.raises(ScriptError, match=message):
        sim.run(script)
