"""A run of rounds against one opponent, with its running score, and the text it is saved as."""

import json

from micropython import const

from tenohira.checks import parse_json, whole
from tenohira.games.marubatsu import rules
from tenohira.games.marubatsu.opponents import OPPONENTS
from tenohira.rng import Random

SAVE_VERSION = const(1)
TWO_PEOPLE = const(0)
DEFAULT_LEVEL = const(2)

_SAVED = {
    "level": int,
    "side": str,
    "teaching": object,
    "random": int,
    "moves": list,
    "score": list,
}


class Match:
    """The player holds `side`; the rival is the opponent of `level`, or a second person."""

    def __init__(self, seed: int, level: int = DEFAULT_LEVEL) -> None:
        self.random = Random(seed)
        self.level = level
        self.side = rules.NOUGHT
        self.teaching = False
        self.wins = self.draws = self.losses = 0
        self.next_round()

    def next_round(self) -> None:
        self.grid = rules.START
        self.moves: list[int] = []

    def arrange(self, level: int, side: str) -> None:
        """Start a round on new terms. The score belongs to the rival, so a new one clears it."""
        if level != self.level:
            self.clear_score()
        self.level = level
        self.side = side
        self.next_round()

    def clear_score(self) -> None:
        self.wins = self.draws = self.losses = 0

    def computer_to_move(self) -> bool:
        if self.level == TWO_PEOPLE or rules.is_over(self.grid):
            return False
        return rules.to_move(self.grid) != self.side

    def computer_move(self) -> int:
        return self.random.choice(OPPONENTS[self.level - 1](self.grid))

    def play(self, square: int) -> None:
        """Mark a square for the side to move, and count the round if that ends it."""
        self.grid = rules.play(self.grid, square)
        self.moves.append(square)
        winner = rules.winner(self.grid)
        if winner == self.side:
            self.wins += 1
        elif winner:
            self.losses += 1
        elif rules.is_over(self.grid):
            self.draws += 1


def format_match(match: Match) -> str:
    return json.dumps(
        {
            "level": match.level,
            "side": match.side,
            "teaching": match.teaching,
            "score": [match.wins, match.draws, match.losses],
            "random": match.random.state,
            "moves": match.moves,
        }
    )


def parse_match(text: str) -> Match:
    """Raises ValueError unless the text is a possible match."""
    saved = parse_json(text, _SAVED)
    match = Match(0, whole(saved["level"], TWO_PEOPLE, len(OPPONENTS)))
    if saved["side"] not in (rules.NOUGHT, rules.CROSS):
        raise ValueError("no such side")
    match.side = saved["side"]
    match.teaching = bool(saved["teaching"])
    match.random.restore(saved["random"])
    for square in saved["moves"]:
        match.play(whole(square))
    # After the moves, because a finished round is in the saved score already.
    match.wins, match.draws, match.losses = (whole(count) for count in saved["score"])
    return match
