"""The field: 64 bytes in reading order, each the kind of the piece in that cell."""

from micropython import const

from tenohira.games.swap.lines import in_line
from tenohira.rng import Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

SIDE = const(8)
CELLS = const(64)
KINDS = const(7)
_EMPTY = const(255)


def are_neighbours(first: int, second: int) -> bool:
    if not (0 <= first < CELLS and 0 <= second < CELLS):
        return False
    return abs(first // SIDE - second // SIDE) + abs(first % SIDE - second % SIDE) == 1


def exchange(field: bytearray, first: int, second: int) -> None:
    field[first], field[second] = field[second], field[first]


def matched_cells(field: bytearray) -> list[int]:
    """The cells in lines of three or more, in reading order. A crossing is listed once."""
    return [cell for cell in range(CELLS) if in_line(field, cell)]


def shapes(field: bytearray, cells: list[int]) -> "list[list[int]]":
    """The matched cells, sorted into the pieces of one kind that touch."""
    rest, found = list(cells), []
    while rest:
        shape = [rest.pop(0)]
        for cell in shape:
            for other in (cell - SIDE, cell - 1, cell + 1, cell + SIDE):
                if other in rest and field[other] == field[cell] and are_neighbours(cell, other):
                    rest.remove(other)
                    shape.append(other)
        found.append(shape)
    return found


def moves(field: bytearray) -> "Iterator[tuple[int, int]]":
    """Each (origin, target) for which the piece at the origin would make a line at the target."""
    for cell in range(CELLS):
        for neighbour in (cell + 1, cell + SIDE):
            if neighbour >= CELLS or (neighbour % SIDE == 0 and neighbour == cell + 1):
                continue
            exchange(field, cell, neighbour)
            forwards, backwards = in_line(field, neighbour), in_line(field, cell)
            exchange(field, cell, neighbour)
            if forwards:
                yield cell, neighbour
            if backwards:
                yield neighbour, cell


def has_move(field: bytearray) -> bool:
    for _ in moves(field):
        return True
    return False


def deal(random: Random) -> bytearray:
    """A field with no ready line and at least one move."""
    while True:
        field = bytearray(bytes([_EMPTY]) * CELLS)
        for cell in range(CELLS):
            while field[cell] == _EMPTY or in_line(field, cell):
                field[cell] = random.below(KINDS)
        if has_move(field):
            return field


def collapse(field: bytearray, cleared: list[int], random: Random) -> bytearray:
    """Remove the cleared pieces, let the rest fall, and fill up from above.

    Returns, for each cell, how many rows its piece fell to get there.
    """
    drops = bytearray(CELLS)
    lowest_gaps = [-1] * SIDE
    for cell in cleared:
        field[cell] = _EMPTY
        lowest_gaps[cell % SIDE] = max(cell, lowest_gaps[cell % SIDE])
    for lowest_gap in lowest_gaps:
        source = lowest_gap
        for cell in range(lowest_gap, -1, -SIDE):
            while source >= 0 and field[source] == _EMPTY:
                source -= SIDE
            field[cell] = field[source] if source >= 0 else random.below(KINDS)
            drops[cell] = (cell - source) // SIDE
            source -= SIDE
    return drops
