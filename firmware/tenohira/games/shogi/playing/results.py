"""The player's wins, draws and losses against each level, and the level to try next."""

from micropython import const

from tenohira.games.shogi.engine.levels import TOP_LEVEL
from tenohira.games.shogi.sfen import START_SFEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tenohira.games.shogi.playing.match import Match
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


def count_result(storage: "Saves", match: "Match", save: "Callable[[], None]") -> None:
    """Only the first result of an even game, played from its start, says anything of a level."""
    game, person = match.game, match.person()
    outcome = game.outcome()
    if not outcome or match.counted:
        return
    if person is not None and game.start == START_SFEN:
        results = load_results(storage)
        games = sum([sum(tally) for tally in results.tallies])
        if not 0 <= match.games_before < games:
            match.games_before = games
            save()  # first, so that after a power cut the count tells whether this one is in
            result = "D" if outcome[0] is None else "W" if outcome[0] == person else "L"
            results.add(match.levels[1 - person], result)
            save_results(storage, results)
    match.counted = True
