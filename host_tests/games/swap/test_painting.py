"""The painter against a plain reference and against its own viper form, and the animals' art."""

import itertools
import random
import runpy
import subprocess
from pathlib import Path

import numpy as np

from tenohira.games.swap.game import Game
from tenohira.games.swap.painter import paint
from tenohira_tools.assets import swap
from tenohira_tools.assets.sprites import read_sheet
from tenohira_tools.paths import FIRMWARE_PACKAGE


def test_any_band_at_any_moment_of_a_fall_matches_the_reference():
    tiles = np.arange(1, 8 * 28 * 28 + 1, dtype=np.uint16).reshape(8, 28, 28)
    tiles[7] = 0
    generator, game = random.Random(1), Game(1)
    for _ in range(100):
        clear = generator.choice(game.swap(*game.hint()))
        fallen = generator.randrange(28 * max(clear.drops) + 5)
        expected = np.zeros((3 * 224, 224), np.uint16)
        for cell, kind in enumerate(clear.field):
            x, y = cell % 8 * 28, 224 + cell // 8 * 28 - max(28 * clear.drops[cell] - fallen, 0)
            expected[y : y + 28, x : x + 28] = tiles[kind]
        left, right = sorted(generator.sample(range(0, 226, 2), 2))
        top, bottom = sorted(generator.sample(range(225), 2))
        band = bytearray(b"\xff" * (2 * (right - left) * (bottom - top)))
        cells = bytearray(clear.field + clear.drops)
        paint(left, right, top, bottom, fallen, cells, bytearray(tiles.tobytes()), band)
        assert band == expected[224 + top : 224 + bottom, left:right].tobytes()


def test_a_seed_gives_the_same_game_and_picture_on_micropython(micropython, capsys):
    script = Path(__file__).with_name("seeded_script.py")
    runpy.run_path(str(script))
    result = subprocess.run(
        [micropython, script],
        env={"MICROPYPATH": str(FIRMWARE_PACKAGE.parent)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert result.stdout == capsys.readouterr().out
    assert len(set(result.stdout.splitlines())) == 3


def test_the_kinds_differ_in_outline_and_in_colour():
    animals = [np.array(image) for image in read_sheet(swap.FOLDER / "animals.spr")[:7]]
    for first, second in itertools.combinations(animals, 2):
        one, other = first[..., 3] > 127, second[..., 3] > 127
        assert (one ^ other).sum() > 0.2 * (one | other).sum()
        colours = np.median(first[one, :3], axis=0), np.median(second[other, :3], axis=0)
        assert np.abs(colours[0] - colours[1]).max() > 60
