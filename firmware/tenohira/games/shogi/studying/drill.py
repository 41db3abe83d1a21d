"""Playing one side of a record from memory, while the record plays the other."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.studying.study import Study


class Drill:
    """Any of the record's moves is right. The other side takes the branch taken least."""

    def __init__(self, study: "Study", side: int) -> None:
        self.study = study
        self.side = side
        self.slips = 0  # the turns of this round that needed a correction or a hint
        self._slipped_at = -1
        self._visits: dict[tuple[int, int], int] = {}  # by ply and line

    def restart(self, side: int) -> None:
        self.study.go_to(0)
        while self.study.line:  # a variation of the first move
            self.study.leave()
        self.side, self.slips, self._slipped_at = side, 0, -1

    def _branches(self) -> "list[tuple[int, int, int]]":
        """Each way on from here: how often it has been taken, its line, and its move."""
        study, branches = self.study, []
        for line in study.choices() or [study.line]:
            if move := study.next_move(line):
                branches.append((self._visits.get((study.ply, line), 0), line, move))
        return branches

    def is_over(self) -> bool:
        return not self._branches()

    def is_my_turn(self) -> bool:
        return self.study.game.position.side == self.side

    def play(self, move: int) -> bool:
        """False, and nothing is played, if the record does not have the move."""
        branches = self._branches()
        for visits, line, recorded in branches:
            if move == recorded:
                if len(branches) > 1:
                    self._visits[self.study.ply, line] = visits + 1
                self.study.play(move)
                return True
        return False

    def reply(self) -> None:
        self.play(min(self._branches())[2])

    def reveal(self) -> int:
        """The move to make. Asking counts as a slip, once a turn."""
        self.slips += self._slipped_at != self.study.ply
        self._slipped_at = self.study.ply
        return min(self._branches())[2]
