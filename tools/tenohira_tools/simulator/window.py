"""The simulator's window: the panel at any size, with the mouse as the stylus."""

import os
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from tenohira_tools.errors import ToolError
from tenohira_tools.simulator.simulator import Simulator
from tenohira_tools.simulator.virtual.panel import HEIGHT, WIDTH

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
import pygame

_NO_DISPLAY = (
    "there is no display to open a window on: run it on a desktop, "
    "or play without a window through --script FILE (- reads standard input)"
)
_HEADLESS_DRIVERS = ("dummy", "offscreen")
_FRAME_SECONDS = 1 / 60
_KEY_PRESS_MS = 200
_LONGEST_WAIT_US = 150_000


def open_display() -> None:
    try:
        with _silenced_libraries():
            pygame.display.init()
    except pygame.error:
        raise ToolError(_NO_DISPLAY) from None
    # SDL falls back on a driver that shows nothing. That is fine only where it was asked for.
    driver = pygame.display.get_driver()
    if driver in _HEADLESS_DRIVERS and os.environ.get("SDL_VIDEODRIVER") != driver:
        pygame.display.quit()
        raise ToolError(_NO_DISPLAY)


@contextmanager
def _silenced_libraries() -> Iterator[None]:
    """Wayland's library complains on standard error while SDL is only trying it."""
    standard_error = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(standard_error, 2)
        os.close(standard_error)


class Window:
    """Keeps the virtual clock in step with the real one, so the board runs at its own speed."""

    def __init__(self, simulator: Simulator, scale: int | None = None) -> None:
        self._simulator = simulator
        scale = scale or max(
            1, min(3, pygame.display.get_desktop_sizes()[0][1] * 7 // 8 // HEIGHT)
        )
        pygame.display.set_caption(f"Tenohira ({simulator.spec.name})")
        pygame.display.set_mode((WIDTH * scale, HEIGHT * scale), pygame.RESIZABLE)
        self._events: deque[pygame.event.Event] = deque()
        self._turns = 0
        self._shown: object = None
        self._shown_at = 0.0
        self._offset_us = simulator.clock.now_us - time.monotonic_ns() // 1000

    def run(self) -> None:
        try:
            while self.turn():
                pass
        finally:
            pygame.display.quit()

    def turn(self) -> bool:
        """Take one event or one step, and show the result. False once the window is closed."""
        self._events.extend(pygame.event.get())
        ahead_us = self._simulator.clock.now_us - self._real_us()
        if self._events:
            if not self._handle(self._events.popleft()):
                return False
        elif ahead_us > 0:
            time.sleep(min(ahead_us / 1e6, _FRAME_SECONDS))
        else:
            self._simulator.clock.spend(-ahead_us)
            self._simulator.step()
        self._show()
        return True

    def _real_us(self) -> int:
        return time.monotonic_ns() // 1000 + self._offset_us

    def _synchronise(self) -> None:
        """A sleeping board runs ahead by whole seconds, which a player should not wait for."""
        ahead_us = self._simulator.clock.now_us - self._real_us()
        if ahead_us > _LONGEST_WAIT_US:
            self._offset_us += ahead_us

    def _handle(self, event: pygame.event.Event) -> bool:
        simulator = self._simulator
        stylus = simulator.circuit.stylus
        if event.type == pygame.QUIT:
            return False
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            if self._picture_area().collidepoint(event.pos):
                # This runs the board on a little, so that even the quickest click is noticed.
                simulator.press(*self._to_panel(event.pos))
                self._synchronise()
        elif event.type == pygame.MOUSEMOTION and stylus.is_down:
            stylus.press(*self._to_panel(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            if stylus.is_down:
                stylus.press(*self._to_panel(event.pos))
                simulator.step()
                simulator.release()
                self._synchronise()
        elif event.type == pygame.KEYDOWN:
            self._handle_key(event.key)
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self._shown = None
        return True

    def _handle_key(self, key: int) -> None:
        if key == pygame.K_p and "power" in self._simulator.spec.wiring:
            self._simulator.key(_KEY_PRESS_MS)
            self._synchronise()
        elif key == pygame.K_F12:
            self._simulator.shot(time.strftime("tenohira-%Y%m%d-%H%M%S.png"))

    def _picture_area(self) -> pygame.Rect:
        size = (HEIGHT, WIDTH) if self._turns % 2 else (WIDTH, HEIGHT)
        return pygame.Rect((0, 0), size).fit(pygame.Rect((0, 0), pygame.display.get_window_size()))

    def _to_panel(self, position: tuple[int, int]) -> tuple[int, int]:
        area = self._picture_area()
        width, height = (HEIGHT, WIDTH) if self._turns % 2 else (WIDTH, HEIGHT)
        x = max(0, min(width - 1, (position[0] - area.x) * width // max(1, area.width)))
        y = max(0, min(height - 1, (position[1] - area.y) * height // max(1, area.height)))
        for _ in range(self._turns):
            x, y, width, height = height - 1 - y, x, height, width
        return x, y

    def _follow_rotation(self) -> None:
        """Turn the window as a player would turn the board in their hand."""
        corners = ((0, 0), (WIDTH - 1, 0), (WIDTH - 1, HEIGHT - 1), (0, HEIGHT - 1))
        turns = corners.index(self._simulator.circuit.panel.to_glass(0, 0))
        if (turns - self._turns) % 2:
            pygame.display.set_mode(pygame.display.get_window_size()[::-1], pygame.RESIZABLE)
        self._turns = turns

    def _show(self) -> None:
        circuit = self._simulator.circuit
        current = (circuit.panel, circuit.panel.changes, circuit.backlight)
        if current == self._shown or time.monotonic() - self._shown_at < _FRAME_SECONDS:
            return
        self._shown, self._shown_at = current, time.monotonic()
        self._follow_rotation()
        picture = pygame.image.frombytes(self._simulator.image().tobytes(), (WIDTH, HEIGHT), "RGB")
        # The monitor has its own gamma, and the usual brightness should not look dull on it.
        light = round(255 * min(1.0, 2.5 * circuit.backlight) ** 0.4)
        picture.fill((light, light, light), special_flags=pygame.BLEND_RGB_MULT)
        picture = pygame.transform.rotate(picture, 90 * self._turns)

        # Whole steps keep the pixels sharp, and only the last fraction is smoothed.
        area = self._picture_area()
        picture = pygame.transform.scale_by(picture, max(1, -(-area.width // picture.get_width())))
        screen = pygame.display.get_surface()
        assert screen
        screen.fill("black")
        screen.blit(pygame.transform.smoothscale(picture, area.size), area)
        pygame.display.flip()
