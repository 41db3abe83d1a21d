"""Dimming, sleep, the battery, the power key and the click."""

import pytest

MINUTE = 60_000


def skip(sim, ms):
    """Let time pass without turning the event loop through all of it."""
    sim.clock.spend(ms * 1000)
    sim.wait(100)


def test_brightness_is_a_setting_that_lasts(switch_on):
    sim = switch_on()
    usual = sim.circuit.backlight
    sim.run("tap @settings\ntap @brightness-previous\nrestart")
    assert 0 < sim.circuit.backlight < usual


@pytest.mark.parametrize("board", ["pico-restouch", "cyd-ili9341", "rp2350-touch"])
def test_the_screen_dims_then_sleeps_and_the_waking_tap_does_nothing_else(switch_on, board):
    sim = switch_on(game="dice", board=board) if "cyd" not in board else switch_on(board=board)
    button = sim.locate("@roll" if "cyd" not in board else "@dice")
    bright, before = sim.circuit.backlight, sim.state()
    skip(sim, 2 * MINUTE)
    assert 0 < sim.circuit.backlight < bright
    skip(sim, MINUTE)
    assert sim.circuit.backlight == 0 and sim.circuit.panel.asleep
    sim.tap(*button)
    assert sim.circuit.backlight == bright and sim.state() == before
    sim.tap(*button)
    assert sim.state() != before


def test_there_is_no_sleep_while_the_computer_thinks_or_when_it_is_set_to_never(switch_on):
    sim = switch_on(game="dice")
    sim.shell.top.tick, sim.shell.top.busy = (lambda now: 10), (lambda: True)
    sim.tap(5, 5)
    skip(sim, 60 * MINUTE)
    assert not sim.shell.asleep
    sim.run("tap @menu\ntap @home\ntap @settings\ntap @sleep-previous\ntap @sleep-previous")
    skip(sim, 60 * MINUTE)
    assert not sim.shell.asleep


@pytest.mark.parametrize("board", ["pico-restouch", "rp2350-touch"])
def test_the_game_is_saved_before_the_battery_runs_out(switch_on, board):
    sim = switch_on(game="dice", board=board)
    sim.shell.top.rolls = 3
    sim.run("battery 3000\nwait 30000")
    assert sim.circuit.panel.asleep and sim.circuit.powered == (board == "pico-restouch")
    sim.run("battery 4100\nrestart")
    assert sim.state()["game"] == {"rolls": 3}


def test_the_launcher_shows_the_battery_and_a_low_one_is_announced(switch_on):
    sim = switch_on(board="rp2350-touch")
    sim.run("battery 4150\nwait 11000")
    assert sim.state()["battery"] > 85
    sim.battery(3480)
    for _ in range(60):
        sim.wait(500)
        if sim.shell.floating:
            break
    assert sim.shell.floating.lines == ["The battery is low"]


def test_a_short_press_of_the_key_sleeps_or_wakes_and_a_long_one_switches_off(switch_on):
    sim = switch_on(game="dice", board="rp2350-touch")
    sim.run("battery 4000\nkey 200")
    assert sim.shell.asleep
    sim.run("key 200\nwait 500")
    assert not sim.shell.asleep
    sim.shell.top.rolls = 2
    sim.key(1500)
    assert not sim.circuit.powered
    sim.key(100)
    assert sim.state()["game"] == {"rolls": 2} and not sim.shell.asleep


@pytest.mark.parametrize("ending", [SystemExit, KeyboardInterrupt])
def test_the_backlight_is_off_before_a_soft_reset(switch_on, ending):
    sim = switch_on(game="dice")

    def end():
        raise ending

    sim.shell.defer(end)
    assert sim.circuit.backlight
    with pytest.raises(ending), sim.running():
        sim.shell.run()
    sim.processor.soft_reset()


def test_a_click_is_over_before_anything_is_saved(switch_on):
    sim = switch_on(game="dice", board="rp2350-touch")
    sim.run("tap @roll\ntap @roll\ntap @menu\ntap @home\ntap @dice")
    assert sim.circuit.clicks == 2 and sim.state()["game"] == {"rolls": 2}
    assert "I2S" not in sim.processor.busy_outputs.values()


def test_a_move_clicks_unless_muted(switch_on):
    sim = switch_on(game="dice", board="rp2350-touch")
    sim.tap("@roll")
    clicks = sim.circuit.clicks
    sim.run("tap @menu\ntap @home\ntap @settings\ntap @sound\ntap @back\ntap @dice\ntap @roll")
    assert sim.circuit.clicks == clicks > 0
