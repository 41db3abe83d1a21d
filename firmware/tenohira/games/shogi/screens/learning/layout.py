"""Where everything in a lesson lies. The low squares of landscape leave room for its text."""

from micropython import const

from tenohira.games.shogi.screens.board_view.layout import FAR, Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.board_view.layout import Box

TEXT_BOXES = ((5, 2, 232, 51), (241, 2, 78, 187))  # in portrait, and in landscape
KINDS = const(3)  # in one hand
MOST_STEPS = const(8)
_TRAY = const(84)


class LessonLayout(Layout):
    """Both hands lie under the board, the learner's on the left."""

    def __init__(self, landscape: bool) -> None:
        super().__init__(True)
        top, self.row = (0, 209) if landscape else (55, 264)
        height = 31 if landscape else 27
        self.wood = 0, top, 239 if landscape else 240, 209
        self.left, self.top = 2, top + 10
        far = _TRAY if landscape else 240 - _TRAY
        self.trays = (far, self.row, _TRAY, height), (0, self.row, _TRAY, height)
        self.panel = (239, 0, 81, 209) if landscape else (0, 0, 240, 55)
        self.text = TEXT_BOXES[landscape]
        self.dots = (243, 194, 72, 10) if landscape else (_TRAY, self.row + 9, 72, 10)
        self.buttons = (2 * _TRAY, 209, 152, 31) if landscape else (0, 291, 240, 29)

    def slot(self, end: int, index: int, kinds: int) -> "Box":
        x, y, _, _ = self.trays[end]
        pitch = 25 if kinds == KINDS else 32
        if end == FAR:  # to the right, and the last kind has room for its count
            x += _TRAY - 33 - pitch * (kinds - 1)
        return x + 1 + pitch * index, y + 2, pitch, 24
