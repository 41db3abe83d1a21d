"""The levels. Each is a node budget, so it plays alike on every board with equal tables.

A weak level makes a beginner's mistakes, not random ones. It misjudges each of its moves by up
to `noise`, and then plays the one that seems best. On a `haste` share of its turns it does not
ask what the reply will be.
"""

from micropython import const

CLASSIC = const(0)
TOP_LEVEL = const(10)
PICO_NODES_PER_MS = const(13)  # from `tenohira bench`: one core at 125 MHz
PICO_THREADS = const(2)  # at the top level
_TOP_NODES_PER_MS = const(38)  # `pico_nodes_per_second`: both cores at 200 MHz
_TOP_MS = const(5000)

# nodes, plies, haste in percent, noise in hundredths of a pawn
_LEVELS = (
    (1 << 29, 3, 0, 0),
    (600, 1, 39, 270),
    (600, 1, 14, 265),
    (700, 2, 6, 230),
    (700, 3, 3, 127),
    (700, 30, 0, 95),
    (1250, 30, 0, 30),
    (3200, 30, 0, 0),
    (6800, 30, 0, 0),
    (19500, 30, 0, 0),
    (_TOP_MS * _TOP_NODES_PER_MS, 30, 0, 0),  # for two threads together
)
_CLASSIC_MS = const(20000)  # its depth is fixed, so only hands full of drops come near this


def settings_of(level: int) -> "tuple[int, int, int, int]":
    if not CLASSIC <= level <= TOP_LEVEL:
        raise ValueError("no level %d: choose 1 to 10, or 0 for Classic" % level)
    return _LEVELS[level]


def pico_ms(level: int) -> int:
    """About the longest that a move takes on a Pico."""
    if level == TOP_LEVEL:
        return _TOP_MS
    return _CLASSIC_MS if level == CLASSIC else settings_of(level)[0] // PICO_NODES_PER_MS
