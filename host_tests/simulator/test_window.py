"""The window, on SDL's driver that shows nothing."""

import time

import pytest

from tenohira_tools.simulator import Simulator
from tenohira_tools.simulator.window import Window, open_display, pygame


@pytest.fixture
def sim(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    open_display()
    with Simulator() as sim:
        yield sim
    pygame.display.quit()


def run_for(window, seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        assert window.turn()


def click(window, position):
    for kind in pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
        pygame.event.post(pygame.event.Event(kind, button=1, pos=position))
    for _ in range(20):
        window.turn()


def test_the_window_shows_the_panel_and_closes(sim):
    window = Window(sim, scale=2)
    with sim.running():
        sim.shell.change("brightness", 100)
    sim.step()
    run_for(window, 0.05)
    shown = pygame.image.tobytes(pygame.display.get_surface(), "RGB")
    assert shown == sim.image().resize((480, 640), 0).tobytes()
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    window.run()
    assert not pygame.display.get_init()


@pytest.mark.parametrize("upside_down", [False, True])
def test_an_instant_click_taps_what_is_shown_there_in_a_wide_window(sim, upside_down):
    window = Window(sim, scale=1)
    x, y = sim.locate("@settings")
    if upside_down:
        with sim.running():
            sim.shell.turn_over()
    pygame.display.set_mode((680, 640))
    run_for(window, 0.05)
    click(window, (50, 2 * y))
    assert sim.state()["screen"] == "launcher"
    click(window, (100 + 2 * x, 2 * y))
    assert sim.state()["screen"] == "settings"


def test_the_virtual_clock_keeps_to_real_time(sim):
    start, real_start = sim.clock.now_us, time.monotonic()
    run_for(Window(sim), 0.2)
    assert 0 < (sim.clock.now_us - start) / 1e6 < time.monotonic() - real_start + 0.1
