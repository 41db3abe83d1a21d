"""How pieces move. Each function is a generator that sets up one frame at every step.

Movement follows the clock, so it takes the same time on every board.
"""

import time

from micropython import const

from tenohira.games.swap import specials
from tenohira.games.swap.field import CELLS, KINDS, SIDE
from tenohira.games.swap.field_view import BLANK, CELL, LEFT, TOP, FieldView, corner, pair_box

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    Frames = Iterator[None]

FRAME_MS = const(25)

_LONGEST_STEP_MS = const(50)
_SLIDE_MS = const(150)
_VANISH_MS = const(250)
_VANISH_SPRITES = const(5)
_WAVE = const(4)
_WAVE_MS = const(75)
_SWEEP_MS = const(100)
_SPEED_UP_MS = const(250)  # then a piece falls at a steady half pixel a millisecond


def _clock(end: int) -> "Iterator[int]":
    """Milliseconds gone, at each frame up to the end. After a hold-up nothing jumps ahead."""
    gone = FRAME_MS
    while gone < end:
        began = time.ticks_ms()
        yield gone
        gone += min(time.ticks_diff(time.ticks_ms(), began), _LONGEST_STEP_MS)
    yield end


def hold(ms: int) -> "Frames":
    for _ in _clock(ms):
        yield


def slide(view: FieldView, first: int, second: int) -> "Frames":
    """Two neighbours change places, the first passing in front."""
    cells = view.cells
    front, back = cells[first], cells[second]
    cells[first] = cells[second] = BLANK
    (x0, y0), (x1, y1) = corner(first), corner(second)
    powers = view.specials
    resting = [mark for mark in view.marks if mark[1:] not in ((x0, y0), (x1, y1))]
    for gone in _clock(_SLIDE_MS):
        across, down = (x1 - x0) * gone // _SLIDE_MS, (y1 - y0) * gone // _SLIDE_MS
        view.loose = [(back, x1 - across, y1 - down), (front, x0 + across, y0 + down)]
        view.marks = resting + [
            (powers[cell], x, y)
            for cell, (_, x, y) in zip((second, first), view.loose)
            if cell in powers
        ]
        view.screen.invalidate(*pair_box(first, second))
        yield
    cells[first], cells[second] = back, front
    view.loose = []
    specials.exchange(powers, first, second)
    view.show_specials(powers)


def vanish(view: FieldView, cleared: "Sequence[int]", ms: int = _VANISH_MS) -> "Frames":
    """Pieces flash, shrink and leave sparks.

    More than a row of them go in waves, so that a blast spreads and no frame has much to paint.
    """
    pieces = [(view.cells[cell], corner(cell)) for cell in cleared]
    wave = SIDE if len(cleared) <= SIDE else _WAVE
    stages = [-1] * ((len(cleared) + wave - 1) // wave)
    sprites: list[list[tuple[int, int, int]]] = [[] for _ in stages]
    for gone in _clock(ms + (len(stages) - 1) * _WAVE_MS):
        for index, shown in enumerate(stages):
            stage = min((gone - index * _WAVE_MS) * _VANISH_SPRITES // ms, _VANISH_SPRITES)
            if stage > shown:
                first = index * wave
                if shown < 0:
                    _take_away(view, cleared[first : first + wave])
                stages[index], sprites[index] = stage, []
                for kind, (x, y) in pieces[first : first + wave]:
                    if stage < _VANISH_SPRITES:
                        sprites[index].append(((stage + 1) * KINDS + kind, x, y))
                    view.screen.invalidate(x, y, CELL, CELL)
                view.loose = sum(sprites, [])
        yield


def _take_away(view: FieldView, cells: "Sequence[int]") -> None:
    for cell in cells:
        view.cells[cell] = BLANK
        if view.specials.pop(cell, None) is not None:
            view.show_specials(view.specials)


def crown(view: FieldView, made: "Sequence[tuple[int, int]]") -> None:
    """The piece that a long line leaves becomes a special."""
    for cell, power in made:
        view.specials[cell] = power
        view.screen.invalidate(*corner(cell) + (CELL, CELL))
    view.show_specials(view.specials)


def fall(view: FieldView, field: "bytes | bytearray", drops: "bytes | bytearray") -> "Frames":
    """Each piece of the field comes down into its cell from `drops` rows above.

    The view's `specials` are to be in the cells that they fall into.
    """
    view.cells[:CELLS] = field
    view.cells[CELLS:] = drops
    view.fallen = 0
    # In each column that moves: its left edge, the foot of its lowest cell to fill, and how far
    # its lowest piece and its highest have to go.
    columns = []
    for column in range(SIDE):
        cell = CELLS - SIDE + column
        while cell >= 0 and not drops[cell]:
            cell -= SIDE
        if cell >= 0:
            foot = (cell // SIDE + 1) * CELL
            columns.append((LEFT + column * CELL, foot, drops[cell] * CELL, drops[column] * CELL))
    marked = [(power, drops[cell] * CELL, corner(cell)) for cell, power in view.specials.items()]
    invalidate = view.screen.shell.canvas.invalidate
    for gone in _clock(2 * max(drops[:SIDE]) * CELL + _SPEED_UP_MS // 2 + 1):
        before = view.fallen
        speeding = min(gone, _SPEED_UP_MS)
        view.fallen = fallen = speeding * speeding // (4 * _SPEED_UP_MS) + (gone - speeding) // 2
        view.marks = [(power, x, y - max(drop - fallen, 0)) for power, drop, (x, y) in marked]
        moving = False
        for x, foot, shortest, longest in columns:
            if before < longest:
                invalidate(x, TOP, CELL, foot - max(shortest - fallen, 0))
                moving = moving or fallen < longest
        yield
        if not moving:
            break
    view.cells[CELLS:] = bytes(CELLS)


def sweep(view: FieldView) -> "Frames":
    """The whole field vanishes, a row at a time."""
    for start in range(0, CELLS, SIDE):
        yield from vanish(view, range(start, start + SIDE), _SWEEP_MS)


def deal(view: FieldView, field: bytearray) -> "Frames":
    """A new field pours into an empty one, as a wave from the left."""
    return fall(view, field, bytes(range(SIDE, 2 * SIDE)) * SIDE)
