"""How long a move may take under byoyomi, increment and sudden-death clocks."""

from micropython import const

MARGIN_MS = const(150)  # for the last slice of the search, and for the move to arrive

_TYPICAL_PLIES = const(140)
_FEWEST_MOVES_LEFT = const(16)
_FEWEST_MOVES_LEFT_IN_SUDDEN_DEATH = const(40)


def hurry_from_ms(allowed_ms: int) -> int:
    """When to call `Engine.hurry`: the mate solver gets an eighth of the time, as of the nodes."""
    return allowed_ms - allowed_ms // 8


def move_time_ms(
    main_ms: int,
    byoyomi_ms: int = 0,
    increment_ms: int = 0,
    ply: int = 0,
    margin_ms: int = MARGIN_MS,
) -> int:
    """The time to think, given the mover's clock. `main_ms` is without this move's increment.

    Byoyomi and increment come back every move, so they are spent in full. Main time is shared
    among the moves still expected. In sudden death that number never falls far, so each move
    takes a small part of what is left and the clock cannot run out.
    """
    main_ms = max(main_ms, 0)
    renewed = max(byoyomi_ms, 0) + max(increment_ms, 0)
    fewest = _FEWEST_MOVES_LEFT if renewed else _FEWEST_MOVES_LEFT_IN_SUDDEN_DEATH
    wanted = main_ms // max((_TYPICAL_PLIES - ply) // 2, fewest) + renewed
    usable = main_ms + renewed
    return min(wanted, usable - min(margin_ms, usable // 2))
