"""The mark of each mate problem, when the failed ones return, and those from the player's games.

A board may have no calendar, so time is counted in tries: each problem tried is one.
"""

from micropython import const

from tenohira.games.shogi.sfen import parse_sfen
from tenohira.games.shogi.studying import problem_file
from tenohira.games.shogi.studying.problem_file import Problem

FILE = "shogi-problems"
VERSION = const(2)
# A set is known by the length of its problems, or by a number that stands for one.
MINE = const(0)  # those from the player's games
FIRST_COLLECTION = const(100)

UNTRIED, SOLVED, HINTED, FAILED = "0", "1", "h", "x"
INTERVALS = (5, 15, 45, 135)
_MOST_OF_MINE = const(40)
_MOST_RETURNS = const(100)
PLACES = const(4096)  # in a set; a problem's *place* is its length * PLACES + its index


class ProblemProgress:
    """As text, rows of "searched ID", "tries N", "best N", "solved LENGTH 01hx...",
    "again LENGTH INDEX STEP DUE" and "mine SFEN moves ...".
    """

    def __init__(self, text: str = "") -> None:
        self.searched = 0  # the newest library game that has been searched for missed mates
        self.tries = 0
        self.best = 0  # in a timed run
        self._marks: dict[int, str] = {}
        self._returns: dict[int, int] = {}  # from place to due * 4 + step, which is small in RAM
        self._mine: list[str] = []
        for row in text.splitlines():
            self._read_row(*(row + " ").split(" ", 1))

    def _read_row(self, keyword: str, value: str) -> None:
        if keyword == "searched":
            self.searched = int(value)
        elif keyword == "tries":
            self.tries = int(value)
        elif keyword == "best":
            self.best = int(value)
        elif keyword == "solved":
            length, marks = value[:-1].split(" ")
            self._marks[int(length)] = marks.rstrip(UNTRIED)
        elif keyword == "again":
            key, index, step, due = map(int, value.split())
            self._returns[key * PLACES + index] = due * 4 + step
        else:
            parse_sfen(problem_file.parse_problem(value, False).sfen)
            self._mine.append(value[:-1])

    def text(self) -> str:
        rows = ["searched %d\ntries %d\nbest %d" % (self.searched, self.tries, self.best)]
        for length in sorted(self._marks):
            rows.append("solved %d %s" % (length, self._marks[length]))
        for place in sorted(self._returns):
            due, step = divmod(self._returns[place], 4)
            rows.append("again %d %d %d %d" % (place // PLACES, place % PLACES, step, due))
        return "\nmine ".join(["\n".join(rows)] + self._mine) + "\n"

    def count(self, length: int) -> int:
        if length < FIRST_COLLECTION:
            return len(self._mine) if length == MINE else problem_file.count(length)
        from tenohira.games.shogi.studying import problem_collections

        with problem_collections.open_collection(length) as file:
            return problem_collections.read_head(file)[1]

    def problem(self, length: int, index: int) -> Problem:
        """A collection that is gone or damaged raises an OSError or a ValueError."""
        if length == MINE:
            return problem_file.parse_problem(self._mine[index], False)
        if length < FIRST_COLLECTION:
            return problem_file.load(length, index)
        from tenohira.games.shogi.studying import problem_collections

        with problem_collections.open_collection(length) as file:
            return problem_collections.read_problem(file, index)

    def marks(self, length: int) -> str:
        """For each problem of a set, how its latest try went."""
        count = self.count(length)
        return (self._marks.get(length, "") + UNTRIED * count)[:count]

    def flags(self, length: int) -> str:
        """For each problem of a set, "1" if it is solved and "0" if not."""
        return self.marks(length).replace(HINTED, UNTRIED).replace(FAILED, UNTRIED)

    def solved(self, length: int) -> int:
        return self._marks.get(length, "").count(SOLVED)

    def mark_solved(self, length: int, index: int) -> None:
        self.mark(length, index, SOLVED)

    def mark(self, length: int, index: int, mark: str) -> None:
        """Count a try. Solving a problem that is due lengthens its interval, or lets it go."""
        marks = self._marks.get(length, "")
        marks += UNTRIED * (index - len(marks))
        self._marks[length] = marks[:index] + mark + marks[index + 1 :]
        place, returns, step = length * PLACES + index, self._returns, 0
        is_due = place in returns and returns[place] // 4 <= self.tries
        self.tries += 1
        if mark == SOLVED:
            step = returns.pop(place) % 4 + 1 if is_due else len(INTERVALS)
        if step < len(INTERVALS):
            returns[place] = (self.tries + INTERVALS[step]) * 4 + step
        if len(returns) > _MOST_RETURNS:  # the one that is best known makes room
            del returns[max([(returns[at] % 4, -returns[at], at) for at in returns])[2]]

    def due(self) -> "list[int]":
        """The places of the problems that have come back, from the one that has waited longest."""
        returns = self._returns
        due = [place for place in returns if returns[place] // 4 <= self.tries]
        return sorted(due, key=lambda place: returns[place])

    def has_just_come_back(self) -> bool:
        return self.tries in [due // 4 for due in self._returns.values()]

    def tries_to_wait(self) -> "int | None":
        """Until the next problem comes back, if any will."""
        return min(self._returns.values()) // 4 - self.tries if self._returns else None

    def drop_return(self, length: int, index: int) -> None:
        self._returns.pop(length * PLACES + index, None)

    def forget(self, length: int) -> None:
        """All about a set."""
        self._marks.pop(length, None)
        self._returns = {at: due for at, due in self._returns.items() if at // PLACES != length}

    def add_mine(self, problem: Problem) -> None:
        """When the set is full, the oldest solved problem makes room, or else the oldest."""
        row = problem_file.format_problem(problem)
        if row in self._mine:
            return
        if len(self._mine) >= _MOST_OF_MINE:
            marks = self.marks(MINE)
            index = max(marks.find(SOLVED), 0)
            self._marks[MINE] = marks[:index] + marks[index + 1 :]
            del self._mine[index]
            self.drop_return(MINE, index)
            for later in range(index + 1, _MOST_OF_MINE):
                if later in self._returns:
                    self._returns[later - 1] = self._returns.pop(later)
        self._mine.append(row)
