"""The simulator with shogi open, and the taps and looks that its tests share."""

import cshogi

from tenohira.games.shogi.screens.scripting import locate
from tenohira_tools.simulator import Simulator

RED, BLUE, GREEN, DOT = (222, 30, 27), (28, 85, 217), (18, 144, 60), (192, 24, 20)
FULL_HAND = "4k4/9/9/9/9/9/9/9/4K4 b 2R2B4G4S4N4L18P 1"
MATE_IN_ONE = "4k4/9/4G4/9/9/9/9/9/4K4 b G 1"


def legal_moves(sfen):
    return sorted(map(cshogi.move_to_usi, cshogi.Board(sfen).legal_moves))


def is_near(colour, wanted):
    """Equal, but for the panel's 16 bits."""
    return all(abs(a - b) <= 10 for a, b in zip(colour, wanted))


class ShogiPlayer(Simulator):
    def __init__(self, data=None, board="pico-restouch", **options):
        super().__init__(data, board, "shogi", options, seed=options.get("seed", 1))

    @property
    def play(self):
        return self.shell.screens[1]

    @property
    def moves(self):
        return self.state()["moves"]

    @property
    def ending(self):
        state = self.state()
        return state["winner"], state["reason"]

    @property
    def status(self):
        return self.shell.showing[0].status.shown[:2]

    def taps(self, names):
        for name in names.split():
            self.tap(name)

    def move(self, moves):
        """Taps each move in, and waits for any reply."""
        for usi in moves.split():
            self.taps(f"{usi[:2]} {usi[2:4]}")
            if "promote" in self.state()["widgets"]:
                self.tap("@promote" if usi.endswith("+") else "@no-promote")
            self.idle()

    def choose(self, **choices):
        """Steps each option row on until it shows the given text."""
        for key, text in choices.items():
            name = key.replace("_", "-")
            for _ in range(20):
                (row,) = [each for each in self.shell.top.widgets if each.id == name]
                if row.values[row.index].removesuffix(" ★") == text:
                    break
                self.tap("@" + name)
            else:
                raise AssertionError(f"{name} offers {row.values}, not {text}")

    def new_game(self, **choices):
        self.taps("@menu @new-game")
        self.choose(**choices)
        self.tap("@start")

    def settings(self, tab, **choices):
        self.taps(f"@menu @settings @{tab}")
        self.choose(**choices)
        self.tap("@back")

    def speak(self, language):
        with self.running():
            self.shell.change("language", language)
            self.shell.relayout()
        self.step()

    def marked(self, colour):
        """The squares with a dot (DOT) or with a frame of this colour. Portrait only."""
        image = self.image()
        offsets = [(0, 0)] if colour == DOT else [(-12, -12), (11, -12), (-12, 11), (11, 11)]
        board = self.shell.showing[0].board
        points = {
            file + rank: locate(board, file + rank) for file in "123456789" for rank in "abcdefghi"
        }
        return {
            square
            for square, (x, y) in points.items()
            if all(is_near(image.getpixel((x + dx, y + dy)), colour) for dx, dy in offsets)
        }

    def shows_what_a_full_repaint_would(self):
        before = self.pixels()
        with self.running():
            self.shell.repaint()
        return self.pixels() == before
