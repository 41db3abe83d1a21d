"""What the display drivers put on the glass."""

import random

import pytest
from PIL import Image

from tenohira_tools.boards import board_names
from tenohira_tools.simulator.picture import to_image

RED, GREEN, BLUE = 0xF800, 0x07E0, 0x001F
PANELS = ["pico-restouch", "cyd-ili9341"]


def seen(bench):
    return to_image(bench.circuit.panel.picture())


@pytest.mark.parametrize("name", board_names())
def test_colours_and_corners_are_right(build, name):
    bench, board = build(name)
    assert board.name == name
    assert bench.circuit.backlight == 0
    board.display.fill(0, 0, 240, 320, GREEN)
    board.display.blit(0, 0, 1, 1, RED.to_bytes(2, "big"))
    board.display.fill(239, 0, 1, 1, BLUE)
    image = seen(bench)
    assert image.getpixel((0, 0)) == (255, 0, 0)
    assert image.getpixel((239, 0)) == (0, 0, 255)
    assert (240 * 320 - 2, (0, 255, 0)) in image.getcolors()


@pytest.mark.parametrize("name", PANELS)
@pytest.mark.parametrize("turns", range(4))
def test_drawing_equals_pillows_in_every_rotation(build, name, turns):
    bench, board = build(name)
    display, rng = board.display, random.Random(turns)
    display.set_rotation(turns)
    display.fill(0, 0, display.width, display.height, 0)
    expected = Image.new("RGB", (display.width, display.height))
    for _ in range(30):
        x, y = rng.randrange(display.width), rng.randrange(display.height)
        w, h = rng.randint(0, display.width - x), rng.randint(0, min(40, display.height - y))
        if rng.random() < 0.5:
            colour = rng.randbytes(2)
            pixels = colour * (w * h)
            display.fill(x, y, w, h, int.from_bytes(colour, "big"))
        else:
            pixels = rng.randbytes(w * h * 2)
            display.blit(x, y, w, h, pixels)
        low_first = bytes(pixels[at ^ 1] for at in range(len(pixels)))
        expected.paste(Image.frombytes("RGB", (w, h), low_first, "raw", "BGR;16"), (x, y))
    expected = expected.rotate(-90 * turns, expand=True)
    assert seen(bench) == expected
    display.set_rotation((turns + 1) % 4)
    assert seen(bench) == expected


@pytest.mark.parametrize("name", PANELS)
@pytest.mark.parametrize(
    ("inverted", "swapped", "colour"),
    [(True, False, (0, 255, 255)), (False, True, (0, 0, 255)), (True, True, (255, 255, 0))],
)
def test_colour_switches_survive_a_rotation(build, name, inverted, swapped, colour):
    bench, board = build(name)
    board.display.set_colours(inverted, swapped)
    board.display.set_rotation(2)
    board.display.fill(0, 0, 1, 1, RED)
    assert seen(bench).getpixel((239, 319)) == colour


@pytest.mark.parametrize("name", PANELS)
def test_sleep_keeps_the_picture_however_soon_it_ends(build, name):
    bench, board = build(name)
    board.display.fill(0, 0, 240, 320, RED)
    for _ in range(2):
        board.display.sleep()
        assert seen(bench).getcolors() == [(240 * 320, (0, 0, 0))]
        board.display.wake()
        assert seen(bench).getcolors() == [(240 * 320, (255, 0, 0))]


@pytest.mark.parametrize(
    ("name", "megahertz"), [("pico-restouch", 31.25), ("rp2350-touch", 37.5), ("cyd-st7789", 40)]
)
def test_a_frame_takes_the_time_of_its_bits_also_after_a_touch(build, name, megahertz):
    bench, board = build(name)
    bench.circuit.stylus.press(9, 9)
    board.idle(20)
    assert board.touch.read()
    start = bench.clock.now_us
    board.display.blit(0, 0, 240, 320, bytes(153_600))
    assert bench.clock.now_us - start == pytest.approx(153_600 * 8 / megahertz, abs=200)
