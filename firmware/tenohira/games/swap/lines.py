"""The one test that the rules repeat hundreds of times a move, in viper."""

import micropython

from tenohira.pointers import ptr8


@micropython.viper
def in_line(field: object, cell: int) -> bool:
    """Whether the cell of an 8x8 field is one of three or more alike in its row or its column."""
    cells = ptr8(field)
    kind = cells[cell]
    first = cell & 56
    last = first + 7
    step = 1
    while step <= 8:
        low = cell
        while low > first and cells[low - step] == kind:
            low -= step
        high = cell
        while high < last and cells[high + step] == kind:
            high += step
        if high - low > step:
            return True
        first = cell & 7
        last = first + 56
        step <<= 3
    return False
