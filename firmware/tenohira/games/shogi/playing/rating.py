"""The player's rating, on the scale of the levels' Elo, and the games that would suit it.

It is Glicko's rule against opponents of known strength: the less sure the rating, the further
a result moves it.
"""

from micropython import const

from tenohira.games.shogi.engine.levels import TOP_LEVEL
from tenohira.games.shogi.playing.strengths import LEVEL_ELO, opposition

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.ui.host import Saves

_FILE = "shogi-rating"
_VERSION = const(1)
_FIRST_LEVEL = const(3)  # whose Elo is the guess before any game
_FIRST_DOUBT = const(400)
_DRIFT = const(25)  # a player changes, so each game adds this much doubt
_ELO_PER_LOGIT = const(174)
_HISTORY = const(50)
_CLEARLY_STRONGER = const(100)
_USUAL_HANDICAPS = (1, 3, 4, 5, 6, 8, 11, 14, 15)  # lance, bishop, rook ... ten pieces


class Rating:
    """As text: the rated games, the unrated and the doubt; then the latest ratings in order."""

    def __init__(self, text: str = "") -> None:
        self.rated = self.unrated = 0
        self.doubt = _FIRST_DOUBT  # a standard deviation
        self.history = [LEVEL_ELO[_FIRST_LEVEL]]
        if text:
            numbers = [int(word) for word in text.split()]
            if len(numbers) < 4 or min(numbers) < 0 or max(numbers[2:]) > 9999:
                raise ValueError("this is no rating")
            self.rated, self.unrated, self.doubt = numbers[:3]
            self.history = numbers[3:]

    def text(self) -> str:
        history = " ".join([str(rating) for rating in self.history])
        return "%d %d %d\n%s\n" % (self.rated, self.unrated, self.doubt, history)

    def add(self, opponent: int, points: float) -> None:
        """`points` is 1, 0.5 or 0, against an opponent of this Elo."""
        rating = self.history[-1]
        expected = 1 / (1 + 10 ** ((opponent - rating) / 400))
        evidence = expected * (1 - expected) / _ELO_PER_LOGIT**2
        variance = 1 / (1 / (self.doubt**2 + _DRIFT**2) + evidence)
        rating += round(variance * (points - expected) / _ELO_PER_LOGIT)
        self.history = self.history[-_HISTORY:] + [max(rating, 0)]
        # Wins alone, or losses alone, do not tell how far it has still to go.
        if self.history not in (sorted(self.history), sorted(self.history, reverse=True)):
            self.doubt = min(round(variance**0.5), _FIRST_DOUBT)
        self.rated += 1

    def even_game(self) -> int:
        """The level nearest in strength. Classic is no rung of the ladder."""
        return min(range(1, TOP_LEVEL + 1), key=self._gap)

    def handicap_game(self) -> "tuple[int, int, bool]":
        """The next level up, and the handicap that evens the game. Past the top, one gives it."""
        level, floor = 1, self.history[-1] + _CLEARLY_STRONGER
        while level < TOP_LEVEL and LEVEL_ELO[level] < floor:
            level += 1
        gives = LEVEL_ELO[level] < self.history[-1]
        return level, min(_USUAL_HANDICAPS, key=lambda each: self._gap(level, each, gives)), gives

    def _gap(self, level: int, handicap: int = 0, gives: bool = False) -> int:
        return abs(opposition(level, handicap, gives) - self.history[-1])


def load_rating(storage: "Saves") -> Rating:
    return storage.read(_FILE, _VERSION, Rating) or Rating()


def save_rating(storage: "Saves", rating: Rating) -> None:
    storage.save(_FILE, _VERSION, rating.text())
