"""Which mate problems have been solved, and the problems taken from the player's own games."""

from micropython import const

from tenohira.games.shogi.sfen import format_move, parse_move, parse_sfen
from tenohira.games.shogi.studying import problems

VERSION = const(1)
MINE = const(0)  # stands for a length: the set from the player's games
_MOST_OF_MINE = const(40)


class ProblemProgress:
    """As text: "searched ID", then "solved LENGTH 0110..." and "mine SFEN moves ..."."""

    def __init__(self, text: str = "") -> None:
        self.searched = 0  # the newest library game that has been searched for missed mates
        self._solved: dict[int, str] = {}
        self._mine: list[str] = []
        for row in text.splitlines():
            keyword, value = row.split(" ", 1)
            if keyword == "searched":
                self.searched = int(value)
            elif keyword == "solved":
                length, flags = value.split(" ")
                self._solved[int(length)] = flags
            else:
                self._mine.append(value)
                parse_sfen(self.problem(MINE, -1).sfen)

    def text(self) -> str:
        rows = ["searched %d" % self.searched]
        rows += [
            "solved %d %s" % (length, self._solved[length]) for length in sorted(self._solved)
        ]
        return "\n".join(rows + ["mine " + row for row in self._mine]) + "\n"

    def count(self, length: int) -> int:
        return len(self._mine) if length == MINE else problems.count(length)

    def problem(self, length: int, index: int) -> problems.Problem:
        if length != MINE:
            return problems.load(length, index)
        sfen, moves = self._mine[index].split(" moves ")
        return problems.Problem(sfen, [parse_move(word) for word in moves.split()])

    def flags(self, length: int) -> str:
        """For each problem of a set, "1" if it is solved and "0" if not."""
        count = self.count(length)
        return (self._solved.get(length, "") + "0" * count)[:count]

    def mark_solved(self, length: int, index: int) -> None:
        flags = self.flags(length)
        self._solved[length] = flags[:index] + "1" + flags[index + 1 :]

    def add_mine(self, problem: problems.Problem) -> None:
        """When the set is full, the oldest solved problem makes room, or else the oldest."""
        row = problem.sfen + " moves " + " ".join([format_move(move) for move in problem.line])
        if row in self._mine:
            return
        if len(self._mine) >= _MOST_OF_MINE:
            flags = self.flags(MINE)
            index = max(flags.find("1"), 0)
            self._solved[MINE] = flags[:index] + flags[index + 1 :]
            del self._mine[index]
        self._mine.append(row)
