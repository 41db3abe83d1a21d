"""The two special pieces. Each is still an animal, and goes off when it is cleared.

They are few, so they are kept beside the field, in a dictionary from cell to power.
"""

from micropython import const

from tenohira.games.swap.field import CELLS, SIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

BOMB = const(0)  # clears the eight cells around it
STAR = const(1)  # clears its row and its column


def cells_of(powers: "dict[int, int]", power: int) -> list[int]:
    return sorted([cell for cell in powers if powers[cell] == power])


def exchange(powers: "dict[int, int]", first: int, second: int) -> None:
    moving = [
        (to, powers.pop(at)) for at, to in ((first, second), (second, first)) if at in powers
    ]
    powers.update(moving)


def reach(cell: int, power: int) -> list[int]:
    row, column = divmod(cell, SIDE)
    if power == STAR:
        return list(range(cell - column, cell - column + SIDE)) + list(range(column, CELLS, SIDE))
    columns = range(max(column - 1, 0), min(column + 2, SIDE))
    return [y * SIDE + x for y in range(max(row - 1, 0), min(row + 2, SIDE)) for x in columns]


def set_off(powers: "dict[int, int]", lined: list[int]) -> list[int]:
    """The lined-up cells, then those that their specials clear. One special sets off another."""
    cells = list(lined)
    for cell in cells:
        if cell in powers:
            for other in reach(cell, powers[cell]):
                if other not in cells:
                    cells.append(other)
    return cells


def settle(
    powers: "dict[int, int]", cleared: list[int], made: "Sequence[tuple[int, int]]"
) -> "dict[int, int]":
    """Where the specials that are left, and the new ones, lie after the fall."""
    left = {cell: powers[cell] for cell in powers if cell not in cleared}
    left.update(made)
    fallen = {}
    for cell, power in left.items():
        rows = len([gap for gap in range(cell, CELLS, SIDE) if gap in cleared])
        fallen[cell + rows * SIDE] = power
    return fallen
