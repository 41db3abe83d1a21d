"""The touch drivers against noisy models."""

import random

import pytest

from tenohira_tools.boards import board_names


def to_pixel(board, reading):
    _, left, right, top, bottom = board.touch.default_calibration
    return (reading[0] - left) * 239 / (right - left), (reading[1] - top) * 319 / (bottom - top)


def stroke(bench, board, point, down_us, poll_us, phase_us):
    """Every reading during one tap, with the polls falling wherever they happen to."""
    stylus, clock = bench.circuit.stylus, bench.clock
    stylus.press(*point)
    lift, readings = clock.now_us + down_us, []
    poll = clock.now_us + phase_us
    while poll < lift + 50_000:
        if poll > lift and stylus.is_down:
            clock.spend(lift - clock.now_us)
            stylus.release()
        clock.spend(poll - clock.now_us)
        readings.append(board.touch.read())
        poll += poll_us
    return readings


@pytest.mark.parametrize("name", board_names())
def test_the_default_calibration_finds_the_corners(build, name):
    bench, board = build(name)
    for point in (0, 0), (239, 0), (0, 319), (239, 319):
        readings = stroke(bench, board, point, 60_000, 20_000, 10_000)
        assert to_pixel(board, readings[1]) == pytest.approx(point, abs=1)
        assert readings[-1] is None


def test_a_tap_is_one_stroke_that_stays_in_place(build):
    bench, board = build("pico-restouch")
    rng, worst = random.Random(1), 0
    for _ in range(1500):
        point = rng.randrange(240), rng.randrange(320)
        poll_us = rng.randrange(5_000, 30_000)
        down_us = rng.randrange(45_000, 120_000)
        readings = stroke(bench, board, point, down_us, poll_us, rng.randrange(poll_us))
        shape = "".join("x" if reading else " " for reading in readings)
        assert len(shape.split()) == 1
        for reading in filter(None, readings):
            x, y = to_pixel(board, reading)
            worst = max(worst, abs(x - point[0]), abs(y - point[1]))
    assert worst < 3  # Unfiltered readings stray by 50 pixels and more.


def test_a_low_pen_line_without_pressure_is_no_touch(build):
    bench, board = build("pico-restouch")
    bench.circuit.xpt2046.pen_irq = lambda: 0
    assert not any(board.touch.read() for _ in range(2000))


@pytest.mark.parametrize("first_ms", range(2, 9))
def test_a_lift_that_is_polled_quickly_leaves_the_position_alone(build, first_ms):
    """A busy loop polls every millisecond, and so sees the pressure fall in small steps."""
    bench, board = build("pico-restouch")
    bench.circuit.stylus.press(120, 300)
    board.idle(15)
    last = board.touch.read()
    bench.circuit.stylus.release()
    board.idle(first_ms)
    while raw := board.touch.read():
        last = raw
    assert to_pixel(board, last) == pytest.approx((120, 300), abs=1)


def test_a_drag_is_followed(build):
    bench, board = build("cyd-ili9341")
    for x in range(20, 220, 10):
        bench.circuit.stylus.press(x, 100)
        board.idle(15)
        assert to_pixel(board, board.touch.read()) == pytest.approx((x, 100), abs=1)


def test_a_lost_reply_is_no_lift_but_a_dead_chip_is(build):
    bench, board = build("rp2350-touch")
    bench.circuit.stylus.press(200, 300)
    assert board.touch.read() == (200, 300)
    bench.circuit.cst328.replies_to_lose = 5
    assert [board.touch.read() for _ in range(6)] == [(200, 300)] * 3 + [None] * 2 + [(200, 300)]


def test_a_missing_touch_chip_is_reported_and_the_board_still_starts(build, capsys):
    bench, _ = build("rp2350-touch")
    bench.circuit.cst328 = None
    assert bench.build_board().touch.read() is None
    assert "No CST328" in capsys.readouterr().out
