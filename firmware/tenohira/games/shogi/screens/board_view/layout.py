"""Where everything on a board screen lies, in portrait and in landscape.

From the top, in portrait: a hand, the board, the other hand, the status line and the buttons. The
status line parts the near hand from the buttons, so that a near miss at one is no hit on another.
"""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    Box = tuple[int, int, int, int]

CELL_WIDTH = const(25)  # a piece and one grid line
PIECE_WIDTH = const(24)
STATUS_HEIGHT = const(14)
FAR = const(0)
NEAR = const(1)


class Layout:
    """`trays` and `plates` are boxes for the FAR and the NEAR side."""

    def __init__(self, landscape: bool) -> None:
        self.landscape = landscape
        if landscape:
            self.cell_height = 22
            self.wood = (41, 0, 239, 209)
            self.trays = ((0, 0, 41, 209), (280, 0, 40, 209))
            self.plates = ((0, 0, 41, 44), (280, 165, 40, 44))
            self.status_top = 209
        else:
            self.cell_height = 25
            self.wood = (0, 25, 240, 237)
            self.trays = ((0, 0, 240, 25), (0, 262, 240, 26))
            self.plates = ((170, 0, 70, 25), (170, 262, 70, 26))
            self.status_top = 288
        self.left = self.wood[0] + 2  # the grid's first lines
        self.top = 10 if landscape else 36

    def cell(self, column: int, row: int) -> "Box":
        """A square's inside, without its grid lines."""
        height = self.cell_height
        x = self.left + 1 + column * CELL_WIDTH
        return x, self.top + 1 + row * height, PIECE_WIDTH, height - 1

    def slot(self, end: int, index: int, kinds: int) -> "Box":
        """The place of one kind in a hand of `kinds`. Few kinds leave room for their counts."""
        x, y, width, height = self.trays[end]
        if self.landscape:
            y = 45 + 23 * index if end == FAR else 165 - 23 * (kinds - index)
            return x + 2, y, width - 2, 23
        pitch = min(32, 168 // kinds)
        return 1 + pitch * index, y, pitch, height
