"""Sleep, battery, power key and speaker."""

import pytest

from tenohira.drivers.battery import Battery
from tenohira_tools.boards import board_names
from tenohira_tools.simulator.virtual.faults import PowerLost
from tenohira_tools.simulator.virtual.machine import ADC, Pin

WITH_BATTERY = ["pico-restouch", "pico2-restouch", "rp2350-touch"]
P_FET_MV, DIODE_MV = 15, 300


def frame_time(bench, board):
    start = bench.clock.now_us
    board.display.blit(0, 0, 240, 320, bytes(153_600))
    return bench.clock.now_us - start


@pytest.mark.parametrize("usb", [True, False])
@pytest.mark.parametrize("name", board_names())
def test_sleep_times_out_wakes_on_touch_and_restores_speeds(build, name, usb):
    bench, board = build(name)
    bench.circuit.usb = usb
    speeds = bench.processor.cpu_hz, frame_time(bench, board)
    board.set_brightness(50)
    if board.speaker:
        board.speaker.click()

    start = bench.clock.now_us
    assert not board.sleep_until_touch(1000)
    assert 999_000 <= bench.clock.now_us - start < 1_040_000
    assert bench.circuit.backlight == 0

    bench.circuit.stylus.press(100, 100)
    start = bench.clock.now_us
    assert board.sleep_until_touch(1000)
    assert bench.clock.now_us - start < 40_000
    assert (bench.processor.cpu_hz, frame_time(bench, board)) == speeds


@pytest.mark.parametrize("name", WITH_BATTERY)
def test_the_clocks_stop_on_battery(build, name):
    bench, board = build(name)
    bench.circuit.usb = False
    board.sleep_until_touch(1000)
    assert bench.processor.light_sleep_us > 950_000


def test_a_pico_on_usb_power_keeps_its_clocks_running(build):
    bench, board = build("pico-restouch")
    board.sleep_until_touch(1000)
    assert bench.processor.light_sleep_us == 0


def test_a_chosen_clock_is_back_after_sleep(build):
    from tenohira.drivers.rp2_clocks import RP2Clocks

    bench, _ = build("pico-restouch")
    RP2Clocks(200_000_000).nap(30, stop_clocks=True)
    assert bench.processor.light_sleep_us
    assert bench.processor.cpu_hz == bench.processor.peripheral_hz == 200_000_000


def test_brightness_rises_from_dark_to_full(build):
    bench, board = build("pico-restouch")
    duties = []
    for percent in range(101):
        board.set_brightness(percent)
        duties.append(bench.circuit.backlight)
    assert duties == sorted(set(duties))
    assert (duties[0], duties[-1]) == (0, 1)


@pytest.mark.parametrize(
    ("millivolts", "percent", "empty"),
    [(4200, 100, False), (3795, 50, False), (3405, 0, False), (3300, 0, True), (30, None, False)],
)
def test_battery(build, millivolts, percent, empty):
    bench, board = build("rp2350-touch")
    bench.circuit.usb, bench.circuit.battery_mv = False, millivolts
    assert board.battery.millivolts() == pytest.approx(millivolts, abs=4)
    assert (board.battery.percent(), board.battery.is_empty()) == (percent, empty)


@pytest.mark.parametrize("name", ["pico-restouch", "pico2-restouch"])
@pytest.mark.parametrize("drop_mv", [P_FET_MV, DIODE_MV])
def test_a_pico_guesses_no_charge_and_stops_only_on_an_empty_cell(build, name, drop_mv):
    bench, board = build(name)
    bench.circuit.usb, bench.circuit.supply_drop_mv = False, drop_mv
    for millivolts, empty in (4200, False), (3680, False), (3420, False), (3050, True):
        bench.circuit.battery_mv = millivolts
        assert (board.battery.percent(), board.battery.is_empty()) == (None, empty)


@pytest.mark.parametrize("drop_mv", [P_FET_MV, DIODE_MV])
def test_the_gauge_is_right_behind_a_known_part(build, drop_mv):
    bench, _ = build("pico-restouch")
    battery = Battery(ADC(Pin(29)), 3, drop_mv)
    assert battery.percent() is None
    bench.circuit.usb, bench.circuit.supply_drop_mv = False, drop_mv
    for millivolts, percent, empty in (4200, 100, False), (3795, 50, False), (3390, 0, True):
        bench.circuit.battery_mv = millivolts
        assert (battery.percent(), battery.is_empty()) == (percent, empty)


def test_usb_on_a_pico_is_not_a_battery(build):
    _, board = build("pico-restouch")
    assert (board.battery.percent(), board.battery.is_empty()) == (None, False)


def test_the_key_that_switched_on_does_not_switch_off(build):
    bench, _ = build("rp2350-touch")
    bench.power_up()
    circuit = bench.circuit
    circuit.usb, circuit.key_down = False, True
    key = bench.build_board().power_key
    assert not key.pressed()
    circuit.key_down = False
    assert circuit.powered and not key.pressed()
    circuit.key_down = True
    assert key.pressed()
    circuit.key_down = False
    with pytest.raises(PowerLost):
        key.power_off()


def test_switched_off_on_usb_the_key_wakes_and_the_latch_closes_again(build):
    bench, board = build("rp2350-touch")
    circuit = bench.circuit
    circuit.key_down = True
    board.power_key.power_off()
    assert not board.sleep_until_touch(100)
    circuit.key_down = False
    assert not board.sleep_until_touch(100)
    circuit.key_down = True
    assert board.sleep_until_touch(100)
    assert not board.power_key.pressed()
    circuit.key_down = circuit.usb = False
    assert circuit.powered


@pytest.mark.parametrize("name", ["cyd-ili9341", "rp2350-touch"])
def test_a_click_is_heard_once_also_after_sleep(build, name):
    bench, board = build(name)
    assert bench.circuit.clicks == 0
    board.speaker.click()
    board.sleep_until_touch(50)
    board.speaker.click()
    assert bench.circuit.clicks == 2
