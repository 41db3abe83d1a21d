"""One Game, moved along a record's main line and off it, for all who take turns to look."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tenohira.games.shogi.game import Game

_STRIDE = const(64)  # moves replayed at once, since each takes 13 bytes of heap meanwhile


class Trail:
    """`game` begins somewhere along `moves`. Nobody puts it back: each user calls `go` first."""

    def __init__(self, game: "Game", moves: "Sequence[int]") -> None:
        self.game = game
        self.moves = moves
        self._ply = len(game.moves)
        self._line: Sequence[int] = ()

    def go(self, ply: int, line: "Sequence[int]" = ()) -> "Game":
        """Stand after so many moves of the record, and then those of `line`, which must last."""
        game = self.game
        if ply != self._ply or line is not self._line:
            shared = min(ply, self._ply)
            if shared < len(game.moves):
                game.rewind(shared)
            for start in range(shared, ply, _STRIDE):
                game.extend(self.moves[start : min(start + _STRIDE, ply)])
            game.extend(line)
            self._ply, self._line = ply, line
        return game

    def mover(self, ply: int) -> int:
        """Whose turn it is after so many moves."""
        return self.game.first_side ^ ply & 1
