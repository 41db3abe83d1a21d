"""Plays and paints a seeded game. It must print the same on CPython and on MicroPython."""

import binascii

from tenohira.games.swap.game import Game, describe
from tenohira.games.swap.painter import paint

tiles = bytearray([(index * 7 + index // 251) % 256 for index in range(8 * 28 * 28 * 2)])
for seed in (0, 1, 2**31 + 5):
    game = Game(seed)
    for _ in range(150):
        clear = game.swap(*game.hint())[0]
    band = bytearray(2 * 200 * 230)
    paint(10, 210, -3, 227, 9, bytearray(clear.field + clear.drops), tiles, band)
    print(sorted(describe(game).items()), game.random.state, binascii.crc32(band))
