"""Finds the cells that look different from when they were last painted."""

import micropython

from tenohira.pointers import ptr8, ptr16


@micropython.viper
def list_changes(
    ground: object,
    occupants: object,
    strengths: object,
    poses: object,
    painted: object,
    into: object,
) -> int:
    """List the changed cells, note them as painted, and return their number.

    `painted` has two 16-bit numbers a cell. A pose lasts a frame, so it always counts as a change.
    """
    grounds = ptr8(ground)
    occupant = ptr8(occupants)
    strength = ptr16(strengths)
    pose = ptr8(poses)
    looks = ptr16(painted)
    cells = ptr8(into)
    count = 0
    for cell in range(256):
        soldier = occupant[cell]
        look = strength[soldier] << 5 | (soldier & 1) << 4 | grounds[cell]
        if look != looks[cell] or pose[cell] or looks[256 + cell]:
            looks[cell] = look
            looks[256 + cell] = pose[cell]
            cells[count] = cell
            count += 1
    return count
