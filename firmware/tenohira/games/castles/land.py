"""The map's cells, what can stand on them, and the two scans that are too hot for bytecode.

A cell is `16 * (row + 1) + column + 1`: one byte, with rock all round the map, so that no scan
needs a bounds check. Soldiers are numbered from 2, and a soldier's lowest bit is its side.
The planes below share one buffer and hold a byte a cell.
"""

import micropython
from micropython import const

from tenohira.pointers import ptr8, ptr16, ptr32

SIZE = const(15)
ROW = const(16)
FIRST_CELL = const(17)
LAST_CELL = const(255)
PLANE = const(288)

GROUND = const(0)
OCCUPANT = const(1 * PLANE)  # the soldier on the cell, or 0
ROOM = const(2 * PLANE)  # free cells that a village here would farm; 0 where none may stand
CAME_FROM = const(3 * PLANE)  # the way back from wherever the last search reached
_QUEUE = const(4 * PLANE)
STEPS = const(5 * PLANE)  # the four steps, each plus ROW, in the order that searches try them
TALLY = const(STEPS + 4)  # how many cells there are of each ground
SITES = const(15)  # in the tally, which has no such ground: the good places for a village
BEARINGS = const(TALLY + 16)  # as STEPS, but fixed, for a march: four for each side
STATE_BYTES = const(BEARINGS + 8)

# Ground. From FIELD up it has an owner: add the side.
ROCK = const(0)
WATER = const(1)
WOODS = const(2)
BRIDGE = const(3)
OPEN = const(4)
FIELD = const(6)
FENCE = const(8)
VILLAGE = const(10)
CASTLE = const(12)

# A search takes sets: `1 << ground`, and these.
SITE = const(1 << 14)  # a good place for a village
PREY = const(1 << 15)  # a weaker enemy
INTRUDER = const(1 << 16)  # a weaker enemy on the searcher's land
DANGER = const(1 << 17)  # an enemy at least as strong
ELDER = const(1 << 18)  # a stronger friend
MUSTER = const(1 << 19)  # a stronger friend who is not yet a captain
PLOT = const(1 << 20)  # any place where the searcher may found a village

CAPTAIN = const(50)  # the strength at which a soldier stops gathering recruits
_GOOD_ROOM = const(4)


def cell_at(column: int, row: int) -> int:
    return FIRST_CELL + ROW * row + column


def column_of(cell: int) -> int:
    return (cell - FIRST_CELL) % ROW


def row_of(cell: int) -> int:
    return (cell - FIRST_CELL) // ROW


def distance(cell: int, other: int) -> int:
    """Steps between two cells if nothing were in the way."""
    return abs(column_of(cell) - column_of(other)) + abs(row_of(cell) - row_of(other))


@micropython.viper
def survey(buffer: object) -> int:
    """Bring ROOM and TALLY up to date."""
    state = ptr8(buffer)
    index = 0
    while index < 16:
        state[TALLY + index] = 0
        index += 1
    cell = FIRST_CELL
    while cell <= LAST_CELL:
        ground = state[cell]
        state[TALLY + ground] = state[TALLY + ground] + 1
        room = 0
        if ground >= OPEN and ground < FENCE:
            room = 1
            index = 0
            while index < 9:
                near = state[cell - ROW - 1 + index + 13 * ((index * 11) >> 5)]  # 3 by 3
                if near >= VILLAGE:
                    room = 0
                    break
                if near == OPEN:
                    room += 1
                index += 1
            if room > _GOOD_ROOM:
                state[TALLY + SITES] = state[TALLY + SITES] + 1
        state[ROOM + cell] = room
        cell += 1
    return 0


@micropython.viper
def search(  # noqa: C901  (a call from viper costs as much as visiting several cells)
    buffer: object, strengths: object, start: int, ways: int, goals: int, target: int, reach: int
) -> int:
    """Look outward from the soldier on `start`, over `ways`, for `target` or any of `goals`.

    Returns the nearest cell found within `reach` steps, times 256, plus the first step towards
    it; or 0. Without goals, ties are always broken alike, so a march keeps to the route shown.
    """
    state = ptr8(buffer)
    strength = ptr16(strengths)
    words = ptr32(buffer)
    for cell in range(CAME_FROM >> 2, _QUEUE >> 2):
        words[cell] = 0
    soldier = state[OCCUPANT + start]
    steps = STEPS if goals else BEARINGS + 4 * (soldier & 1)
    state[CAME_FROM + start] = start
    state[_QUEUE] = start
    head = 0
    tail = 1
    ring_end = 1
    while head < tail and reach > 0:
        here = state[_QUEUE + head]
        head += 1
        turn = steps
        while turn - steps - 4:
            cell = here + state[turn] - ROW
            turn += 1
            if state[CAME_FROM + cell]:
                continue
            state[CAME_FROM + cell] = here
            ground = state[cell]
            seen = 1 << ground
            other = state[OCCUPANT + cell]
            if other == 0:
                if state[ROOM + cell] and ground != FIELD + 1 - (soldier & 1):
                    seen |= SITE | PLOT if state[ROOM + cell] > _GOOD_ROOM else PLOT
            elif (other ^ soldier) & 1 == 0:
                if strength[other] * 128 + other > strength[soldier] * 128 + soldier:
                    seen |= ELDER | MUSTER if strength[other] < CAPTAIN else ELDER
            elif strength[other] >= strength[soldier]:
                seen = DANGER
            elif ground >= FIELD and (ground ^ soldier) & 1 == 0:
                seen |= PREY | INTRUDER
            else:
                seen |= PREY
            if seen & goals or cell == target:
                step = cell
                while state[CAME_FROM + step] != start:
                    step = state[CAME_FROM + step]
                return cell << 8 | step
            if seen & ways:
                state[_QUEUE + tail] = cell
                tail += 1
        if head == ring_end:
            ring_end = tail
            reach -= 1
    return 0
