"""The player's wins, draws and losses against each level, and the level to try next."""

from micropython import const

from tenohira.games.shogi.engine.levels import TOP_LEVEL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.ui.host import Saves

_FILE = "shogi-results"
_VERSION = const(1)
_RECENT_GAMES = const(3)


class Results:
    """`tallies[level]` is [wins, draws, losses]; `recent[level]` is like "LWW", latest last."""

    def __init__(self, text: str = "") -> None:
        self.tallies = [[0, 0, 0] for _ in range(TOP_LEVEL + 1)]
        self.recent = [""] * (TOP_LEVEL + 1)
        self.last_level = 1
        rows = text.splitlines()
        if len(rows) > TOP_LEVEL + 2:
            raise ValueError("more results than levels")
        if rows:
            self.last_level = min(max(int(rows[0]), 1), TOP_LEVEL)
        for level, row in enumerate(rows[1:]):
            wins, draws, losses, self.recent[level] = row.split(" ")
            self.tallies[level] = [int(wins), int(draws), int(losses)]

    def text(self) -> str:
        rows = [
            "%d %d %d " % tuple(self.tallies[n]) + self.recent[n] for n in range(TOP_LEVEL + 1)
        ]
        return "%d\n%s\n" % (self.last_level, "\n".join(rows))

    def add(self, level: int, result: str) -> None:
        """`result` is "W", "D" or "L"."""
        self.tallies[level]["WDL".index(result)] += 1
        self.recent[level] = (self.recent[level] + result)[-_RECENT_GAMES:]
        self.last_level = level or self.last_level  # Classic is no rung of the ladder

    def suggested_level(self) -> int:
        """Up after two wins in a level's last three games; down after three losses running."""
        level = self.last_level
        recent = self.recent[level]
        if recent.count("W") >= 2 and not recent.endswith("L"):
            return min(level + 1, TOP_LEVEL)
        return max(level - 1, 1) if recent == "L" * _RECENT_GAMES else level


def load_results(storage: "Saves") -> Results:
    return storage.read(_FILE, _VERSION, Results) or Results()


def save_results(storage: "Saves", results: Results) -> None:
    storage.save(_FILE, _VERSION, results.text())
