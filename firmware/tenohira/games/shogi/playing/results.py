"""The player's wins, draws and losses against each level, and the level to try next."""

from micropython import const

from tenohira.games.shogi.codes import GOTE
from tenohira.games.shogi.engine.levels import TOP_LEVEL
from tenohira.games.shogi.handicaps import HANDICAPS, handicap_of
from tenohira.games.shogi.playing.rating import load_rating, save_rating
from tenohira.games.shogi.playing.strengths import opposition
from tenohira.ui.language import tr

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


def level_to_try(storage: "Saves") -> int:
    """By the rating or, until there is one, by the latest results."""
    rating = load_rating(storage)
    return rating.even_game() if rating.rated else load_results(storage).suggested_level()


def count_result(storage: "Saves", match: "Match", save: "Callable[[], None]") -> str:
    """Only the first result of a game that was played from its start says anything of a level.

    The game is saved first, with each file's count of games. After a power cut, that count tells
    whether this one is in. Returns the news of the rating, or "".
    """
    game, person = match.game, match.person()
    outcome, news = game.outcome(), ""
    if not outcome or match.counted:
        return news
    if person is not None and (row := handicap_of(game.start)):
        results, rating = load_results(storage), load_rating(storage)
        games = sum([sum(tally) for tally in results.tallies])
        if match.games_before < 0:
            match.games_before = games
        if match.ratings_before < 0:
            match.ratings_before = rating.rated + rating.unrated
        save()
        level, handicap = match.levels[1 - person], HANDICAPS.index(row)
        halves = 1 if outcome[0] is None else 2 * (outcome[0] == person)
        if not handicap and games <= match.games_before:
            results.add(level, "LDW"[halves])
            save_results(storage, results)
        if rating.rated + rating.unrated <= match.ratings_before:
            if match.helped:
                rating.unrated += 1
                news = tr("Not rated: you had help", "レーティング対象外の対局です")
            else:
                rating.add(opposition(level, handicap, person == GOTE), halves / 2)
                before, now = rating.history[-2:]
                news = tr("Rating %d", "レーティング %d") % now
                news += " (%+d)" % (now - before) if rating.rated > 1 else ""
            save_rating(storage, rating)
    match.counted = True
    return news
