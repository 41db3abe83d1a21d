"""The levels. Each is a node budget, so it plays alike on every board with equal tables.

A weak level looks less far, and misjudges each of its own moves by up to `noise`. It then plays
the move that seems best, so its mistakes are oversights and never nonsense.
"""

from micropython import const

CLASSIC = const(0)
TOP_LEVEL = const(10)
PICO_NODES_PER_MS = const(25)  # from `tenohira bench`

# nodes, plies, plies of quiescence, noise in hundredths of a pawn
_LEVELS = (
    (1 << 29, 3, 0, 0),
    (600, 1, 0, 300),
    (1000, 1, 8, 400),
    (1500, 2, 8, 250),
    (2000, 3, 8, 150),
    (3000, 30, 8, 80),
    (5000, 30, 8, 30),
    (10000, 30, 8, 0),
    (22000, 30, 8, 0),
    (50000, 30, 8, 0),
    (5000 * PICO_NODES_PER_MS, 30, 8, 0),
)
_CLASSIC_MS = const(20000)  # its depth is fixed, so only hands full of drops come near this


def settings_of(level: int) -> "tuple[int, int, int, int]":
    if not CLASSIC <= level <= TOP_LEVEL:
        raise ValueError("no level %d: choose 1 to 10, or 0 for Classic" % level)
    return _LEVELS[level]


def pico_ms(level: int) -> int:
    """About the longest that a move takes on a Pico."""
    return _CLASSIC_MS if level == CLASSIC else settings_of(level)[0] // PICO_NODES_PER_MS
