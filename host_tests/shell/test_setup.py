"""The first start, calibration and the settings screen."""

from itertools import product

import pytest

from tenohira.shell.calibration import CROSSES
from tenohira_tools.soak.inspection import check_screen

CALIBRATE = "tap @cross\n" * len(CROSSES)
GLASSES = list(product([False, True], repeat=3))


def worst_miss(sim):
    misses = []
    for point in [(3, 3), (236, 100), (120, 280)]:
        sim.press(*point)
        x, y = sim.circuit.panel.to_glass(*sim.shell.stylus._point)
        sim.shell.stylus.ignore()
        sim.release()
        misses.append(max(abs(x - point[0]), abs(y - point[1])))
    return max(misses)


@pytest.mark.parametrize(
    ("board", "glass"),
    [*(("pico-restouch", glass) for glass in GLASSES), ("rp2350-touch", GLASSES[-1])],
)
def test_the_first_start_copes_with_flipped_and_swapped_axes(switch_on, board, glass):
    sim = switch_on(first_run=True, glass=glass, board=board)
    sim.run(CALIBRATE + "tap @ja\ntap @done\nrestart")
    assert sim.state()["screen"] == "launcher" and sim.shell.settings["language"] == "ja"
    assert worst_miss(sim) <= 3


def test_an_unfinished_first_start_begins_again(switch_on):
    sim = switch_on(first_run=True)
    sim.run(CALIBRATE + "tap @en\nrestart")
    assert sim.state()["screen"] == "calibration"


@pytest.mark.parametrize(
    "taps", ["tap 9 9\n" * 5, "tap @cross\ntap 120 60\n" + "tap @cross\n" * 3]
)
def test_careless_taps_are_not_stored(switch_on, taps):
    sim = switch_on(first_run=True)
    sim.run(taps)
    assert sim.state()["screen"] == "calibration" and sim.shell.settings["calibration"] is None
    check_screen(sim)


def tap_crosses(sim, missed, dx, dy):
    for index, (x, y) in enumerate(CROSSES):
        sim.tap(*((x + dx, y + dy) if index == missed else (x, y)))
    return sim.state()["screen"]


@pytest.mark.parametrize("missed", range(len(CROSSES)))
@pytest.mark.parametrize("board", ["pico-restouch", "rp2350-touch"])
def test_a_tap_more_than_six_pixels_off_is_asked_for_again(switch_on, board, missed):
    sim = switch_on(first_run=True, board=board)
    assert tap_crosses(sim, missed, 8, 0) == tap_crosses(sim, missed, 0, -8) == "calibration"
    assert tap_crosses(sim, missed, -5, 5) == "language"


def test_a_sheet_that_is_a_little_askew_passes_when_the_taps_repeat(switch_on):
    sim = switch_on(first_run=True)
    assert [tap_crosses(sim, 2, 15, 0) for _ in range(2)] == ["calibration"] * 2
    assert [tap_crosses(sim, 2, 9, 0) for _ in range(2)] == ["calibration", "language"]


def test_a_hopeless_calibration_is_mended_by_holding_the_stylus_anywhere(switch_on):
    sim = switch_on(game="dice")
    sim.tap("@roll")
    sim.shell.settings["calibration"] = [1, 9000, 9100, 9000, 9100]
    sim.run("press 100 100\nwait 10100\nrelease\n" + CALIBRATE + "tap @en\ntap @done\ntap @roll")
    assert sim.state()["game"] == {"rolls": 2}


def test_calibrating_upside_down_and_giving_up(switch_on):
    sim = switch_on()
    sim.run("tap @settings\ntap @turned\ntap @calibrate\n" + CALIBRATE)
    assert sim.state()["screen"] == "settings" and worst_miss(sim) <= 3
    sim.run("tap @calibrate\ntap @cross\nwait 31000")
    assert sim.state()["screen"] == "settings"


@pytest.mark.parametrize("switch", ["invert", "swap", "turn"])
def test_each_switch_of_the_picture_check_changes_the_panel_for_good(switch_on, switch):
    sim = switch_on()
    usual = sim.pixels()
    sim.run(f"tap @settings\ntap @colours\ntap @{switch}\ntap @done\ntap @back")
    changed = sim.pixels()
    sim.restart()
    assert usual != changed == sim.pixels()


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_label_of_the_shell_fits(switch_on, language):
    sim = switch_on(first_run=True, board="rp2350-touch")
    sim.run(CALIBRATE)
    for widget in [language, "done", "about", "back", "settings"]:
        check_screen(sim)
        sim.tap("@" + widget)
    check_screen(sim)
