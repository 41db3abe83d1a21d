"""The levels. Each is a node budget, so it plays alike on every board with equal tables.

A weak level makes a beginner's mistakes, not random ones. It misjudges each of its moves by up
to `noise`, and then plays the one that seems best. On a `haste` share of its turns it does not
ask what the reply will be. Levels 1 to 4 also have a beginner's habits: they build a castle, and
lean to moves that look natural.
"""

from micropython import const

from ..codes import NO_MOVE
from .plans import PLAN_PLIES, beginners_plan, is_calm, next_step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..game import Game

CLASSIC = const(0)
TOP_LEVEL = const(10)
PICO_NODES_PER_MS = const(13)  # roughly, for one core at 125 MHz: time limits go by it
PICO_THREADS = const(1)  # at the top level
_TOP_MS = const(5000)
_TOP_NODES = const(87000)  # in that time, at the `pico_nodes_per_second` of 200 MHz

# nodes, plies, haste in percent, noise in hundredths of a pawn
_LEVELS = (
    (1 << 29, 3, 0, 0),
    (600, 1, 54, 270),
    (600, 1, 20, 265),
    (700, 2, 8, 212),
    (700, 3, 3, 152),
    (700, 4, 1, 99),  # from 100, the evaluation would leave threats out
    (1400, 30, 0, 30),
    (3100, 30, 0, 0),
    (6400, 30, 0, 0),
    (20000, 30, 0, 0),
    (_TOP_NODES, 30, 0, 0),
)
_LAST_BEGINNER = const(4)
_DILIGENCE = const(6)  # plus its level: the turns in 11 on which a beginner minds its plan
_RESOLVE = const(130)
_FIRM_RESOLVE = const(400)  # the evaluation dislikes the lance's step of an Anaguma by about 350
_INSTINCT = const(64)  # see kernel/state.py
_CLASSIC_MS = const(20000)  # its depth is fixed, so only hands full of drops come near this


def settings_of(level: int) -> "tuple[int, int, int, int]":
    if not CLASSIC <= level <= TOP_LEVEL:
        raise ValueError("no level %d: choose 1 to 10, or 0 for Classic" % level)
    return _LEVELS[level]


def habits_of(level: int, game: "Game", seed: int, plan: bytes) -> "tuple[int, int, int]":
    """For the kernel's set_habits. A beginner that is given no plan has its own."""
    is_beginner = CLASSIC < level <= _LAST_BEGINNER
    intention, resolve = NO_MOVE, _RESOLVE
    if level != CLASSIC and len(game.moves) < PLAN_PLIES:
        if plan and is_calm(game):
            resolve = _FIRM_RESOLVE
        elif is_beginner and not plan and seed % 11 < _DILIGENCE + level:
            plan = beginners_plan(game.position, seed)
        intention = next_step(game.position, plan) if plan else NO_MOVE
    return intention, resolve, _INSTINCT * is_beginner


def pico_ms(level: int) -> int:
    """About the longest that a move takes on a Pico."""
    if level == TOP_LEVEL:
        return _TOP_MS
    return _CLASSIC_MS if level == CLASSIC else settings_of(level)[0] // PICO_NODES_PER_MS
