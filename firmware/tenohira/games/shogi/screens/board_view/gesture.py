"""The half-made move: two taps or a drag, then the promotion question or the confirm step."""

from micropython import const

from tenohira.games.shogi import codes
from tenohira.games.shogi.screens.board_view.board import BoardView
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tenohira.games.shogi.position import Position
    from tenohira.games.shogi.screens.table import Table

_DRAG_PIXELS = const(14)  # a shorter stroke is a tap that slipped


class PlayableBoard(BoardView):
    """A board that turns the stylus into legal moves, while it is given a position."""

    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self._position: Position | None = None
        self._on_move: Callable[[int], None] | None = None
        self._origin = 0
        self._moves: list[int] = []
        self._unconfirmed = 0
        self._down = (0, 0)
        self._dragging = self._held = False

    def allow_moves(
        self, position: "Position | None", on_move: "Callable[[int], None] | None" = None
    ) -> None:
        self._position, self._on_move = position, on_move
        self._pick(0)

    def on_down(self, x: int, y: int) -> None:
        self._down, self._held = (x, y), False
        if self._remarked:
            self.remark("")

    def on_hold(self, x: int, y: int) -> None:
        """A hold on a piece that is about to be taken, or edited, remains a slow tap."""
        place = self.place_at(x, y)
        if not self._contents[place]:
            return
        self._held = not self.on_place
        for move in self._moves:
            self._held = self._held and codes.target_of(move) != place
        if self._held:
            self._pick(place if self._owns(place) else 0)
        with self.screen.shell.transient():
            from tenohira.games.shogi.screens.board_view.remarks import describe

            describe(self, self._contents, place, not self._origin)

    def on_drag(self, x: int, y: int) -> None:
        if not self._dragging:
            start_x, start_y = self._down
            place = self.place_at(start_x, start_y)
            if max(abs(x - start_x), abs(y - start_y)) < _DRAG_PIXELS or not self._owns(place):
                return
            self._pick(place)
            self._dragging = True
        self.carry(self._origin, x, y)

    def on_up(self, x: int, y: int) -> None:
        place, dragged = self.place_at(x, y) if x >= 0 else 0, self._dragging
        self._dragging = False
        self.carry(0)
        if self.on_place:
            self.on_place(place)
            return
        moves = [move for move in self._moves if codes.target_of(move) == place]
        if moves:
            self._choose(moves)
        elif place == self._origin:
            if not (dragged or self._held):
                self._pick(0)
        elif self._owns(place) and not dragged:
            self._pick(place)
        else:
            self._call_off(place, dragged)

    def _call_off(self, place: int, dragged: bool) -> None:
        origin = 0 if self._unconfirmed else self._origin  # that move was legal, and is withdrawn
        self._pick(0)
        if origin and self._position and place >= codes.FIRST_SQUARE:
            with self.screen.shell.transient():
                from tenohira.games.shogi.screens.board_view.remarks import refuse

                refuse(self, self._position, origin, place, dragged)

    def _owns(self, place: int) -> bool:
        position = self._position
        if position is None or not place:
            return False
        if place < 16:
            return place >> 3 == position.side
        return position.board[place] & codes.owner_bit(position.side) != 0

    def _pick(self, place: int) -> None:
        self._origin, self._unconfirmed, self._dragging, self._moves = place, 0, False, []
        if place and self._position:
            self._moves = list(self._position.legal_moves_from(place & 7 if place < 16 else place))
        self.carry(0)
        self.select(place, [move & 127 for move in self._moves])

    def _choose(self, moves: "list[int]") -> None:
        """Two moves to one square differ in promotion. That question is confirmation enough."""
        shell, move = self.screen.shell, min(moves)
        target = codes.target_of(move)
        if len(moves) > 1:
            self.select(self._origin, (), target)
            with shell.opening() as show:
                from tenohira.games.shogi.screens.board_view.promotion import Promotion

                show(Promotion(shell, self, move))
        elif self.table.preferences["confirm"] and move != self._unconfirmed:
            self._unconfirmed = move
            self.select(self._origin, (), target)
            x, y, _, _ = self.box_of(target) or (0, 0, 0, 0)
            self.carry(self._origin, x + 12, y + 12)
            shell.toast(tr("Tap again to play", "もう一度タップで指します"))
        else:
            self.finish(move)

    def finish(self, move: int) -> None:
        """Play the move, unless it is NO_MOVE or the turn has ended in the meantime."""
        offered = move in self._moves
        self._pick(0)
        if offered and self._on_move:
            self._on_move(move)
